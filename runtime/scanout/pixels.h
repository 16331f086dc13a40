/* A frame's pixels, as they lie in memory, and whole copies of them. */
#pragma once

#include <kmsvga/scaler.h>

static inline int kv_pixel_bytes(kvga_pixel_format format)
{
    static const uint8_t bytes[] = {
        [KVGA_PIXEL_INDEXED] = 1,
        [KVGA_PIXEL_XRGB8888] = 4,
        [KVGA_PIXEL_RGB565] = 2,
        [KVGA_PIXEL_XRGB1555] = 2,
    };
    return bytes[format];
}

static inline int kv_frame_row_bytes(const kvga_frame *frame)
{
    return frame->w * kv_pixel_bytes(frame->format);
}

static inline ptrdiff_t kv_frame_stride(const kvga_frame *frame)
{
    return frame->stride ? frame->stride : kv_frame_row_bytes(frame);
}

/* Whether its raster list changes the palette. */
bool kv_frame_changes_colors(const kvga_frame *frame);

/* Writes its colours, in packed rows. */
void kv_frame_expand(kvga_rgb *colors, const kvga_frame *frame);

/* Copies the frame's pixels to rows that are `stride` bytes apart, in the same format. */
void kv_frame_turn(uint8_t *out, ptrdiff_t stride, const kvga_frame *frame, kvga_rotation rotation);
