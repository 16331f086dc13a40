/* The monotonic clock. */
#pragma once

#include <stdint.h>
#include <time.h>

enum { KV_NS_PER_US = 1000, KV_NS_PER_MS = 1000000, KV_NS_PER_SECOND = 1000000000 };

static inline int64_t kv_now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * KV_NS_PER_SECOND + now.tv_nsec;
}

static inline struct timespec kv_timespec_of(int64_t ns)
{
    return (struct timespec){ ns / KV_NS_PER_SECOND, ns % KV_NS_PER_SECOND };
}
