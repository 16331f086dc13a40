/* The colour kernels in plain C. */
#pragma once

#include <string.h>

#include "runtime/dsp/color_burst.h"

static inline void scalar_load_table(kv_color_table *restrict table,
                                     const kvga_rgb *restrict colors)
{
#ifdef KV_TIER_PORTABLE /* It reads no other part. */
#pragma GCC unroll 8
    for (int i = 0; i < KVGA_COLORS; i++)
        table->colors[i] = colors[i] & KV_RGB_MASK;
#else
    for (int i = 0; i < KVGA_COLORS; i++)
        kv_color_table_set(table, i, colors[i]);
#endif
}

static inline void scalar_load_rgb565_table(kv_color_table *restrict table,
                                            const kvga_rgb *restrict colors)
{
    for (int i = 0; i < KVGA_COLORS; i++)
        kv_color_table_set(table, i, kv_rgb565_of(colors[i]));
}

/* Writes a burst of pixels, and returns its end. */
typedef uint8_t *expand_burst_function(uint8_t *out, const uint8_t *indices,
                                       const uint32_t *colors);

KV_INLINE void expand_by_bursts(uint8_t *out, const uint8_t *indices, int count, int size,
                                const uint32_t *colors, expand_burst_function *expand_burst)
{
    const int burst = BURST_BYTES / size;
    if (size == sizeof(uint32_t) || can_burst((uintptr_t)out)) {
        const uint8_t *last = indices + (count & -burst);
        if (count & burst) {
            out = expand_burst(out, indices, colors);
            indices += burst;
        }
        for (; indices != last; indices += 2 * burst) {
            out = expand_burst(out, indices, colors);
            out = expand_burst(out, indices + burst, colors);
        }
        count &= burst - 1;
    }
    for (; KV_UNLIKELY(count > 0); count--, indices++, out += size) {
        if (size == sizeof(uint32_t))
            *(uint32_t *)out = colors[*indices];
        else
            *(uint16_t *)out = colors[*indices];
    }
}

/* Loading all before storing any keeps an in-order core busy, and lets the stores pair up. */
KV_INLINE uint8_t *scalar_expand_burst(uint8_t *out, const uint8_t *indices, const uint32_t *colors)
{
    uint32_t words[BURST_WORDS];
#pragma GCC unroll 8
    for (int i = 0; i < BURST_WORDS; i++)
        words[i] = colors[indices[i]];
    return store_burst(out, words);
}

KV_INLINE uint8_t *scalar_expand_rgb565_burst(uint8_t *out, const uint8_t *indices,
                                              const uint32_t *colors)
{
    uint32_t words[BURST_WORDS];
#pragma GCC unroll 8
    for (int i = 0; i < BURST_WORDS; i++)
        words[i] = colors[indices[2 * i]] | colors[indices[2 * i + 1]] << 16;
    return store_burst(out, words);
}

static inline void scalar_expand_indexed(void *out, const void *pixels, int count,
                                         const kv_color_table *table)
{
    expand_by_bursts(out, pixels, count, sizeof(uint32_t), table->colors, scalar_expand_burst);
}

static inline void scalar_expand_to_rgb565(void *out, const void *pixels, int count,
                                           const kv_color_table *table)
{
    expand_by_bursts(out, pixels, count, sizeof(uint16_t), table->colors,
                     scalar_expand_rgb565_burst);
}

static inline void scalar_expand_xrgb8888(void *out, const void *pixels, int count,
                                          const kv_color_table *table)
{
    (void)table;
    const uint8_t *from = pixels;
    uint8_t *to = out;
    int whole = can_burst((uintptr_t)from) ? count & -BURST_WORDS : 0;
    const uint8_t *last = from + whole * sizeof(uint32_t);
    for (; from != last; from += BURST_BYTES, to += BURST_BYTES)
        mask_burst(to, from);
    for (int i = 0; i < count - whole; i++)
        ((uint32_t *)to)[i] = ((const uint32_t *)from)[i] & KV_RGB_MASK;
}

KV_INLINE void scalar_expand_words(uint32_t *out, const uint16_t *words, int count, int green_bits)
{
    const kv_word_table *table = green_bits == 6 ? &kv_rgb565_table : &kv_xrgb1555_table;
    const uint32_t *low = table->low, *high = table->high;
#pragma GCC unroll 8
    for (int i = 0; i < count; i++)
        out[i] = low[words[i] & 0xff] | high[words[i] >> 8];
}

static inline void scalar_expand_rgb565(void *out, const void *pixels, int count,
                                        const kv_color_table *table)
{
    (void)table;
    scalar_expand_words(out, pixels, count, 6);
}

static inline void scalar_expand_xrgb1555(void *out, const void *pixels, int count,
                                          const kv_color_table *table)
{
    (void)table;
    scalar_expand_words(out, pixels, count, 5);
}

/* Red and blue are far enough apart to share a multiplication. */
KV_INLINE uint32_t mix_colors(uint32_t first, uint32_t second, kv_tap tap)
{
    const uint32_t red_blue = 0xff00ff;
    const uint32_t green = 0x00ff00;
    const uint32_t halves = 0x010101 * (KV_WEIGHT_ONE / 2);
    uint32_t outer =
        (first & red_blue) * tap.first + (second & red_blue) * tap.second + (halves & red_blue);
    uint32_t inner = (first & green) * tap.first + (second & green) * tap.second + (halves & green);
    return (outer >> KV_WEIGHT_BITS & red_blue) | (inner >> KV_WEIGHT_BITS & green);
}

static inline void scalar_mix_rows(uint32_t *out, const uint32_t *first, const uint32_t *second,
                                   kv_tap tap, int count)
{
    assert(tap.first + tap.second <= KV_WEIGHT_ONE);
    if (tap.second == 0) { /* A scanline. */
#pragma GCC unroll 4
        for (int i = 0; i < count; i++)
            out[i] = mix_colors(first[i], 0, tap);
        return;
    }
    for (int i = 0; i < count; i++)
        out[i] = mix_colors(first[i], second[i], tap);
}

static inline void scalar_mix_pixels(uint32_t *out, const uint32_t *colors, const kv_tap *taps,
                                     const kv_gather *neighbours)
{
    for (int i = 0, count = neighbours->count; i < count; i++) {
        const uint32_t *pair = colors + taps[i].index;
        out[i] = taps[i].first == KV_WEIGHT_ONE ? pair[0] : mix_colors(pair[0], pair[1], taps[i]);
    }
}

static inline void scalar_pack_rgb565(void *out, const uint32_t *colors, int count)
{
    uint16_t *words = out;
    for (int i = 0; i < count; i++)
        words[i] = kv_rgb565_of(colors[i]);
}

static inline void scalar_pack_rgb888(void *restrict out, const uint32_t *colors, int count)
{
    uint8_t *bytes = out;
    for (int i = 0; i < kv_whole_blocks(count); i++, bytes += 3) {
        uint32_t color = colors[i];
        bytes[0] = (uint8_t)color;
        bytes[1] = (uint8_t)(color >> 8);
        bytes[2] = (uint8_t)(color >> 16);
    }
}

static inline void scalar_pack_indexed(void *restrict out, const uint32_t *colors, int count)
{
    uint8_t *indices = out;
    for (int i = 0; i < kv_whole_blocks(count); i++)
        indices[i] = (uint8_t)colors[i];
}

KV_INLINE void scalar_gather_sized(uint8_t *restrict out, const uint8_t *pixels,
                                   const kv_gather *plan, size_t size)
{
    const uint16_t *sources = plan->sources;
    for (const uint16_t *end = sources + plan->count; sources < end;) {
#pragma GCC unroll 16
        for (int i = 0; i < KV_COLOR_BLOCK; i++)
            memcpy(out + i * size, pixels + sources[i] * size, size);
        sources += KV_COLOR_BLOCK;
        out += KV_COLOR_BLOCK * size;
    }
}

static inline void scalar_gather(uint8_t *screen, uint8_t *copy, const uint8_t *pixels,
                                 const kv_gather *plan)
{
    if (plan->pixel_bytes == 4)
        scalar_gather_sized(copy, pixels, plan, 4);
    else if (plan->pixel_bytes == 3)
        scalar_gather_sized(copy, pixels, plan, 3);
    else if (plan->pixel_bytes == 2)
        scalar_gather_sized(copy, pixels, plan, 2);
    else
        scalar_gather_sized(copy, pixels, plan, 1);
    if (screen)
        memcpy(screen, copy, (size_t)plan->count * plan->pixel_bytes);
}
