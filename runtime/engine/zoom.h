#pragma once

#include "runtime/engine/band.h"

/* An upright view of a layer, in 16.16: what a canvas's top left pixel shows, and the steps to the
 * next column and to the next row. */
typedef struct kv_zoom {
    int64_t x, y, per_column, per_row;
} kv_zoom;

/* Whether kv_zoom_draw can do so many rows, and more quickly than sampling would. */
bool kv_zoom_pays(const kv_band *band, kv_zoom zoom, int rows);

void kv_zoom_draw(const kv_band *band, const kv_canvas *canvas, kv_zoom zoom);
