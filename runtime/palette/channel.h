/* Colours and their channels. */
#pragma once

#include <kmsvga/palette.h>

#include "base/core.h"

enum { KV_CHANNELS = 3 };

/* Channel 0 is red, 1 green and 2 blue. */
static inline int kv_channel(kvga_rgb color, int channel)
{
    return (uint8_t)(color >> (16 - 8 * channel));
}

/* Multiplies two levels, of which 255 is the whole, to the nearest. */
static inline int kv_level_product(int a, int b)
{
    return (a * b + UINT8_MAX / 2) / UINT8_MAX;
}

/* Spreads colours over a table of 1 << bits slots. */
static inline uint32_t kv_color_hash(uint32_t color, int bits)
{
    return color * UINT32_C(0x9e3779b1) >> (32 - bits);
}
