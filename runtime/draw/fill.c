#include <kmsvga/draw.h>

#include "runtime/draw/canvas.h"

void kvga_clear(const kvga_surface *target, uint8_t color)
{
    kvga_fill_rect(target, (kvga_rect){ 0, 0, target->w, target->h }, color);
}

KV_NOINLINE void fill_clipped(const kvga_surface *target, kvga_rect area, uint8_t color)
{
    kv_canvas canvas = kv_canvas_of(target);
    kv_canvas_fill(&canvas, area, color);
}

void kvga_fill_rect(const kvga_surface *target, kvga_rect area, uint8_t color)
{
    if (!kv_needs_no_clip(target, area)) {
        fill_clipped(target, area, color);
        return;
    }
    ptrdiff_t stride = kv_stride(target);
    kv_blit_kernels.fill(target->pixels + area.y * stride + area.x, stride,
                         (kv_size){ area.w, area.h }, color);
}

void kvga_outline_rect(const kvga_surface *target, kvga_rect area, uint8_t color)
{
    kv_canvas canvas = kv_canvas_of(target);
    kvga_rect shown = area;
    if (!kv_canvas_clip(&canvas, &shown))
        return;

    uint8_t *corner = kv_canvas_at(&canvas, shown.x, shown.y);
    kv_size row = { shown.w, 1 }, column = { 1, shown.h };
    if (shown.y == area.y)
        kv_blit_kernels.fill(corner, canvas.stride, row, color);
    if (shown.y - area.y == area.h - shown.h)
        kv_blit_kernels.fill(corner + (shown.h - 1) * canvas.stride, canvas.stride, row, color);
    if (shown.x == area.x)
        kv_blit_kernels.fill(corner, canvas.stride, column, color);
    if (shown.x - area.x == area.w - shown.w)
        kv_blit_kernels.fill(corner + shown.w - 1, canvas.stride, column, color);
}
