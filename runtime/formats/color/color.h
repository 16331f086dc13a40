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
