/* Small integer arithmetic for games. No floating point, so a replay is exact on every CPU. */
#pragma once

#include <kmsvga/kmsvga.h>

#define KIT_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

/* Loops with `item` pointing at each of an array's items in turn. */
#define EACH(item, array)                                                                          \
    for (__typeof__ (&(array)[0])(item) = (array); (item) < (array) + KIT_COUNT(array); (item)++)

/* A constant, such as KIT_FIXED(1.5). */
#define KIT_FIXED(number) ((kvga_fixed)((number) * KVGA_FIXED_ONE))

enum { KIT_SECOND = 60 }; /* Ticks. */

static inline int kit_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int kit_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int kit_clamp(int value, int low, int high)
{
    return kit_min(kit_max(value, low), high);
}

static inline int kit_sign(int value)
{
    return (value > 0) - (value < 0);
}

static inline kvga_fixed kit_fixed(int whole)
{
    return whole * KVGA_FIXED_ONE;
}

/* Rounds down. */
static inline int kit_whole(kvga_fixed value)
{
    return value >> 16;
}

/* Swings between -amplitude and amplitude, once in `period` steps. */
static inline int kit_wave(int step, int period, int amplitude)
{
    return kvga_fixed_multiply(amplitude, kvga_sin((kvga_angle)(step % period * 65536 / period)));
}
