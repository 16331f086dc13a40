#include "runtime/engine/terrain.h"

#include <kmsvga/collide.h>

/* Columns or rows, from first to last. */
typedef struct range {
    int64_t first, last;
} range;

/* Those whose tiles, which reach so many cells out of their own, may lie under some pixels. Past
 * the table's ends, only enough repeats are kept for one of each tile to be covered as far as any
 * is. So a huge box costs little more than the table. */
KV_INLINE range cells_under(int64_t start, int length, int cell_size, kvga_edge edge, int count,
                            int reach)
{
    range cells = { kv_floor_divide(start, cell_size) - reach,
                    kv_floor_divide(start + length - 1, cell_size) + reach };
    int repeats = 2 * reach + 2;
    if (edge == KVGA_EDGE_WRAP)
        return (range){ cells.first, kv_min64(cells.last, cells.first + count + repeats) };
    return (range){ kv_max64(cells.first, kv_min64(cells.last, 0) - repeats),
                    kv_min64(cells.last, kv_max64(cells.first, count - 1) + repeats) };
}

kvga_tile_flags kv_cell_flags(const kvga_layer *layer, kv_area area)
{
    const kvga_tileset *tileset = layer->tileset;
    range columns = cells_under(area.x, area.w, tileset->atlas.w, layer->edge_x, layer->columns, 0);
    range rows = cells_under(area.y, area.h, tileset->atlas.h, layer->edge_y, layer->rows, 0);
    kvga_tile_flags flags = 0;
    for (int64_t row = rows.first; row <= rows.last; row++) {
        for (int64_t column = columns.first; column <= columns.last; column++) {
            const kvga_cell *cell = kv_layer_cell(layer, column, row);
            if (cell)
                flags |= tileset->flags[*cell & KVGA_CELL_TILE];
        }
    }
    return flags;
}

/* A tile as collisions see it. With no image, it is the whole rectangle. */
typedef struct obstacle {
    kv_area bounds;
    const kvga_surface *image;
    kvga_blit_flags mirrors;
} obstacle;

/* (x, y) counts from the corner of its bounds. */
static bool fills(const obstacle *tile, int x, int y)
{
    int w = tile->bounds.w, h = tile->bounds.h;
    if (x < 0 || x >= w || y < 0 || y >= h)
        return false;
    if (!tile->image)
        return true;
    const uint8_t *row = kv_row(tile->image, tile->mirrors & KVGA_BLIT_MIRROR_Y ? h - 1 - y : y);
    return row[tile->mirrors & KVGA_BLIT_MIRROR_X ? w - 1 - x : x] != 0;
}

static bool is_met(const obstacle *tile, kv_area area, kvga_point step)
{
    int64_t x = area.x - tile->bounds.x, y = area.y - tile->bounds.y;
    int left = kv_clamp(x, 0, tile->bounds.w), right = kv_clamp(x + area.w, 0, tile->bounds.w);
    int top = kv_clamp(y, 0, tile->bounds.h), bottom = kv_clamp(y + area.h, 0, tile->bounds.h);
    bool still = step.x == 0 && step.y == 0;
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++)
            if (fills(tile, column, row) && (still || !fills(tile, column - step.x, row - step.y)))
                return true;
    return false;
}

static obstacle obstacle_at(const kvga_tileset *tileset, kvga_cell cell, int64_t column,
                            int64_t row)
{
    kv_area whole = { column * tileset->atlas.w, row * tileset->atlas.h, tileset->atlas.w,
                      tileset->atlas.h };
    kv_tile_pose shape = kv_tileset_shape(tileset, cell);
    if (!shape.image)
        return (obstacle){ whole };
    return (obstacle){ { whole.x + shape.x, whole.y + shape.y, shape.image->w, shape.image->h },
                       shape.image,
                       shape.flags };
}

kv_contact kv_terrain_meet(const kvga_layer *layer, kv_area area, kvga_point step)
{
    const kvga_tileset *tileset = layer->tileset;
    range columns = cells_under(area.x, area.w, tileset->atlas.w, layer->edge_x, layer->columns,
                                tileset->shape_reach.x);
    range rows = cells_under(area.y, area.h, tileset->atlas.h, layer->edge_y, layer->rows,
                             tileset->shape_reach.y);
    kv_contact contact = { 0 };
    for (int64_t row = rows.first; row <= rows.last; row++) {
        for (int64_t column = columns.first; column <= columns.last; column++) {
            const kvga_cell *cell = kv_layer_cell(layer, column, row);
            kvga_tile_flags flags = cell ? tileset->flags[*cell & KVGA_CELL_TILE] : 0;
            if (!flags)
                continue;
            obstacle tile = obstacle_at(tileset, *cell, column, row);
            kvga_tile_flags *found = tile.image ? &contact.shaped : &contact.whole;
            if (flags & ~*found && is_met(&tile, area, step))
                *found |= flags;
        }
    }
    return contact;
}

kvga_cell *kvga_layer_cell(const kvga_layer *layer, int x, int y)
{
    if (!kv_layer_exists(layer))
        return NULL;
    const kv_atlas *atlas = &layer->tileset->atlas;
    return kv_layer_cell(layer, kv_floor_divide((int64_t)x + layer->scroll.x, atlas->w),
                         kv_floor_divide((int64_t)y + layer->scroll.y, atlas->h));
}

kvga_tile_flags kvga_layer_flags(const kvga_layer *layer, kvga_rect box)
{
    if (!kv_layer_exists(layer) || box.w <= 0 || box.h <= 0)
        return 0;
    kv_area area = kv_area_of(layer, box);
    if (!layer->tileset->shapes)
        return kv_cell_flags(layer, area);
    kv_contact contact = kv_terrain_meet(layer, area, (kvga_point){ 0 });
    return contact.whole | contact.shaped;
}
