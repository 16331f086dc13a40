#pragma once

#include "runtime/engine/band.h"

/* Whether it is scrolled by columns, turned, zoomed, distorted or made a mosaic. */
bool kv_layer_has_effects(const kvga_layer *layer);
void kv_layer_draw_effects(const kv_band *band);
