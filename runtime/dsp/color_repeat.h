/* Enlarges by a whole factor, straight into display memory. Each step takes a burst of pixels, and
 * writes it to up to three rows. */
#pragma once

#include "runtime/dsp/color_burst.h"
#include "runtime/dsp/color_lane.h"

#ifdef KV_HAVE_LANE

/* Makes `factor` lanes, with each pixel that many times over. */
KV_INLINE void spread_lane(lane *spread, lane pixels, int size, int factor)
{
#pragma GCC unroll 3
    for (int part = 0; part < factor; part++) {
        uint8_t __attribute__((vector_size(KV_LANE_BYTES))) picks = { 0 };
#pragma GCC unroll 16
        for (int i = 0; i < KV_LANE_BYTES; i++)
            picks[i] = (part * KV_LANE_BYTES + i) / size / factor * size + i % size;
        spread[part] = shuffle_lane(pixels, (lane)picks);
    }
}

KV_INLINE void repeat_burst(uint8_t **rows, int h, const uint8_t *pixels, int size, int factor)
{
    lane first[KV_MOST_REPEATS], second[KV_MOST_REPEATS];
    spread_lane(first, load_lane(pixels), size, factor);
    spread_lane(second, load_lane(pixels + KV_LANE_BYTES), size, factor);
#pragma GCC unroll 3
    for (int y = 0; y < h; y++)
        rows[y] = store_lanes(store_lanes(rows[y], first, factor), second, factor);
}

#else

KV_INLINE uint32_t repeated_word(const void *pixels, int at, int size, int factor)
{
    const uint32_t *deep = pixels;
    const uint16_t *shallow = pixels;
    if (size == 4)
        return deep[at / factor];
    return shallow[2 * at / factor] | (uint32_t)shallow[(2 * at + 1) / factor] << 16;
}

KV_INLINE void repeat_burst(uint8_t **rows, int h, const uint8_t *pixels, int size, int factor)
{
#pragma GCC unroll 3
    for (int part = 0; part < factor; part++) {
        uint32_t words[BURST_WORDS];
#pragma GCC unroll 8
        for (int i = 0; i < BURST_WORDS; i++)
            words[i] = repeated_word(pixels, part * BURST_WORDS + i, size, factor);
#pragma GCC unroll 3
        for (int y = 0; y < h; y++)
            rows[y] = store_burst(rows[y], words);
    }
}

#endif

KV_INLINE void repeat_bursts(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels,
                             const uint8_t *end, int size, int factor)
{
    uint8_t *rows[KV_MOST_REPEATS];
#pragma GCC unroll 3
    for (int y = 0; y < h; y++)
        rows[y] = screen + y * stride;
    for (; pixels != end; pixels += BURST_BYTES)
        repeat_burst(rows, h, pixels, size, factor);
}

/* The end of a row that is no whole number of bursts, or a buffer that is not aligned. */
KV_INLINE void repeat_singly(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels,
                             int count, int size, int factor)
{
    for (int y = 0; y < h; y++) {
        uint8_t *to = screen + y * stride;
        for (int x = 0; x < count; x++) {
#pragma GCC unroll 3
            for (int i = 0; i < factor; i++, to += size)
                memcpy(to, pixels + x * size, size);
        }
    }
}

KV_INLINE void repeat_any(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels,
                          int count, int size, int factor)
{
    int whole = can_burst((uintptr_t)screen | stride) ? count & -(BURST_BYTES / size) : 0;
    const uint8_t *end = pixels + whole * size;
    if (whole < count)
        repeat_singly(screen + whole * size * factor, stride, h, end, count - whole, size, factor);
    for (; h > 1; h -= 2, screen += 2 * stride)
        repeat_bursts(screen, stride, 2, pixels, end, size, factor);
    if (h == 1)
        repeat_bursts(screen, stride, 1, pixels, end, size, factor);
}

/* Spans are short, so the usual square case is kept free of the others' set-up. */
KV_INLINE void repeat(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels, int count,
                      int size, int factor, kv_repeat_kernel *any)
{
    bool aligned = size == sizeof(uint32_t) || can_burst((uintptr_t)screen | stride);
    if (KV_LIKELY(h == factor && (count & (BURST_BYTES / size - 1)) == 0 && aligned))
        repeat_bursts(screen, stride, factor, pixels, pixels + count * size, size, factor);
    else
        any(screen, stride, h, pixels, count);
}

KV_INLINE void copy_to_rows(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels,
                            size_t size)
{
    for (int y = 0; y < h; y++)
        memcpy(screen + y * stride, pixels, size);
}

static void repeat_2_by_1(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels,
                          int count)
{
    copy_to_rows(screen, stride, h, pixels, count * sizeof(uint16_t));
}

static void repeat_4_by_1(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels,
                          int count)
{
    copy_to_rows(screen, stride, h, pixels, count * sizeof(uint32_t));
}

#define DEFINE_REPEAT(size, factor)                                                                \
    KV_NOINLINE void repeat_any_##size##_by_##factor(uint8_t *screen, ptrdiff_t stride, int h,     \
                                                     const uint8_t *pixels, int count)             \
    {                                                                                              \
        repeat_any(screen, stride, h, pixels, count, size, factor);                                \
    }                                                                                              \
    static void repeat_##size##_by_##factor(uint8_t *screen, ptrdiff_t stride, int h,              \
                                            const uint8_t *pixels, int count)                      \
    {                                                                                              \
        repeat(screen, stride, h, pixels, count, size, factor, repeat_any_##size##_by_##factor);   \
    }

DEFINE_REPEAT(2, 2)
DEFINE_REPEAT(2, 3)
DEFINE_REPEAT(4, 2)
DEFINE_REPEAT(4, 3)
