/* Drawing a band of a layer that is scrolled by columns, turned, zoomed or made a mosaic. */
#pragma once

#include "runtime/engine/cells.h"

/* Rows of the target over which a layer has one scroll position. */
typedef struct kv_band {
    const kvga_layer *layer;
    kv_canvas canvas; /* Clipped to the band, which is not empty. */
    kv_paint paint;
    kvga_point viewport; /* The corners of these two on the target. */
    int64_t window_x, window_y;
    kvga_point origin; /* The layer's pixel at the viewport's corner. */
} kv_band;

bool kv_layer_has_effects(const kvga_layer *layer);
void kv_layer_draw_effects(const kv_band *band);
