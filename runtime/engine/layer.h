#pragma once

#include "runtime/engine/cells.h"

/* Draws one plane of a layer on a canvas whose clip lies within the viewport. */
void kv_layer_draw(const kvga_scene *scene, int index, kv_plane plane, const kv_canvas *canvas,
                   kvga_raster raster);
