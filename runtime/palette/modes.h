/* The blend modes of the W3C's "Compositing and Blending", and two more that Aseprite has. */
#pragma once

#include <kmsvga/palette.h>

typedef enum kv_mode {
    KV_MODE_NORMAL = KVGA_BLEND_NORMAL,
    KV_MODE_ADD = KVGA_BLEND_ADD,
    KV_MODE_MULTIPLY = KVGA_BLEND_MULTIPLY,
    KV_MODE_SCREEN,
    KV_MODE_OVERLAY,
    KV_MODE_DARKEN,
    KV_MODE_LIGHTEN,
    KV_MODE_COLOR_DODGE,
    KV_MODE_COLOR_BURN,
    KV_MODE_HARD_LIGHT,
    KV_MODE_SOFT_LIGHT,
    KV_MODE_DIFFERENCE,
    KV_MODE_EXCLUSION,
    KV_MODE_HUE,
    KV_MODE_SATURATION,
    KV_MODE_COLOR,
    KV_MODE_LUMINOSITY,
    KV_MODE_SUBTRACT,
    KV_MODE_DIVIDE,
    KV_MODES,
} kv_mode;

/* By Tiled's name for it. KV_MODES for a name that is not known. */
kv_mode kv_mode_named(const char *name);

/* What the mode gives at full opacity. */
kvga_rgb kv_mode_combine(kv_mode mode, kvga_rgb source, kvga_rgb target);
