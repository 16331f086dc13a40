/* What each shape is, a pixel at a time. They ignore the clip, and are right for coordinates and
 * radii up to PLAIN_LIMIT. */
#pragma once

#include <kmsvga/draw.h>
#include <stdlib.h>

#include "base/core.h"

enum { PLAIN_LIMIT = 20000 };

static inline bool plain_on_surface(const kvga_surface *surface, int x, int y)
{
    return x >= 0 && y >= 0 && x < surface->w && y < surface->h;
}

static inline void plain_put_pixel(const kvga_surface *target, int x, int y, uint8_t color)
{
    if (plain_on_surface(target, x, y))
        kvga_surface_row(target, y)[x] = color;
}

/* Where the short axis has got to after `step` of `steps`. Halves round away from the start. */
static inline int plain_part_way(int from, int to, int step, int steps)
{
    int distance = steps ? (int)((2LL * abs(to - from) * step + steps) / (2 * steps)) : 0;
    return to < from ? from - distance : from + distance;
}

/* It starts from the end that is lower on the long axis. */
static inline void plain_line(const kvga_surface *target, int x0, int y0, int x1, int y1,
                              uint8_t color)
{
    int steps = kv_max(abs(x1 - x0), abs(y1 - y0));
    bool backwards = steps == abs(x1 - x0) ? x1 < x0 : y1 < y0;
    kvga_point from = backwards ? (kvga_point){ x1, y1 } : (kvga_point){ x0, y0 };
    kvga_point to = backwards ? (kvga_point){ x0, y0 } : (kvga_point){ x1, y1 };
    for (int step = 0; step <= steps; step++)
        plain_put_pixel(target, plain_part_way(from.x, to.x, step, steps),
                        plain_part_way(from.y, to.y, step, steps), color);
}

/* Whether the pixel's centre is inside the ellipse that touches the outer pixels' far sides. */
static inline bool plain_in_ellipse(int64_t x, int64_t y, int radius_x, int radius_y)
{
    int64_t w = 2 * radius_x + 1;
    int64_t h = 2 * radius_y + 1;
    if (llabs(x) > radius_x || llabs(y) > radius_y)
        return false;
    return 4 * x * x * h * h + 4 * y * y * w * w <= w * w * h * h;
}

static inline void plain_fill_ellipse(const kvga_surface *target, int x, int y, int radius_x,
                                      int radius_y, uint8_t color)
{
    for (int row = kv_max(0, y - radius_y); row < kv_min(target->h, y + radius_y + 1); row++) {
        for (int at = kv_max(0, x - radius_x); at < kv_min(target->w, x + radius_x + 1); at++) {
            if (plain_in_ellipse(at - x, row - y, radius_x, radius_y))
                plain_put_pixel(target, at, row, color);
        }
    }
}

static inline void plain_outline_ellipse(const kvga_surface *target, int x, int y, int radius_x,
                                         int radius_y, uint8_t color)
{
    for (int row = 0; row < target->h; row++) {
        for (int at = 0; at < target->w; at++) {
            int across = abs(at - x);
            int down = abs(row - y);
            if (plain_in_ellipse(across, down, radius_x, radius_y) &&
                !(plain_in_ellipse(across + 1, down, radius_x, radius_y) &&
                  plain_in_ellipse(across, down + 1, radius_x, radius_y)))
                plain_put_pixel(target, at, row, color);
        }
    }
}

/* Counts the edges that cross the pixel's row at the pixel or to its left. */
static inline bool plain_in_polygon(const kvga_point *corners, size_t count, int x, int y)
{
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        kvga_point a = corners[i];
        kvga_point b = corners[(i + 1) % count];
        kvga_point top = a.y < b.y ? a : b;
        kvga_point bottom = a.y < b.y ? b : a;
        if (y >= top.y && y < bottom.y)
            inside ^= (int64_t)(y - top.y) * (bottom.x - top.x) <=
                      (int64_t)(x - top.x) * (bottom.y - top.y);
    }
    return inside;
}

static inline void plain_fill_polygon(const kvga_surface *target, const kvga_point *corners,
                                      size_t count, uint8_t color)
{
    for (int y = 0; y < target->h; y++) {
        for (int x = 0; x < target->w; x++) {
            if (plain_in_polygon(corners, count, x, y))
                plain_put_pixel(target, x, y, color);
        }
    }
}

static inline void plain_flood_fill(const kvga_surface *target, int x, int y, uint8_t color)
{
    if (!plain_on_surface(target, x, y) || kvga_surface_row(target, y)[x] == color)
        return;
    uint8_t old = kvga_surface_row(target, y)[x];
    kvga_point *waiting = malloc(sizeof(*waiting) * target->w * target->h);
    if (!waiting)
        abort();

    size_t count = 0;
    waiting[count++] = (kvga_point){ x, y };
    plain_put_pixel(target, x, y, color);
    while (count) {
        kvga_point at = waiting[--count];
        kvga_point around[] = {
            { at.x - 1, at.y }, { at.x + 1, at.y }, { at.x, at.y - 1 }, { at.x, at.y + 1 }
        };
        for (size_t i = 0; i < KV_COUNT(around); i++) {
            kvga_point next = around[i];
            if (plain_on_surface(target, next.x, next.y) &&
                kvga_surface_row(target, next.y)[next.x] == old) {
                plain_put_pixel(target, next.x, next.y, color);
                waiting[count++] = next;
            }
        }
    }
    free(waiting);
}
