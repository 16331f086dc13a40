/* Finding a layer's cells. */
#pragma once

#include "base/divide.h"
#include "runtime/draw/affine.h"
#include "runtime/engine/space.h"
#include "runtime/engine/tileset.h"

static inline bool kv_layer_exists(const kvga_layer *layer)
{
    return layer->tileset && layer->cells && layer->columns > 0 && layer->rows > 0;
}

/* Which of a table's `count` columns or rows shows at `index`; -1 for none. */
static inline int kv_edge_resolve(kvga_edge edge, int64_t index, int count)
{
    if (index >= 0 && index < count)
        return (int)index;
    if (edge == KVGA_EDGE_WRAP)
        return (int)kv_floor_modulo(index, count);
    return edge == KVGA_EDGE_CLAMP ? kv_clamp(index, 0, count - 1) : -1;
}

static inline kvga_cell *kv_layer_row(const kvga_layer *layer, int row)
{
    return layer->cells + (size_t)row * layer->columns;
}

/* NULL where there is none. */
static inline kvga_cell *kv_layer_cell(const kvga_layer *layer, int64_t column, int64_t row)
{
    int x = kv_edge_resolve(layer->edge_x, column, layer->columns);
    int y = kv_edge_resolve(layer->edge_y, row, layer->rows);
    return x < 0 || y < 0 ? NULL : kv_layer_row(layer, y) + x;
}
