/* Bresenham's lines, clipped by arithmetic, so that the pixels left are those of the whole line.
 *
 * After `step` pixels along the long axis, a line has gone (step * rise + run / 2) / run along the
 * short one. The distance between two ints fits in 32 unsigned bits, and such products in 64. */
#include <kmsvga/draw.h>

#include "base/divide.h"
#include "runtime/draw/shapes/span.h"

enum { LONGEST_SHORT_RUN = 1600 }; /* About the cube root of 2^32. */

/* A line along one axis. */
typedef struct line_axis {
    int start;
    uint32_t length;
    int direction;       /* 1 or -1. */
    int64_t first, last; /* The distances from the start that are inside the clip. */
    ptrdiff_t pitch;     /* Bytes from one pixel to the next on this axis. */
} line_axis;

KV_INLINE uint32_t distance(int a, int b)
{
    return (uint32_t)kv_max(a, b) - (uint32_t)kv_min(a, b);
}

/* The clip is from `low` up to `high`. */
KV_INLINE line_axis clip_axis(int start, int end, int low, int high, ptrdiff_t pitch)
{
    bool rising = start <= end;
    int64_t to_low = (int64_t)low - start;
    int64_t to_high = (int64_t)high - 1 - start;
    return (line_axis){
        .start = start,
        .length = distance(start, end),
        .direction = rising ? 1 : -1,
        .first = kv_max64(rising ? to_low : -to_high, 0),
        .last = kv_min64(rising ? to_high : -to_low, distance(start, end)),
        .pitch = pitch,
    };
}

/* The first step at which the line has gone `offset` along the short axis, from 1 to `rise`. */
static int64_t step_reaching(uint64_t offset, uint32_t run, uint32_t rise)
{
    return (int64_t)kv_divide_unsigned(offset * run - run / 2 + rise - 1, rise);
}

KV_INLINE ptrdiff_t bytes_to(const line_axis *axis, int64_t offset)
{
    return (ptrdiff_t)(axis->start + axis->direction * offset) * axis->pitch;
}

/* These draw `count` pixels, with progress / run as the first one's distance on the short axis.
 * `start` is in line with that pixel, at coordinate 0 of the short axis.
 *
 * The first divides by multiplying with 2^32 / run, rounded up. That is exact while
 * progress * run < 2^32, and progress is at most a little over run^2. */
KV_INLINE void step_by_fractions(uint8_t *start, int count, uint64_t progress,
                                 const line_axis *along, const line_axis *across, uint8_t color)
{
    uint64_t reciprocal = (uint64_t)(UINT32_MAX / along->length) + 1;
    uint64_t position = progress * reciprocal;
    uint64_t slope = across->length * reciprocal;
    ptrdiff_t sideways = across->direction * across->pitch;
    ptrdiff_t at = bytes_to(across, 0);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        start[at + (ptrdiff_t)(position >> 32) * sideways] = color;
        position += slope;
        at += along->pitch;
    }
}

KV_INLINE void step_by_remainders(uint8_t *start, int count, uint64_t progress,
                                  const line_axis *along, const line_axis *across, uint8_t color)
{
    uint64_t offset = kv_divide_unsigned(progress, along->length);
    uint32_t remainder = (uint32_t)(progress - offset * along->length);
    uint32_t threshold = along->length - across->length;
    ptrdiff_t sideways = across->direction * across->pitch;
    ptrdiff_t at = bytes_to(across, (int64_t)offset);
    for (int i = 0; i < count; i++) {
        start[at] = color;
        bool turns = remainder >= threshold;
        at += along->pitch + (turns ? sideways : 0);
        remainder = turns ? remainder - threshold : remainder + across->length;
    }
}

KV_INLINE void draw_slope(uint8_t *pixels, line_axis along, line_axis across, uint8_t color)
{
    uint32_t run = along.length;
    uint32_t rise = across.length;
    if (across.first > across.last)
        return;
    if (across.first > 0)
        along.first = kv_max64(along.first, step_reaching(across.first, run, rise));
    if (across.last < rise)
        along.last = kv_min64(along.last, step_reaching(across.last + 1, run, rise) - 1);
    if (along.first > along.last)
        return;

    uint8_t *start = pixels + bytes_to(&along, along.first);
    int count = (int)(along.last - along.first) + 1;
    uint64_t progress = (uint64_t)along.first * rise + run / 2;
    if (run <= LONGEST_SHORT_RUN)
        step_by_fractions(start, count, progress, &along, &across, color);
    else
        step_by_remainders(start, count, progress, &along, &across, color);
}

static void draw_straight(const kv_canvas *canvas, kvga_point a, kvga_point b, uint8_t color)
{
    int left = kv_max(kv_min(a.x, b.x), canvas->left);
    int top = kv_max(kv_min(a.y, b.y), canvas->top);
    int right = kv_min(kv_max(a.x, b.x), canvas->right - 1);
    int bottom = kv_min(kv_max(a.y, b.y), canvas->bottom - 1);
    if (left > right || top > bottom)
        return;
    if (top == bottom)
        kv_fill_span(kv_canvas_at(canvas, 0, top), left, right + 1, color);
    else
        kv_blit_kernels.fill(kv_canvas_at(canvas, left, top), canvas->stride,
                             (kv_size){ 1, bottom - top + 1 }, color);
}

void kvga_line(const kvga_surface *target, int x0, int y0, int x1, int y1, uint8_t color)
{
    kv_canvas canvas = kv_canvas_of(target);
    if (x0 == x1 || y0 == y1) {
        draw_straight(&canvas, (kvga_point){ x0, y0 }, (kvga_point){ x1, y1 }, color);
        return;
    }

    /* Always from the same end, so that a line drawn backwards has the same pixels. */
    bool shallow = distance(x0, x1) >= distance(y0, y1);
    bool backwards = shallow ? x1 < x0 : y1 < y0;
    kvga_point start = { backwards ? x1 : x0, backwards ? y1 : y0 };
    kvga_point end = { backwards ? x0 : x1, backwards ? y0 : y1 };
    line_axis x = clip_axis(start.x, end.x, canvas.left, canvas.right, 1);
    line_axis y = clip_axis(start.y, end.y, canvas.top, canvas.bottom, canvas.stride);
    if (shallow)
        draw_slope(canvas.pixels, x, y, color);
    else
        draw_slope(canvas.pixels, y, x, color);
}
