/* Draws a band of a layer cell by cell, at the tiles' own size. */
#include "runtime/engine/grid.h"

/* The cells that cover some pixels of the target, along one axis. */
typedef struct span {
    int64_t first, last;
    int position; /* Of the first, on the target. */
} span;

/* `scroll` takes the target's coordinates to the layer's. */
static span span_of(int start, int end, int64_t scroll, int cell_size)
{
    int64_t first = kv_floor_divide(start + scroll, cell_size);
    return (span){ first, kv_floor_divide(end - 1 + scroll, cell_size),
                   (int)(first * cell_size - scroll) };
}

static span widen(span cells, int before, int after, int cell_size)
{
    return (span){ cells.first - before, cells.last + after, cells.position - before * cell_size };
}

/* Those of the cells that are from `first` to `last`, which may be none. */
static span part_of(span cells, int64_t first, int64_t last, int cell_size)
{
    first = kv_max64(first, cells.first);
    return (span){ first, kv_min64(last, cells.last),
                   (int)(cells.position + (first - cells.first) * cell_size) };
}

static void draw_cell(const kv_band *band, int x, int y, kvga_cell cell)
{
    const kvga_layer *layer = band->layer;
    kv_slot slot = kv_atlas_slot(&layer->tileset->atlas, cell);
    kv_coverage coverage = kv_slot_coverage(slot);
    if (coverage == KV_COVERS_NONE)
        return;

    kvga_surface image = kv_tileset_slot(layer->tileset, slot);
    kv_tile_pose pose = { 0 };
    if (coverage == KV_COVERS_MORE || layer->tileset->has_prepared)
        pose = kv_tileset_picture(layer->tileset, cell);
    if (!pose.image)
        pose = (kv_tile_pose){ .image = &image, .flags = KVGA_BLIT_KEYED };
    kv_paint paint = band->paint;
    paint.flags = coverage == KV_COVERS_ALL ? pose.flags & ~KV_BLIT_OPERATION : pose.flags;
    kv_canvas_paint(&band->canvas, x + pose.x, y + pose.y, pose.image, &paint);
}

/* The general way: any tile, in any colours. */
static void draw_row_by_cells(const kv_band *band, const kvga_cell *row, span columns, int y)
{
    const kvga_layer *layer = band->layer;
    int x = columns.position;
    for (int64_t i = columns.first; i <= columns.last; i++, x += layer->tileset->atlas.w) {
        int column = kv_edge_resolve(layer->edge_x, i, layer->columns);
        if (column >= 0)
            draw_cell(band, x, y, row[column]);
    }
}

/* A cell at the edge of the canvas, in its own colours. */
KV_INLINE void draw_clipped(const kv_canvas *canvas, int x, int y, const kvga_tileset *tileset,
                            kvga_cell cell)
{
    kv_slot slot = kv_atlas_slot(&tileset->atlas, cell);
    kvga_surface image = kv_tileset_slot(tileset, slot);
    if (kv_slot_coverage(slot) != KV_COVERS_NONE)
        kv_canvas_blit(canvas, x, y, &image,
                       kv_slot_coverage(slot) == KV_COVERS_ALL ? KVGA_BLIT_COPY : KVGA_BLIT_KEYED);
}

/* The quick way: cells that are next to each other in the table go to the kernel together. The
 * columns must reach the band's right edge. */
KV_INLINE void draw_row_by_runs(const kvga_layer *layer, kv_canvas canvas, const kvga_cell *row,
                                span columns, int y)
{
    const kv_atlas *atlas = &layer->tileset->atlas;
    int top = kv_max(y, canvas.top), h = kv_min(y + atlas->h, canvas.bottom) - top;

    int x = columns.position;
    for (int64_t i = columns.first, run = 1; i <= columns.last; i += run, x += run * atlas->w) {
        int column = kv_edge_resolve(layer->edge_x, i, layer->columns);
        run = 1;
        if (column < 0)
            continue;
        if (x < canvas.left || x + atlas->w > canvas.right) {
            draw_clipped(&canvas, x, y, layer->tileset, row[column]);
            continue;
        }
        if (column == i || layer->edge_x == KVGA_EDGE_WRAP)
            run = kv_min((canvas.right - x) / atlas->w, layer->columns - column);
        kv_tile_kernels.row(kv_canvas_at(&canvas, x, top), canvas.stride, atlas, row + column,
                            (kv_size){ (int)run, h }, top - y);
    }
}

static bool is_veiled(const kvga_layer *layer, const kvga_cell *row, int64_t i)
{
    const kvga_tileset *tileset = layer->tileset;
    int column = kv_edge_resolve(layer->edge_x, i, layer->columns);
    int tile = column < 0 ? tileset->count : row[column] & KVGA_CELL_TILE;
    return tile < tileset->count && tileset->veiled[tileset->shown[tile]];
}

/* Where the blend is only for half-clear tiles, the cells between those go the quick way. */
__attribute__((noinline)) static void draw_recolored(kv_band band, const kvga_cell *row,
                                                     span columns, int y)
{
    const kvga_layer *layer = band.layer;
    if (layer->remap || layer->blend != layer->tileset->veil_blend) {
        draw_row_by_cells(&band, row, columns, y);
        return;
    }
    int w = layer->tileset->atlas.w, right = band.canvas.right;
    for (int64_t first = columns.first, end = first; first <= columns.last; first = end) {
        bool veiled = is_veiled(layer, row, first);
        while (end <= columns.last && is_veiled(layer, row, end) == veiled)
            end++;
        span run = part_of(columns, first, end - 1, w);
        band.canvas.right = (int)kv_min64(right, run.position + (end - first) * w);
        if (veiled)
            draw_row_by_cells(&band, row, run, y);
        else
            draw_row_by_runs(layer, band.canvas, row, run, y);
    }
}

/* Cells of one row whose tiles all stay inside them. */
KV_INLINE void draw_contained(const kv_band *band, const kvga_cell *row, span columns, int y)
{
    if (kv_paint_recolors(&band->paint))
        draw_recolored(*band, row, columns, y);
    else if (band->layer->tileset->has_prepared)
        draw_row_by_cells(band, row, columns, y);
    else
        draw_row_by_runs(band->layer, band->canvas, row, columns, y);
}

/* The same for cells that may end short of the band's right edge. */
static void draw_between(kv_band band, const kvga_cell *row, span columns, int y)
{
    int64_t width = (columns.last + 1 - columns.first) * band.layer->tileset->atlas.w;
    band.canvas.right = (int)kv_min64(band.canvas.right, columns.position + width);
    draw_contained(&band, row, columns, y);
}

/* The first of the columns from `i` to just before `end` whose tile may overhang, or else `end`.
 * `step` is 1 or -1. */
KV_INLINE int64_t find_overhang(const kvga_layer *layer, const kvga_cell *row, int64_t i,
                                int64_t end, int step)
{
    const kvga_tileset *tileset = layer->tileset;
    while (i != end) {
        int column = kv_edge_resolve(layer->edge_x, i, layer->columns);
        ptrdiff_t run = 1;
        if (column >= 0) {
            if (column == i || layer->edge_x == KVGA_EDGE_WRAP)
                run = kv_min64((end - i) * step, step > 0 ? layer->columns - column : column + 1);
#pragma GCC unroll 4
            for (ptrdiff_t n = 0; n < run; n++)
                if (kv_tileset_may_overhang(tileset, row[column + n * step]))
                    return i + n * step;
        }
        i += run * step;
    }
    return end;
}

/* Draws a row in order: each tile among `near` that overhangs, and between them those of `visible`,
 * which are not in each other's way. */
KV_INLINE void draw_row_with_overhangs(const kv_band *band, const kvga_cell *row, span near,
                                       span visible, int y, int step)
{
    const kvga_layer *layer = band->layer;
    int w = layer->tileset->atlas.w;
    int64_t end = step > 0 ? near.last + 1 : near.first - 1;
    for (int64_t from = step > 0 ? near.first : near.last; from != end; from += step) {
        int64_t found = find_overhang(layer, row, from, end, step);
        span between =
            step > 0 ? part_of(visible, from, found - 1, w) : part_of(visible, found + 1, from, w);
        if (between.first <= between.last)
            draw_between(*band, row, between, y);
        if (found == end)
            return;
        draw_row_by_cells(band, row, part_of(near, found, found, w), y);
        from = found;
    }
}

/* Tiles from cells around the visible ones can reach in, and their order matters. */
__attribute__((noinline)) static void draw_with_overhangs(const kv_band *band, span columns,
                                                          span rows)
{
    const kvga_layer *layer = band->layer;
    const kvga_tileset *tileset = layer->tileset;
    int w = tileset->atlas.w, h = tileset->atlas.h;
    span near_columns = widen(columns, tileset->reach.right, tileset->reach.left, w);
    span near_rows = widen(rows, tileset->reach.down, tileset->reach.up, h);
    const span none = { columns.first, columns.first - 1 };

    for (int64_t n = 0; n <= near_rows.last - near_rows.first; n++) {
        int64_t i = layer->bottom_to_top ? near_rows.last - n : near_rows.first + n;
        int row = kv_edge_resolve(layer->edge_y, i, layer->rows);
        if (row < 0)
            continue;
        span visible = i >= rows.first && i <= rows.last ? columns : none;
        int y = part_of(near_rows, i, i, h).position;
        if (layer->right_to_left)
            draw_row_with_overhangs(band, kv_layer_row(layer, row), near_columns, visible, y, -1);
        else
            draw_row_with_overhangs(band, kv_layer_row(layer, row), near_columns, visible, y, 1);
    }
}

void kv_grid_draw(const kv_band *band)
{
    const kvga_layer *layer = band->layer;
    int w = layer->tileset->atlas.w, h = layer->tileset->atlas.h;
    const kv_canvas *clip = &band->canvas;
    span columns = span_of(clip->left, clip->right, (int64_t)band->origin.x - band->viewport.x, w);
    span rows = span_of(clip->top, clip->bottom, (int64_t)band->origin.y - band->viewport.y, h);
    if (layer->tileset->may_overhang) {
        draw_with_overhangs(band, columns, rows);
        return;
    }
    int y = rows.position;
    for (int64_t i = rows.first; i <= rows.last; i++, y += h) {
        int row = kv_edge_resolve(layer->edge_y, i, layer->rows);
        if (row >= 0)
            draw_contained(band, kv_layer_row(layer, row), columns, y);
    }
}

/* As draw_row_by_runs, down the table's column that is at x on the canvas. */
static void draw_column(const kvga_layer *layer, const kv_canvas *canvas, int column, span rows,
                        int x)
{
    const kv_atlas *atlas = &layer->tileset->atlas;
    bool clipped = x < canvas->left || x + atlas->w > canvas->right;
    int y = rows.position;
    for (int64_t i = rows.first, run = 1; i <= rows.last; i += run, y += run * atlas->h) {
        int row = kv_edge_resolve(layer->edge_y, i, layer->rows);
        run = 1;
        if (row < 0)
            continue;
        const kvga_cell *cell = kv_layer_row(layer, row) + column;
        if (clipped || y < canvas->top || y + atlas->h > canvas->bottom) {
            draw_clipped(canvas, x, y, layer->tileset, *cell);
            continue;
        }
        if (row == i || layer->edge_y == KVGA_EDGE_WRAP)
            run = kv_min((canvas->bottom - y) / atlas->h, layer->rows - row);
        kv_tile_kernels.column(kv_canvas_at(canvas, x, y), canvas->stride, atlas, cell, (int)run,
                               layer->columns);
    }
}

static void draw_columns(const kvga_layer *layer, const kv_canvas *canvas, span columns,
                         int64_t scroll_y)
{
    const kv_atlas *atlas = &layer->tileset->atlas;
    int x = columns.position;
    for (int64_t i = columns.first; i <= columns.last; i++, x += atlas->w) {
        int column = kv_edge_resolve(layer->edge_x, i, layer->columns);
        if (column < 0)
            continue;
        int64_t scroll = scroll_y + layer->column_scroll[column];
        draw_column(layer, canvas, column, span_of(canvas->top, canvas->bottom, scroll, atlas->h),
                    x);
    }
}

void kv_grid_draw_cut(const kvga_layer *layer, const kv_canvas *canvas, int64_t scroll_x,
                      int64_t scroll_y)
{
    const kv_atlas *atlas = &layer->tileset->atlas;
    span columns = span_of(canvas->left, canvas->right, scroll_x, atlas->w);
    if (layer->column_scroll) {
        draw_columns(layer, canvas, columns, scroll_y);
        return;
    }
    span rows = span_of(canvas->top, canvas->bottom, scroll_y, atlas->h);
    int y = rows.position;
    for (int64_t i = rows.first; i <= rows.last; i++, y += atlas->h) {
        int row = kv_edge_resolve(layer->edge_y, i, layer->rows);
        if (row >= 0)
            draw_row_by_runs(layer, *canvas, kv_layer_row(layer, row), columns, y);
    }
}
