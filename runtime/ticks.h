/* Time as ticks. */
#pragma once

#include "base/core.h"

enum {
    KV_DEFAULT_TICK_RATE_MHZ = 60000,
    KV_MIN_TICK_RATE_MHZ = 1000,
    KV_MAX_TICK_RATE_MHZ = 1000000,
};

/* To the nearest tick. The rate is a descriptor's, in which 0 is the default. */
static inline int64_t kv_ticks_in(int64_t time_ms, int rate_mhz)
{
    enum { MILLI_MILLI = 1000000 };
    rate_mhz = rate_mhz > 0 ? kv_min(rate_mhz, KV_MAX_TICK_RATE_MHZ) : KV_DEFAULT_TICK_RATE_MHZ;
    return (time_ms * rate_mhz + MILLI_MILLI / 2) / MILLI_MILLI;
}
