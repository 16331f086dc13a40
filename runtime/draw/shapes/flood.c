/* Flood fill by runs of pixels, with a stack on the heap of those still to be looked at. */
#include <kmsvga/draw.h>

#include <stdlib.h>

#include "base/array.h"
#include "base/error.h"
#include "runtime/draw/shapes/span.h"

/* Pixels of row y, from `left` up to `right`, that touch filled ones in row y - direction. */
typedef struct frontier {
    int left, right, y, direction;
} frontier;

typedef struct flood {
    kv_canvas canvas;
    uint8_t old_color, new_color;
    KV_ARRAY(frontier) stack;
} flood;

KV_INLINE bool push(flood *fill, frontier next)
{
    if (next.left >= next.right || next.y < fill->canvas.top || next.y >= fill->canvas.bottom)
        return true;
    return kv_array_add(&fill->stack, next);
}

KV_INLINE bool word_is_all(const uint8_t *pixels, uint8_t color)
{
    uintptr_t word;
    memcpy(&word, pixels, sizeof(word));
    return word == UINTPTR_MAX / UINT8_MAX * color;
}

/* These take pixel x's run of one colour as far as it goes, or to the limit. */
static int run_start(const uint8_t *row, int x, int limit)
{
    const int word = sizeof(uintptr_t);
    uint8_t color = row[x];
    while (x - limit >= word && word_is_all(row + x - word, color))
        x -= word;
    while (x > limit && row[x - 1] == color)
        x--;
    return x;
}

static int run_end(const uint8_t *row, int x, int limit)
{
    const int word = sizeof(uintptr_t);
    uint8_t color = row[x];
    while (limit - x >= word && word_is_all(row + x, color))
        x += word;
    while (x < limit && row[x] == color)
        x++;
    return x;
}

/* Fills the runs that meet the frontier. Where one overhangs it, the fill also turns back. */
static bool advance(flood *fill, frontier at)
{
    uint8_t *row = kv_canvas_at(&fill->canvas, 0, at.y);
    int ahead = at.y + at.direction;
    int behind = at.y - at.direction;
    for (int x = at.left; x < at.right;) {
        if (row[x] != fill->old_color) {
            x++;
            continue;
        }
        int left = x == at.left ? run_start(row, x, fill->canvas.left) : x;
        int right = run_end(row, x, fill->canvas.right);
        kv_fill_span(row, left, right, fill->new_color);
        if (!push(fill, (frontier){ left, right, ahead, at.direction }) ||
            !push(fill, (frontier){ left, at.left, behind, -at.direction }) ||
            !push(fill, (frontier){ at.right, right, behind, -at.direction }))
            return false;
        x = right;
    }
    return true;
}

bool kvga_flood_fill(const kvga_surface *target, int x, int y, uint8_t color, kvga_error *error)
{
    kv_canvas canvas = kv_canvas_of(target);
    if (!kv_canvas_holds(&canvas, x, y) || *kv_canvas_at(&canvas, x, y) == color)
        return true;

    flood fill = { canvas, *kv_canvas_at(&canvas, x, y), color };
    bool has_memory =
        push(&fill, (frontier){ x, x + 1, y - 1, -1 }) && push(&fill, (frontier){ x, x + 1, y, 1 });
    while (has_memory && fill.stack.count > 0)
        has_memory = advance(&fill, fill.stack.items[--fill.stack.count]);
    free(fill.stack.items);
    return has_memory ||
           kv_fail(error, KVGA_ERROR_MEMORY, "out of memory part of the way through a flood fill");
}
