/* The colour kernels in vectors. A vector is one or more lanes of KV_LANE_BYTES, and the header
 * for each instruction set supplies:
 *
 *   load_lanes(bytes, starts)         Lane i comes from bytes + starts[i].
 *   shuffle_lanes(bytes, picks)       Each byte is the one of its own lane that `picks` names.
 *   splat_word(word)                  Every four bytes are the word.
 *   mix_vectors(first, second, taps)  Mixes each pair of colours by the weights of its own tap.
 *   pack_rgb565_block(out, colors)    Packs KV_COLOR_BLOCK colours.
 *   widen_block(out, words, green_bits)  Expands KV_COLOR_BLOCK pixels of 16 bits.
 *   install_own_kernels()             Fills the slots that only it can improve. */
#pragma once

#ifdef KV_TIER_NEON
#include "runtime/dsp/color_neon.h"
#else
#include "runtime/dsp/color_x86.h"
#endif

enum {
    VEC_COLORS = KV_VEC_SIZE / sizeof(uint32_t),
    VEC_LANES = KV_VEC_SIZE / KV_LANE_BYTES,
    BLOCK_BYTES = KV_ROW_SLACK,
    BLOCK_VECS = BLOCK_BYTES / KV_VEC_SIZE,
};

KV_INLINE kv_vec load(const void *from)
{
    return kv_vec_load(from, KV_VEC_SIZE);
}

KV_INLINE void store(void *to, kv_vec v)
{
    kv_vec_store(to, v, KV_VEC_SIZE);
}

/* A block's stores stay together, since display memory gathers writes a cache line at a time. */
KV_INLINE void store_block(uint8_t *to, const kv_vec *block)
{
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_VECS; i++)
        store(to + i * KV_VEC_SIZE, block[i]);
}

static void expand_xrgb8888(void *out, const void *pixels, int count, const kv_color_table *table)
{
    const uint32_t *from = pixels;
    uint32_t *to = out;
    const uint32_t *last = from + (count & -KV_COLOR_BLOCK);
    for (; from != last; from += KV_COLOR_BLOCK, to += KV_COLOR_BLOCK) {
        kv_vec block[BLOCK_VECS];
#pragma GCC unroll 4
        for (int i = 0; i < BLOCK_VECS; i++)
            block[i] = load(from + i * VEC_COLORS) & splat_word(KV_RGB_MASK);
        store_block((uint8_t *)to, block);
    }
    scalar_expand_xrgb8888(to, from, count & (KV_COLOR_BLOCK - 1), table);
}

/* The last block overlaps the one before it. */
KV_INLINE void expand_words(uint32_t *out, const uint16_t *words, int count, int green_bits)
{
    ptrdiff_t last = count - KV_COLOR_BLOCK;
    if (last < 0) {
        scalar_expand_words(out, words, count, green_bits);
        return;
    }
#pragma GCC unroll 2
    for (ptrdiff_t i = 0; i < last; i += KV_COLOR_BLOCK)
        widen_block(out + i, words + i, green_bits);
    widen_block(out + last, words + last, green_bits);
}

static void expand_rgb565(void *out, const void *pixels, int count, const kv_color_table *table)
{
    (void)table;
    expand_words(out, pixels, count, 6);
}

static void expand_xrgb1555(void *out, const void *pixels, int count, const kv_color_table *table)
{
    (void)table;
    expand_words(out, pixels, count, 5);
}

static void mix_rows(uint32_t *out, const uint32_t *first, const uint32_t *second, kv_tap tap,
                     int count)
{
    assert(tap.first + tap.second <= KV_WEIGHT_ONE);
    uint32_t tap_bits;
    memcpy(&tap_bits, &tap, sizeof(tap));
    kv_vec taps = splat_word(tap_bits);
    for (ptrdiff_t i = 0; i < count; i += VEC_COLORS)
        store(out + i, mix_vectors(load(first + i), load(second + i), taps));
}

/* For a row that is reduced, whose sources are too far apart to shuffle. */
static void mix_scattered_pixels(uint32_t *out, const uint32_t *colors, const kv_tap *taps,
                                 int count)
{
    typedef uint32_t color_vec __attribute__((vector_size(KV_VEC_SIZE)));
    for (ptrdiff_t i = 0; i < count; i += VEC_COLORS) {
        color_vec first = { 0 };
        color_vec second = { 0 };
#pragma GCC unroll 8
        for (int j = 0; j < VEC_COLORS; j++) {
            first[j] = colors[taps[i + j].index];
            second[j] = colors[taps[i + j].index + 1];
        }
        store(out + i, mix_vectors((kv_vec)first, (kv_vec)second, load(taps + i)));
    }
}

static void mix_pixels(uint32_t *out, const uint32_t *colors, const kv_tap *taps,
                       const kv_gather *neighbours)
{
    if (!neighbours->has_lanes) {
        mix_scattered_pixels(out, colors, taps, neighbours->count);
        return;
    }
    const uint32_t *starts = neighbours->starts;
    const uint8_t *picks = neighbours->picks;
    for (ptrdiff_t i = 0, count = neighbours->count; i < count;
         i += VEC_COLORS, starts += VEC_LANES) {
        kv_vec order = load(picks + i * sizeof(uint32_t));
        kv_vec first = shuffle_lanes(load_lanes((const uint8_t *)colors, starts), order);
        kv_vec second = shuffle_lanes(load_lanes((const uint8_t *)(colors + 1), starts), order);
        store(out + i, mix_vectors(first, second, load(taps + i)));
    }
}

KV_INLINE void gather_block(kv_vec *block, const uint8_t *pixels, const uint32_t *starts,
                            const uint8_t *picks)
{
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_VECS; i++)
        block[i] = shuffle_lanes(load_lanes(pixels, starts + i * VEC_LANES),
                                 load(picks + i * KV_VEC_SIZE));
}

static void gather(uint8_t *screen, uint8_t *copy, const uint8_t *pixels, const kv_gather *plan)
{
    assert(plan->has_lanes);
    const uint32_t *starts = plan->starts;
    const uint8_t *picks = plan->picks;
    kv_vec block[BLOCK_VECS];
    size_t size = (size_t)plan->count * plan->pixel_bytes;
    for (; screen && size >= BLOCK_BYTES; size -= BLOCK_BYTES) {
        gather_block(block, pixels, starts, picks);
        store_block(screen, block);
        store_block(copy, block);
        starts += BLOCK_BYTES / KV_LANE_BYTES;
        picks += BLOCK_BYTES;
        screen += BLOCK_BYTES;
        copy += BLOCK_BYTES;
    }
    for (size_t at = 0; at < size; at += BLOCK_BYTES) {
        gather_block(block, pixels, starts + at / KV_LANE_BYTES, picks + at);
        store_block(copy + at, block);
    }
    if (screen && size > 0)
        memcpy(screen, copy, size);
}

static void pack_rgb565(void *out, const uint32_t *colors, int count)
{
    for (ptrdiff_t i = 0; i < count; i += KV_COLOR_BLOCK)
        pack_rgb565_block((uint16_t *)out + i, colors + i);
}
