/* Colours that may be clear. */
#pragma once

#include <kmsvga/asset.h>

#include "runtime/palette/channel.h"

#define KV_OPAQUE UINT32_C(0xff000000)

enum {
    KV_DAC_MAX = 63,      /* The greatest six-bit level. */
    KV_CLEAR_ENTRY = 255, /* The greatest transparency. */
};

static inline bool kv_is_clear(kvga_argb color)
{
    return color >> 31 == 0;
}

static inline kvga_argb kv_entry_color(const kvga_asset *asset, int index)
{
    return (kvga_argb)(255 - asset->transparency[index]) << 24 | asset->palette.colors[index];
}

static inline void kv_set_entry_color(kvga_asset *asset, int index, kvga_argb color)
{
    asset->palette.colors[index] = color & ~KV_OPAQUE;
    asset->transparency[index] = (uint8_t)(~color >> 24);
}

/* For formats whose fourth byte may be unused. Writers put either alpha or 0 there. */
static inline void kv_ignore_empty_alpha(kvga_argb *colors, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (colors[i] & KV_OPAQUE)
            return;
    }
    for (size_t i = 0; i < count; i++)
        colors[i] |= KV_OPAQUE;
}

/* From bytes of red, green, blue and alpha, read as a little-endian word. */
static inline kvga_argb kv_argb_of_rgba_bytes(uint32_t word)
{
    return (word & 0xff00ff00) | (word & 0xff) << 16 | (word >> 16 & 0xff);
}

static inline kvga_argb kv_argb_over(kvga_argb over, kvga_argb under)
{
    uint32_t over_weight = (over >> 24) * 255, under_weight = (under >> 24) * (255 - (over >> 24));
    uint32_t total = over_weight + under_weight;
    if (over_weight == 0 || under_weight == 0)
        return over_weight ? over : under;
    kvga_argb color = (total + 127) / 255;
    for (int c = 0; c < KV_CHANNELS; c++) {
        uint32_t sum = kv_channel(over, c) * over_weight + kv_channel(under, c) * under_weight;
        color = color << 8 | (sum + total / 2) / total;
    }
    return color;
}
