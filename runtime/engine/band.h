/* What the ways of drawing a layer share. */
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

/* A kvga_layer_line with room for any position. */
typedef struct kv_path {
    int64_t x, y, dx, dy;
} kv_path;

static inline kv_path kv_path_after(kv_path path, int64_t steps)
{
    return (kv_path){ path.x + steps * path.dx, path.y + steps * path.dy, path.dx, path.dy };
}
