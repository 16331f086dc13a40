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

/* `value` times a fixed-point factor, in the units of `value`. */
static inline int kit_scale(int value, kvga_fixed factor)
{
    return (int)((int64_t)value * factor / KVGA_FIXED_ONE);
}

/* Swings between -amplitude and amplitude, once in `period` steps. */
static inline int kit_wave(int step, int period, int amplitude)
{
    return kit_scale(amplitude, kvga_sin((kvga_angle)(step % period * 65536 / period)));
}

/* Scrambles two numbers: noise that depends only on a place. */
static inline uint32_t kit_hash(int a, int b)
{
    uint32_t mix = (uint32_t)a * 0x9e3779b1 + (uint32_t)b * 0x85ebca77;
    mix = (mix ^ mix >> 15) * 0x2c1b3c6d;
    mix = (mix ^ mix >> 12) * 0x297a2d39;
    return mix ^ mix >> 15;
}

typedef struct kit_random {
    uint32_t seed, draws;
} kit_random;

/* From low to high, both included. C leaves the order of a call's arguments and of an initialiser's
 * items open, so draw at most once in a statement. */
static inline int kit_between(kit_random *random, int low, int high)
{
    uint32_t draw = kit_hash((int)random->seed, (int)random->draws++);
    return low + (int)(draw % (uint32_t)(high - low + 1));
}
