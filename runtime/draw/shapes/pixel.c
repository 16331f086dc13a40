#include <kmsvga/draw.h>

#include "runtime/draw/shapes/span.h"

KV_NOINLINE void put_clipped(const kvga_surface *target, int x, int y, uint8_t color)
{
    kv_canvas canvas = kv_canvas_of(target);
    if (kv_canvas_holds(&canvas, x, y))
        *kv_canvas_at(&canvas, x, y) = color;
}

void kvga_put_pixel(const kvga_surface *target, int x, int y, uint8_t color)
{
    if (kv_needs_no_clip(target, (kvga_rect){ x, y, 1, 1 }))
        target->pixels[y * kv_stride(target) + x] = color;
    else
        put_clipped(target, x, y, color);
}

int kvga_get_pixel(const kvga_surface *surface, int x, int y)
{
    if (x < 0 || y < 0 || x >= surface->w || y >= surface->h)
        return -1;
    return kv_row(surface, y)[x];
}
