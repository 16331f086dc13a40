/* Enlarges by a whole factor, straight into display memory. Each step takes a burst of pixels, and
 * writes it to up to three rows. */
#pragma once

#include "runtime/dsp/color_burst.h"
#include "runtime/dsp/color_lane.h"

enum { MOST_ROWS = 3 };

#if defined(KV_TIER_NEON)

KV_INLINE void store_repeated(uint8_t *to, lane pixels, int size, int factor)
{
    uint32x4_t deep = (uint32x4_t)pixels;
    uint16x8_t shallow = (uint16x8_t)pixels;
    if (size == 4 && factor == 3)
        vst3q_u32((uint32_t *)to, ((uint32x4x3_t){ { deep, deep, deep } }));
    else if (size == 4)
        vst2q_u32((uint32_t *)to, ((uint32x4x2_t){ { deep, deep } }));
    else if (factor == 3)
        vst3q_u16((uint16_t *)to, ((uint16x8x3_t){ { shallow, shallow, shallow } }));
    else
        vst2q_u16((uint16_t *)to, ((uint16x8x2_t){ { shallow, shallow } }));
}

#elif defined(KV_HAVE_LANE)

KV_INLINE void store_repeated(uint8_t *to, lane pixels, int size, int factor)
{
#pragma GCC unroll 3
    for (int start = 0; start < factor * KV_LANE_BYTES; start += KV_LANE_BYTES) {
        uint8_t __attribute__((vector_size(KV_LANE_BYTES))) picks = { 0 };
#pragma GCC unroll 16
        for (int i = 0; i < KV_LANE_BYTES; i++)
            picks[i] = (start + i) / size / factor * size + i % size;
        store_lane(to + start, _mm_shuffle_epi8(pixels, (lane)picks));
    }
}

#endif

#ifdef KV_HAVE_LANE

/* NEON's stores take no offset, but step for nothing. GCC uses that only if it cannot add the steps
 * up. */
KV_INLINE uint8_t *step(uint8_t *to, int size)
{
    to += size;
#ifdef KV_TIER_NEON
    __asm__("" : "+r"(to));
#endif
    return to;
}

KV_INLINE void repeat_burst(uint8_t **rows, int h, const uint8_t *pixels, int size, int factor)
{
    lane first = load_lane(pixels);
    lane second = load_lane(pixels + KV_LANE_BYTES);
#pragma GCC unroll 3
    for (int y = 0; y < h; y++) {
        store_repeated(rows[y], first, size, factor);
        rows[y] = step(rows[y], factor * KV_LANE_BYTES);
        store_repeated(rows[y], second, size, factor);
        rows[y] = step(rows[y], factor * KV_LANE_BYTES);
    }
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
    uint8_t *rows[MOST_ROWS];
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

KV_INLINE void repeat(uint8_t *screen, ptrdiff_t stride, int h, const uint8_t *pixels, int count,
                      int size, int factor)
{
    int burst = BURST_BYTES / size;
    int whole = size == 4 || can_burst((uintptr_t)screen | stride) ? count & -burst : 0;
    const uint8_t *end = pixels + whole * size;
    if (KV_UNLIKELY(whole < count))
        repeat_singly(screen + whole * size * factor, stride, h, end, count - whole, size, factor);

    for (; KV_UNLIKELY(h > MOST_ROWS); h -= 2, screen += 2 * stride)
        repeat_bursts(screen, stride, 2, pixels, end, size, factor);
    if (h == MOST_ROWS)
        repeat_bursts(screen, stride, MOST_ROWS, pixels, end, size, factor);
    else if (h == 2)
        repeat_bursts(screen, stride, 2, pixels, end, size, factor);
    else
        repeat_bursts(screen, stride, 1, pixels, end, size, factor);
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
    static void repeat_##size##_by_##factor(uint8_t *screen, ptrdiff_t stride, int h,              \
                                            const uint8_t *pixels, int count)                      \
    {                                                                                              \
        repeat(screen, stride, h, pixels, count, size, factor);                                    \
    }

DEFINE_REPEAT(2, 2)
DEFINE_REPEAT(2, 3)
DEFINE_REPEAT(4, 2)
DEFINE_REPEAT(4, 3)
