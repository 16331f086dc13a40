/* Boxes against a layer's cells. */
#include <kmsvga/collide.h>

#include <stdlib.h>

#include "runtime/engine/cells.h"

kvga_cell *kvga_layer_cell(const kvga_layer *layer, int x, int y)
{
    if (!kv_layer_exists(layer))
        return NULL;
    const kv_atlas *atlas = &layer->tileset->atlas;
    return kv_layer_cell(layer, kv_floor_divide((int64_t)x + layer->scroll.x, atlas->w),
                         kv_floor_divide((int64_t)y + layer->scroll.y, atlas->h));
}

/* Columns or rows, from first to last. */
typedef struct range {
    int64_t first, last;
} range;

/* Those under some pixels, without the ones that add nothing: a huge box costs at most the table.
 */
static range cells_under(int64_t start, int length, int cell_size, kvga_edge edge, int count)
{
    range cells = { kv_floor_divide(start, cell_size),
                    kv_floor_divide(start + length - 1, cell_size) };
    if (edge == KVGA_EDGE_WRAP)
        return (range){ cells.first, kv_min64(cells.last, cells.first + count - 1) };
    return (range){ kv_clamp(cells.first, -1, count), kv_clamp(cells.last, -1, count) };
}

/* (x, y) is a pixel of the layer. */
static kvga_tile_flags flags_under(const kvga_layer *layer, int64_t x, int64_t y, int w, int h)
{
    const kvga_tileset *tileset = layer->tileset;
    range columns = cells_under(x, w, tileset->atlas.w, layer->edge_x, layer->columns);
    range rows = cells_under(y, h, tileset->atlas.h, layer->edge_y, layer->rows);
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

kvga_tile_flags kvga_layer_flags(const kvga_layer *layer, kvga_rect box)
{
    if (!kv_layer_exists(layer) || box.w <= 0 || box.h <= 0)
        return 0;
    return flags_under(layer, (int64_t)box.x + layer->scroll.x, (int64_t)box.y + layer->scroll.y,
                       box.w, box.h);
}

/* A move along one axis. Step s of its `length` is taken s / length of the way through the sweep,
 * and X goes first where two fall together. */
typedef struct motion {
    int64_t start; /* The box's lower coordinate on the layer. */
    int size, cell_size;
    int direction;
    int64_t length;
    int64_t limit; /* The steps that it will take, as far as is known. */
    int64_t next;  /* The next step that takes the leading edge into other cells. */
} motion;

static motion plan(int64_t start, int size, int distance, int cell_size)
{
    int64_t next = distance > 0 ? cell_size - kv_floor_modulo(start + size - 1, cell_size)
                                : kv_floor_modulo(start, cell_size) + 1;
    return (motion){ start,         size,          cell_size, distance > 0 ? 1 : -1,
                     abs(distance), abs(distance), next };
}

static int64_t position_after(const motion *m, int64_t steps)
{
    return m->start + m->direction * kv_min64(steps, m->limit);
}

/* The pixel that the leading edge enters with the next step. */
static int64_t entered(const motion *m)
{
    return position_after(m, m->next) + (m->direction > 0 ? m->size - 1 : 0);
}

static void advance(motion *m, bool blocked)
{
    if (blocked)
        m->limit = m->next - 1;
    else
        m->next += m->cell_size;
}

kvga_sweep kvga_layer_sweep(const kvga_layer *layer, kvga_rect box, int dx, int dy)
{
    dx = kv_clamp(dx, -KVGA_SWEEP_MAX, KVGA_SWEEP_MAX);
    dy = kv_clamp(dy, -KVGA_SWEEP_MAX, KVGA_SWEEP_MAX);
    if (!kv_layer_exists(layer) || box.w <= 0 || box.h <= 0)
        return (kvga_sweep){ dx, dy };

    motion x = plan((int64_t)box.x + layer->scroll.x, box.w, dx, layer->tileset->atlas.w);
    motion y = plan((int64_t)box.y + layer->scroll.y, box.h, dy, layer->tileset->atlas.h);
    kvga_tile_flags stops_y = KVGA_TILE_SOLID | (dy > 0 ? KVGA_TILE_PLATFORM : 0);

    while (x.next <= x.limit || y.next <= y.limit) {
        if (x.next <= x.limit && (y.next > y.limit || x.next * y.length <= y.next * x.length)) {
            int64_t top =
                position_after(&y, kv_divide(kv_max64(x.next * y.length - 1, 0), x.length));
            advance(&x, flags_under(layer, entered(&x), top, 1, box.h) & KVGA_TILE_SOLID);
        } else {
            int64_t left = position_after(&x, kv_divide(y.next * x.length, y.length));
            advance(&y, flags_under(layer, left, entered(&y), box.w, 1) & stops_y);
        }
    }
    return (kvga_sweep){ (int)(x.direction * x.limit), (int)(y.direction * y.limit),
                         x.limit < x.length, y.limit < y.length };
}
