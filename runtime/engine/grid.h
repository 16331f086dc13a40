#pragma once

#include "runtime/engine/band.h"

/* Draws a band of a layer that has no effects. */
void kv_grid_draw(const kv_band *band);

/* Fills a canvas with a layer's tiles in their own colours, each cut off at the edges of its cell.
 * Of the effects, only the column scroll applies. The canvas's (0, 0) shows the layer's pixel
 * (scroll_x, scroll_y). */
void kv_grid_draw_cut(const kvga_layer *layer, const kv_canvas *canvas, int64_t scroll_x,
                      int64_t scroll_y);
