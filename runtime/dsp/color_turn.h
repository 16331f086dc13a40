/* Moves pixels of one, two or four bytes, to turn a picture. */
#pragma once

#include "base/core.h"
#include "runtime/dsp/color_lane.h"

#ifdef KV_HAVE_LANE

KV_INLINE int tile_side(int size)
{
    return KV_LANE_BYTES / size;
}

/* Each zip of the upper rows with the lower moves one bit of a pixel's row to its column. */
KV_INLINE void transpose_tile(uint8_t *out, ptrdiff_t out_stride, const uint8_t *in,
                              ptrdiff_t in_stride, int size)
{
    int side = tile_side(size);
    lane rows[KV_LANE_BYTES], zipped[KV_LANE_BYTES];
#pragma GCC unroll 16
    for (int i = 0; i < side; i++)
        rows[i] = load_lane(in + i * in_stride);
#pragma GCC unroll 4
    for (int bit = __builtin_ctz(side); bit > 0; bit--) {
#pragma GCC unroll 8
        for (int i = 0; i < side / 2; i++)
            zip_lanes(zipped + 2 * i, rows[i], rows[i + side / 2], size);
#pragma GCC unroll 16
        for (int i = 0; i < side; i++)
            rows[i] = zipped[i];
    }
#pragma GCC unroll 16
    for (int i = 0; i < side; i++)
        store_lane(out + i * out_stride, rows[i]);
}

#else

KV_INLINE int tile_side(int size)
{
    return 32 / size; /* A line of an ARM11's cache. */
}

KV_INLINE void transpose_tile(uint8_t *out, ptrdiff_t out_stride, const uint8_t *in,
                              ptrdiff_t in_stride, int size)
{
    for (int x = 0; x < tile_side(size); x++, out += out_stride) {
        const uint8_t *from = in + x * size;
#pragma GCC unroll 32
        for (int y = 0; y < tile_side(size); y++, from += in_stride)
            memcpy(out + y * size, from, size);
    }
}

#endif

/* The last tile of each row and column overlaps the one before it. */
KV_INLINE void transpose(uint8_t *out, ptrdiff_t out_stride, const uint8_t *in, ptrdiff_t in_stride,
                         int w, int h, int size)
{
    int side = tile_side(size);
    if (w < side || h < side) {
        for (int x = 0; x < w; x++) {
            for (int y = 0; y < h; y++)
                memcpy(out + x * out_stride + y * size, in + y * in_stride + x * size, size);
        }
        return;
    }
    for (int top = 0; top < h; top += side) {
        int y = kv_min(top, h - side);
        for (int left = 0; left < w; left += side) {
            int x = kv_min(left, w - side);
            transpose_tile(out + x * out_stride + y * size, out_stride,
                           in + y * in_stride + x * size, in_stride, size);
        }
    }
}

KV_INLINE void reverse(uint8_t *restrict out, const uint8_t *in, int count, int size)
{
    const uint8_t *end = in + count * size;
    if (size == 1) {
        for (; count >= KV_VEC_SIZE; count -= KV_VEC_SIZE, out += KV_VEC_SIZE) {
            end -= KV_VEC_SIZE;
            kv_vec_store(out, kv_vec_reverse(kv_vec_load(end, KV_VEC_SIZE), KV_VEC_SIZE),
                         KV_VEC_SIZE);
        }
    }
#pragma GCC unroll 8
    for (; count > 0; count--, out += size) {
        end -= size;
        memcpy(out, end, size);
    }
}

#define DEFINE_TURNS(size)                                                                         \
    static void transpose_##size(uint8_t *out, ptrdiff_t out_stride, const uint8_t *in,            \
                                 ptrdiff_t in_stride, int w, int h)                                \
    {                                                                                              \
        transpose(out, out_stride, in, in_stride, w, h, size);                                     \
    }                                                                                              \
    static void reverse_##size(uint8_t *out, const uint8_t *in, int count)                         \
    {                                                                                              \
        reverse(out, in, count, size);                                                             \
    }

DEFINE_TURNS(1)
DEFINE_TURNS(2)
DEFINE_TURNS(4)
