/* An upright layer at any scale: its tiles are drawn on a stage, which is then stretched. */
#include "runtime/engine/zoom.h"

#include <stdlib.h>

#include "runtime/engine/grid.h"

enum { STAGE_W = 192, STAGE_H = 96 };

static bool is_life_size(kv_zoom zoom)
{
    return zoom.per_column == KVGA_FIXED_ONE && zoom.per_row == KVGA_FIXED_ONE;
}

bool kv_zoom_pays(const kv_band *band, kv_zoom zoom, int rows)
{
    /* Past these, drawing every tile or setting up the stretch costs more than it saves. */
    enum { LEAST_TILE_PIXELS = 36, LEAST_ROWS = 4, LONGEST_STEP = 2 * KVGA_FIXED_ONE };
    const kv_atlas *atlas = &band->layer->tileset->atlas;
    if (atlas->w * atlas->h < LEAST_TILE_PIXELS)
        return false;
    return is_life_size(zoom) ||
           (rows >= LEAST_ROWS && zoom.per_column != 0 && zoom.per_row != 0 &&
            kv_max64(llabs(zoom.per_column), llabs(zoom.per_row)) <= LONGEST_STEP);
}

/* The layer's pixels that some of the target's show, along one axis. */
typedef struct reach {
    int64_t first;
    int count;
    int32_t start; /* What the first of the target's shows, from `first`, in 16.16. */
} reach;

static reach reach_of(int64_t at, int64_t step, int count)
{
    int64_t last = at + step * (count - 1), first = kv_min64(at, last) >> 16;
    return (reach){ first, (int)((kv_max64(at, last) >> 16) - first) + 1,
                    (int32_t)(at - first * KVGA_FIXED_ONE) };
}

static kv_source_axis axis_of(reach source)
{
    return (kv_source_axis){ source.start, (int64_t)source.count * KVGA_FIXED_ONE, KVGA_FIXED_ONE };
}

/* `zoom` starts at the corner of the piece, whose tiles fit the stage. */
static void draw_piece(const kv_band *band, const kv_canvas *canvas, kvga_rect piece, kv_zoom zoom)
{
    reach columns = reach_of(zoom.x, zoom.per_column, piece.w);
    reach rows = reach_of(zoom.y, zoom.per_row, piece.h);
    _Alignas(KV_STAGE_ALIGN) uint8_t pixels[STAGE_W * STAGE_H];
    int stride = (columns.count + KV_WINDOW - 1) & -KV_WINDOW;
    memset(pixels, 0, (size_t)stride * rows.count);
    kv_canvas stage = { pixels, stride, .right = columns.count, .bottom = rows.count };
    kv_grid_draw_cut(band->layer, &stage, columns.first, rows.first);

    if (is_life_size(zoom)) {
        kvga_surface picture = { pixels, piece.w, piece.h, stride };
        kv_canvas_paint(canvas, piece.x, piece.y, &picture, &band->paint);
        return;
    }
    kv_affine affine = {
        .source = { pixels, stride, stride, rows.count },
        .anchor = { piece.x, piece.y },
        .column = axis_of(columns),
        .row = axis_of(rows),
        .left = piece.x,
        .top = piece.y,
        .right = piece.x + piece.w,
        .bottom = piece.y + piece.h,
    };
    affine.column.per_x = (int)zoom.per_column;
    affine.row.per_y = (int)zoom.per_row;
    kv_affine_draw(canvas, &affine, &band->paint);
}

/* The length of pieces that share out `length` evenly, in whole vectors, and fit the stage. */
static int piece_length(int length, int64_t step, int stage_length)
{
    int most = (stage_length - 1) * KVGA_FIXED_ONE / abs((int)step) & -KV_STAGE_ALIGN;
    int pieces = (length - 1) / most + 1;
    return ((length - 1) / pieces + KV_STAGE_ALIGN) & -KV_STAGE_ALIGN;
}

void kv_zoom_draw(const kv_band *band, const kv_canvas *canvas, kv_zoom zoom)
{
    if (is_life_size(zoom) && !kv_paint_recolors(&band->paint)) {
        kv_grid_draw_cut(band->layer, canvas, (zoom.x >> 16) - canvas->left,
                         (zoom.y >> 16) - canvas->top);
        return;
    }
    int w = canvas->right - canvas->left, h = canvas->bottom - canvas->top;
    int piece_w = piece_length(w, zoom.per_column, STAGE_W);
    int piece_h = piece_length(h, zoom.per_row, STAGE_H);
    for (int y = 0; y < h; y += piece_h) {
        for (int x = 0; x < w; x += piece_w) {
            kvga_rect piece = { canvas->left + x, canvas->top + y, kv_min(piece_w, w - x),
                                kv_min(piece_h, h - y) };
            kv_zoom from_corner = { zoom.x + x * zoom.per_column, zoom.y + y * zoom.per_row,
                                    zoom.per_column, zoom.per_row };
            draw_piece(band, canvas, piece, from_corner);
        }
    }
}
