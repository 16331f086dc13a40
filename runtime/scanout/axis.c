#include "runtime/scanout/axis.h"

#include "base/core.h"

enum { SHADED_WEIGHT = KV_WEIGHT_ONE * 5 / 8 };

/* Lengths here are in units of which a source pixel has 2 * screen_size and a screen pixel has
 * 2 * source_size, so that every edge and centre is a whole number.
 *
 * The sharp filter averages over a window at the screen pixel's centre, as wide as the smaller of
 * the two pixels. Enlarging, that is the area covered; reducing, it is linear interpolation. */
static kv_tap sample(int source_size, int screen_size, kvga_filter filter, int at)
{
    int source_pixel = 2 * screen_size;
    int centre = (2 * at + 1) * source_size;
    if (filter == KVGA_FILTER_NEAREST)
        return (kv_tap){ centre / source_pixel, KV_WEIGHT_ONE, 0 };

    int window = 2 * kv_min(source_size, screen_size);
    int start = centre - window / 2;
    int index = start / source_pixel;
    int in_next = kv_max(0, start + window - (index + 1) * source_pixel);
    int second = (in_next * KV_WEIGHT_ONE + window / 2) / window;
    if (second == KV_WEIGHT_ONE)
        return (kv_tap){ index + 1, KV_WEIGHT_ONE, 0 };
    return (kv_tap){ index, KV_WEIGHT_ONE - second, second };
}

static int shade(int weight)
{
    return (weight * SHADED_WEIGHT + KV_WEIGHT_ONE / 2) / KV_WEIGHT_ONE;
}

kv_tap kv_axis_tap(const kv_axis *axis, int at)
{
    int halves = 2 * axis->source_size;
    if (axis->shade == KV_SHADE_NONE || axis->screen_size < halves)
        return sample(axis->source_size, axis->screen_size, axis->filter, at);

    kv_tap tap = sample(halves, axis->screen_size, axis->filter, at);
    bool starts_in_first_half = tap.index % 2 == 0;
    if (starts_in_first_half == (axis->shade == KV_SHADE_FIRST_HALF))
        tap.first = shade(tap.first);
    else
        tap.second = shade(tap.second);

    if (starts_in_first_half)
        return (kv_tap){ tap.index / 2, tap.first + tap.second, 0 };
    return (kv_tap){ tap.index / 2, tap.first, tap.second };
}
