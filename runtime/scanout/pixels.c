#include "runtime/scanout/pixels.h"

#include <string.h>

#include "runtime/dsp/color.h"

bool kv_frame_changes_colors(const kvga_frame *frame)
{
    for (size_t i = 0; i < frame->raster.count; i++) {
        if (frame->raster.changes[i].target == KVGA_RASTER_COLOR)
            return true;
    }
    return false;
}

void kv_frame_expand(kvga_rgb *colors, const kvga_frame *frame)
{
    kv_color_table table;
    if (frame->format == KVGA_PIXEL_INDEXED)
        kv_color_kernels.load_table(&table, frame->palette->colors);

    kvga_raster pending = frame->raster;
    for (int y = 0; y < frame->h; y++) {
        for (; pending.count && pending.changes->row <= y; pending.changes++, pending.count--) {
            if (pending.changes->target == KVGA_RASTER_COLOR)
                kv_color_table_set(&table, pending.changes->index, pending.changes->value);
        }
        const uint8_t *row = (const uint8_t *)frame->pixels + y * kv_frame_stride(frame);
        kv_color_kernels.expand[frame->format](colors + y * frame->w, row, frame->w, &table);
    }
}

static void copy_rows(uint8_t *out, ptrdiff_t stride, const kvga_frame *frame)
{
    const uint8_t *pixels = frame->pixels;
    ptrdiff_t size = kv_frame_row_bytes(frame), down = kv_frame_stride(frame);
    if (stride == size && down == size) {
        memcpy(out, pixels, size * frame->h);
        return;
    }
    for (int y = 0; y < frame->h; y++)
        memcpy(out + y * stride, pixels + y * down, size);
}

void kv_frame_turn(uint8_t *out, ptrdiff_t stride, const kvga_frame *frame, kvga_rotation rotation)
{
    const kv_pixel_kernels *kernels = kv_pixel_kernels_for(kv_pixel_bytes(frame->format));
    int w = frame->w, h = frame->h;
    ptrdiff_t down = kv_frame_stride(frame);
    const uint8_t *top = frame->pixels;
    const uint8_t *bottom = top + (h - 1) * down;
    switch (rotation) {
    case KVGA_ROTATE_0:
        copy_rows(out, stride, frame);
        break;
    case KVGA_ROTATE_90:
        kernels->transpose(out, stride, bottom, -down, w, h);
        break;
    case KVGA_ROTATE_180:
        for (int y = 0; y < h; y++)
            kernels->reverse(out + y * stride, bottom - y * down, w);
        break;
    case KVGA_ROTATE_270:
        kernels->transpose(out + (w - 1) * stride, -stride, top, down, w, h);
        break;
    }
}
