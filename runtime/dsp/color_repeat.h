/* Enlarges by a whole factor, straight into display memory. Each step takes a burst of pixels, and
 * writes it to up to three rows. */
#pragma once

#include "runtime/dsp/color_burst.h"
#include "runtime/dsp/color_lane.h"

#if defined(KV_TIER_NEON) && defined(__aarch64__)

/* An interleaving store takes neighbouring registers. With the intrinsics, GCC fills them again for
 * every row. */
#define STORE_TWICE(instruction, first, second, bytes)                                             \
    __asm__ volatile(instruction " {" first "}, [%0], " bytes "\n\t" instruction " {" second       \
                                 "}, [%0], " bytes                                                 \
                     : "+r"(to)                                                                    \
                     : "w"(a), "w"(b), "w"(c), "w"(d), "w"(e), "w"(f)                              \
                     : "memory")

/* Returns the end of what it wrote. */
KV_INLINE uint8_t *store_repeated(uint8_t *to, lane first, lane second, int size, int factor)
{
    register lane a __asm__("v0") = first, b __asm__("v1") = first, c __asm__("v2") = first;
    register lane d __asm__("v3") = second, e __asm__("v4") = second, f __asm__("v5") = second;
    if (size == 4 && factor == 3)
        STORE_TWICE("st3", "v0.4s-v2.4s", "v3.4s-v5.4s", "#48");
    else if (size == 4)
        STORE_TWICE("st2", "v0.4s-v1.4s", "v3.4s-v4.4s", "#32");
    else if (factor == 3)
        STORE_TWICE("st3", "v0.8h-v2.8h", "v3.8h-v5.8h", "#48");
    else
        STORE_TWICE("st2", "v0.8h-v1.8h", "v3.8h-v4.8h", "#32");
    return to;
}

#elif defined(KV_HAVE_LANE)

#ifdef KV_TIER_NEON

KV_INLINE void store_lane_repeated(uint8_t *to, lane pixels, int size, int factor)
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

#else

KV_INLINE void store_lane_repeated(uint8_t *to, lane pixels, int size, int factor)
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

KV_INLINE uint8_t *store_repeated(uint8_t *to, lane first, lane second, int size, int factor)
{
    store_lane_repeated(to, first, size, factor);
    store_lane_repeated(to + factor * KV_LANE_BYTES, second, size, factor);
    return to + factor * BURST_BYTES;
}

#endif

#if defined(KV_TIER_NEON) && defined(__arm__)

/* The usual case. One instruction stores all 96 bytes of a row, where VST3 stores 24. */
KV_INLINE void triple_bursts(uint8_t *screen, ptrdiff_t stride, const uint8_t *pixels,
                             const uint8_t *end)
{
    uint8_t *second = screen + stride, *third = second + stride;
    while (pixels != end) {
        __asm__ volatile("vld1.32 {d17}, [%3]!\n\tvld1.32 {d20}, [%3]!\n\t"
                         "vld1.32 {d23}, [%3]!\n\tvld1.32 {d26}, [%3]!\n\t"
                         "vdup.32 d16, d17[0]\n\tvdup.32 d18, d17[1]\n\t"
                         "vdup.32 d19, d20[0]\n\tvdup.32 d21, d20[1]\n\t"
                         "vdup.32 d22, d23[0]\n\tvdup.32 d24, d23[1]\n\t"
                         "vdup.32 d25, d26[0]\n\tvdup.32 d27, d26[1]\n\t"
                         "vstmia %0!, {d16-d27}\n\t"
                         "vstmia %1!, {d16-d27}\n\t"
                         "vstmia %2!, {d16-d27}"
                         : "+&r"(screen), "+&r"(second), "+&r"(third), "+&r"(pixels)
                         :
                         : "q8", "q9", "q10", "q11", "q12", "q13", "memory");
    }
}

#endif

#ifdef KV_HAVE_LANE

KV_INLINE void repeat_burst(uint8_t **rows, int h, const uint8_t *pixels, int size, int factor)
{
    lane first = load_lane(pixels);
    lane second = load_lane(pixels + KV_LANE_BYTES);
#pragma GCC unroll 3
    for (int y = 0; y < h; y++)
        rows[y] = store_repeated(rows[y], first, second, size, factor);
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
#if defined(KV_TIER_NEON) && defined(__arm__)
    if (size == 4 && factor == 3 && h == 3) {
        triple_bursts(screen, stride, pixels, end);
        return;
    }
#endif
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
