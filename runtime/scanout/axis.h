/* Which of a picture's pixels make each screen pixel, along one axis. */
#pragma once

#include <kmsvga/scaler.h>

#include "runtime/dsp/color.h"

/* Which half of each source pixel is darkened, on the axis that crosses the scanlines. */
typedef enum kv_shade { KV_SHADE_NONE, KV_SHADE_FIRST_HALF, KV_SHADE_SECOND_HALF } kv_shade;

typedef struct kv_axis {
    int source_size, screen_size;
    kvga_filter filter;
    kv_shade shade;
} kv_axis;

/* The tap for screen pixel `at`. Its second weight is 0 where there is no next source pixel. */
kv_tap kv_axis_tap(const kv_axis *axis, int at);

static inline bool kv_tap_equal(kv_tap a, kv_tap b)
{
    return a.index == b.index && a.first == b.first && a.second == b.second;
}

/* The last source pixel that the tap needs. */
static inline int kv_tap_last(kv_tap tap)
{
    return tap.index + (tap.second != 0);
}

/* Whether the tap gives one source pixel as it is. */
static inline bool kv_tap_copies(kv_tap tap)
{
    return tap.first == KV_WEIGHT_ONE;
}
