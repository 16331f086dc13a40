/* Polygons are filled a tile at a time, so that any number of corners needs no memory but the
 * stack. An edge crosses the rows from its top end up to its bottom end, each at the first pixel
 * that is on it or to its right. */
#include <kmsvga/draw.h>

#include "base/divide.h"
#include "runtime/draw/shapes/span.h"

enum { TILE_W = 1024, TILE_H = 128, WORD_BITS = 32 };

typedef struct outline {
    const kvga_point *corners;
    size_t count;
} outline;

/* Steps down the rows that an edge crosses in a tile. */
typedef struct edge_walk {
    int row, end_row; /* From the tile's top. */
    int64_t x;
    int64_t whole_step, direction;
    uint32_t error, error_step, threshold;
} edge_walk;

/* The distance between two ints fits in 32 unsigned bits, and a product of two in 64. */
KV_INLINE edge_walk start_edge(kvga_point a, kvga_point b, const kv_canvas *tile)
{
    kvga_point top = a.y < b.y ? a : b;
    kvga_point bottom = a.y < b.y ? b : a;
    int first = kv_max(top.y, tile->top);
    int end = kv_min(bottom.y, tile->bottom);
    if (first >= end)
        return (edge_walk){ 0 };

    int64_t direction = top.x <= bottom.x ? 1 : -1;
    uint32_t w = (uint32_t)(direction * ((int64_t)bottom.x - top.x));
    uint32_t h = (uint32_t)bottom.y - (uint32_t)top.y;
    edge_walk edge = {
        .row = first - tile->top,
        .end_row = end - tile->top,
        .x = top.x,
        .whole_step = direction * (w / h),
        .direction = direction,
        .error = direction > 0 ? h - 1 : 0, /* Either way, x is rounded up. */
        .error_step = w % h,
        .threshold = h - w % h,
    };
    if (first > top.y) {
        uint64_t progress = (uint64_t)((int64_t)first - top.y) * w + edge.error;
        uint64_t whole = kv_divide_unsigned(progress, h);
        edge.x += direction * (int64_t)whole;
        edge.error = (uint32_t)(progress - whole * h);
    }
    return edge;
}

KV_INLINE void step_edge(edge_walk *edge)
{
    bool carries = edge->error >= edge->threshold;
    edge->x += edge->whole_step + (edge->direction & -(int64_t)carries);
    edge->error = carries ? edge->error - edge->threshold : edge->error + edge->error_step;
    edge->row++;
}

/* For an outline that crosses each row once going down and once going up, as convex ones do. */
static void fill_between_sides(kv_canvas tile, outline shape, uint8_t color)
{
    int sides[2][TILE_H] = { 0 };
    kvga_point from = shape.corners[shape.count - 1];
    for (size_t i = 0; i < shape.count; from = shape.corners[i++]) {
        kvga_point to = shape.corners[i];
        int *side = sides[from.y < to.y];
        for (edge_walk edge = start_edge(from, to, &tile); edge.row < edge.end_row;
             step_edge(&edge))
            side[edge.row] = (int)edge.x;
    }

    for (int row = 0; row < tile.bottom - tile.top; row++) {
        int left = kv_clamp(kv_min(sides[0][row], sides[1][row]), tile.left, tile.right);
        int right = kv_clamp(kv_max(sides[0][row], sides[1][row]), tile.left, tile.right);
        kv_fill_span(kv_canvas_at(&tile, 0, tile.top + row), left, right, color);
    }
}

/* A set bit is a pixel at which the row goes in or out of the polygon. */
static void fill_between_flips(uint8_t *row, const uint32_t *flips, int words, uint8_t color)
{
    bool inside = false;
    int start = 0;
    for (int word = 0; word < words; word++) {
        for (uint32_t bits = flips[word]; bits; bits &= bits - 1) {
            int x = word * WORD_BITS + __builtin_ctz(bits);
            if (inside)
                kv_fill_span(row, start, x, color);
            start = x;
            inside = !inside;
        }
    }
}

static void fill_even_odd(kv_canvas tile, outline shape, uint8_t color)
{
    uint32_t flips[TILE_H * (TILE_W / WORD_BITS + 1)];
    int w = tile.right - tile.left;
    int h = tile.bottom - tile.top;
    int words = w / WORD_BITS + 1; /* With a bit for all that is right of the tile. */
    memset(flips, 0, sizeof(*flips) * words * h);

    kvga_point from = shape.corners[shape.count - 1];
    for (size_t i = 0; i < shape.count; from = shape.corners[i++]) {
        edge_walk edge = start_edge(from, shape.corners[i], &tile);
        for (; edge.row < edge.end_row; step_edge(&edge)) {
            unsigned x = kv_clamp(edge.x - tile.left, 0, w);
            flips[edge.row * words + x / WORD_BITS] ^= 1U << x % WORD_BITS;
        }
    }

    for (int row = 0; row < h; row++) {
        uint8_t *pixels = kv_canvas_at(&tile, tile.left, tile.top + row);
        fill_between_flips(pixels, &flips[row * words], words, color);
    }
}

/* Narrows the canvas to the outline's bounds. Returns whether the outline has just two sides. */
static bool survey(outline shape, kv_canvas *canvas)
{
    kvga_point from = shape.corners[shape.count - 1];
    kvga_point low = from;
    kvga_point high = from;
    uint64_t rows_crossed = 0;
    for (size_t i = 0; i < shape.count; from = shape.corners[i++]) {
        kvga_point to = shape.corners[i];
        low = (kvga_point){ kv_min(low.x, to.x), kv_min(low.y, to.y) };
        high = (kvga_point){ kv_max(high.x, to.x), kv_max(high.y, to.y) };
        rows_crossed += kv_max64((int64_t)to.y - from.y, 0);
    }
    canvas->left = kv_max(canvas->left, low.x);
    canvas->top = kv_max(canvas->top, low.y);
    canvas->right = kv_min(canvas->right, high.x);
    canvas->bottom = kv_min(canvas->bottom, high.y);
    return rows_crossed == (uint64_t)((int64_t)high.y - low.y);
}

void kvga_fill_polygon(const kvga_surface *target, const kvga_point *corners, size_t count,
                       uint8_t color)
{
    if (count < 3)
        return;
    outline shape = { corners, count };
    kv_canvas canvas = kv_canvas_of(target);
    bool two_sided = survey(shape, &canvas);

    kv_canvas tile = canvas;
    for (tile.top = canvas.top; tile.top < canvas.bottom; tile.top = tile.bottom) {
        tile.bottom = tile.top + kv_min(canvas.bottom - tile.top, TILE_H);
        for (tile.left = canvas.left; tile.left < canvas.right; tile.left = tile.right) {
            tile.right = tile.left + kv_min(canvas.right - tile.left, TILE_W);
            if (two_sided)
                fill_between_sides(tile, shape, color);
            else
                fill_even_odd(tile, shape, color);
        }
    }
}
