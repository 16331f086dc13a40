/* What a box finds on a layer: tiles that fill their cells, and tiles that have shapes. */
#pragma once

#include "runtime/engine/cells.h"

/* Pixels of a layer, which must exist. It is not empty. */
typedef struct kv_area {
    int64_t x, y;
    int w, h;
} kv_area;

static inline kv_area kv_area_of(const kvga_layer *layer, kvga_rect in_world)
{
    return (kv_area){ (int64_t)in_world.x + layer->scroll.x, (int64_t)in_world.y + layer->scroll.y,
                      in_world.w, in_world.h };
}

/* The flags of the tiles whose cells the area overlaps, whatever their shapes. */
kvga_tile_flags kv_cell_flags(const kvga_layer *layer, kv_area area);

/* The flags of the tiles that were met, by whether they have shapes. */
typedef struct kv_contact {
    kvga_tile_flags whole, shaped;
} kv_contact;

/* The tiles that a step of one pixel, which ends in the area, can enter from outside them. With no
 * step at all, it is those that have any pixel in the area. */
kv_contact kv_terrain_meet(const kvga_layer *layer, kv_area area, kvga_point step);
