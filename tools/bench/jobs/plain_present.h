/* What scan-out is, a screen pixel at a time. */
#pragma once

#include <kmsvga/scaler.h>
#include <stdlib.h>
#include <string.h>

#include "base/core.h"

enum { PLAIN_WHOLE = 64, PLAIN_SHADED = 40 }; /* Weights are in 64ths. */

static inline int plain_buffer_bytes(kvga_buffer_format format)
{
    return (const int[]){ 4, 2, 3, 1 }[format];
}

static inline int plain_frame_bytes(kvga_pixel_format format)
{
    return (const int[]){ 1, 4, 2, 2 }[format];
}

static inline uint32_t plain_widen(uint32_t value, int bits)
{
    value &= (1U << bits) - 1;
    return (value << bits | value) >> (2 * bits - 8);
}

static inline uint32_t plain_color(const kvga_frame *frame, const kvga_palette *palette, int x,
                                   int y)
{
    int bytes = plain_frame_bytes(frame->format);
    ptrdiff_t stride = frame->stride ? frame->stride : frame->w * bytes;
    uint32_t pixel = 0;
    memcpy(&pixel, (const uint8_t *)frame->pixels + y * stride + x * bytes, bytes);
    switch (frame->format) {
    case KVGA_PIXEL_INDEXED:
        return palette ? palette->colors[pixel] : pixel;
    case KVGA_PIXEL_RGB565:
        return plain_widen(pixel >> 11, 5) << 16 | plain_widen(pixel >> 5, 6) << 8 |
               plain_widen(pixel, 5);
    case KVGA_PIXEL_XRGB1555:
        return plain_widen(pixel >> 10, 5) << 16 | plain_widen(pixel >> 5, 5) << 8 |
               plain_widen(pixel, 5);
    default:
        return pixel;
    }
}

/* The frame's colours (or indices) as the screen sees them, in packed rows, to be freed. */
static inline uint32_t *plain_turn(const kvga_frame *frame, kvga_rotation rotation, bool indices)
{
    int w = frame->w;
    int h = frame->h;
    uint32_t *turned = calloc((size_t)w * h, sizeof(*turned));
    if (!turned)
        abort();

    kvga_palette palette = frame->palette ? *frame->palette : (kvga_palette){ 0 };
    size_t applied = 0;
    for (int y = 0; y < h; y++) {
        for (; applied < frame->raster.count && frame->raster.changes[applied].row <= y;
             applied++) {
            kvga_raster_change change = frame->raster.changes[applied];
            if (change.target == KVGA_RASTER_COLOR)
                palette.colors[change.index] = change.value;
        }
        for (int x = 0; x < w; x++) {
            int places[] = { y * w + x, x * h + h - 1 - y, (h - 1 - y) * w + w - 1 - x,
                             (w - 1 - x) * h + y };
            turned[places[rotation]] = plain_color(frame, indices ? NULL : &palette, x, y);
        }
    }
    return turned;
}

typedef struct plain_sample {
    int pixels[2], weights[2];
} plain_sample;

/* `dark_half` is the half of each source pixel that is a scanline's gap: 0, 1, or -1 for neither.
 */
static inline plain_sample plain_sample_at(int at, int source, int screen, bool sharp,
                                           int dark_half)
{
    int parts = dark_half >= 0 && screen >= 2 * source ? 2 : 1;
    source *= parts;

    /* A source pixel is 2 * screen long, and a screen pixel 2 * source. */
    int centre = (2 * at + 1) * source;
    int reach = sharp ? kv_min(source, screen) : 0;
    int low = (centre - reach) / (2 * screen);
    int over = kv_max(0, centre + reach - (low + 1) * 2 * screen);
    int weight = reach ? (over * PLAIN_WHOLE + reach) / (2 * reach) : 0;

    plain_sample sample = { { low, over ? low + 1 : low }, { PLAIN_WHOLE - weight, weight } };
    for (int i = 0; i < 2; i++) {
        if (parts == 2 && sample.pixels[i] % 2 == dark_half)
            sample.weights[i] = (sample.weights[i] * PLAIN_SHADED + PLAIN_WHOLE / 2) / PLAIN_WHOLE;
        sample.pixels[i] /= parts;
    }
    return sample;
}

static inline uint32_t plain_mix(uint32_t a, uint32_t b, plain_sample sample)
{
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum =
            (a >> shift & 0xff) * sample.weights[0] + (b >> shift & 0xff) * sample.weights[1];
        mixed |= (sum + PLAIN_WHOLE / 2) / PLAIN_WHOLE << shift;
    }
    return mixed;
}

static inline void plain_store(const kvga_buffer *buffer, int x, int y, uint32_t color)
{
    int bytes = plain_buffer_bytes(buffer->format);
    ptrdiff_t stride = buffer->stride ? buffer->stride : buffer->w * bytes;
    color &= 0xffffff;
    if (buffer->format == KVGA_BUFFER_RGB565)
        color = (color >> 19) << 11 | (color >> 10 & 63) << 5 | (color >> 3 & 31);
    memcpy((uint8_t *)buffer->pixels + y * stride + x * bytes, &color, bytes);
}

static inline void plain_present(const kvga_buffer *buffer, const kvga_layout *layout,
                                 const kvga_frame *frame)
{
    bool indices = buffer->format == KVGA_BUFFER_INDEXED;
    uint32_t border = indices ? kvga_palette_nearest(frame->palette, frame->border) : frame->border;
    for (int y = 0; y < buffer->h; y++) {
        for (int x = 0; x < buffer->w; x++)
            plain_store(buffer, x, y, border);
    }

    bool sharp = layout->filter == KVGA_FILTER_SHARP && !indices;
    bool scanlines = layout->scanlines && !indices;
    int dark_across = scanlines ? (const int[]){ -1, 0, -1, 1 }[layout->rotation] : -1;
    int dark_down = scanlines ? (const int[]){ 1, -1, 0, -1 }[layout->rotation] : -1;
    int w = layout->rotation % 2 ? frame->h : frame->w;
    int h = layout->rotation % 2 ? frame->w : frame->h;
    kvga_rect place = kvga_layout_place(layout, frame, buffer->w, buffer->h);
    uint32_t *turned = plain_turn(frame, layout->rotation, indices);
    for (int y = 0; y < place.h; y++) {
        plain_sample down = plain_sample_at(y, h, place.h, sharp, dark_down);
        const uint32_t *upper = turned + down.pixels[0] * w;
        const uint32_t *lower = turned + down.pixels[1] * w;
        for (int x = 0; x < place.w; x++) {
            plain_sample across = plain_sample_at(x, w, place.w, sharp, dark_across);
            uint32_t left = plain_mix(upper[across.pixels[0]], lower[across.pixels[0]], down);
            uint32_t right = plain_mix(upper[across.pixels[1]], lower[across.pixels[1]], down);
            plain_store(buffer, place.x + x, place.y + y, plain_mix(left, right, across));
        }
    }
    free(turned);
}
