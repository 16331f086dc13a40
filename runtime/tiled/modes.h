/* Tiled's blend modes, which are those of the W3C's "Compositing and Blending". */
#pragma once

#include <kmsvga/palette.h>

typedef enum kv_mode {
    KV_MODE_NORMAL,
    KV_MODE_ADD,
    KV_MODE_MULTIPLY,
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
    KV_MODES,
} kv_mode;

/* KV_MODES for a name that is not known. */
kv_mode kv_mode_named(const char *name);

/* What the mode gives at full opacity. */
kvga_rgb kv_mode_combine(kv_mode mode, kvga_rgb source, kvga_rgb target);
