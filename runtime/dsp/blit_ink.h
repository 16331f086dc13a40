/* What each ink does to a few pixels of a row, for kernel templates. Their number, n, is a constant
 * power of two. `from` is the leftmost of them, mirrored or not. */
#pragma once

#include "runtime/dsp/blit_combine.h"
#include "runtime/dsp/vec_gather.h"

/* The first two are constants once everything is inlined. */
typedef struct kv_pen {
    kv_ink_kind ink;
    bool mirror;
    uint8_t key;
    kv_vec keys, offsets;
    const uint8_t *table;
#ifdef KV_VEC_LOOKUP
    kv_vec_table remap;
#endif
} kv_pen;

/* Declares a pen for kv_pen_init. */
#ifdef KV_VEC_LOOKUP
#define KV_PEN(name)                                                                               \
    KV_VEC_TABLE(name##_remap);                                                                    \
    kv_pen name = { .remap = name##_remap }
#else
#define KV_PEN(name) kv_pen name
#endif

/* The plain ink needs no paint. */
KV_INLINE void kv_pen_init(kv_pen *pen, kv_ink_kind ink, bool mirror, uint8_t key,
                           const kv_paint *paint)
{
    pen->ink = ink;
    pen->mirror = mirror;
    pen->key = key;
    pen->keys = kv_vec_splat(key);
    if (ink == KV_INK_OFFSET)
        pen->offsets = kv_vec_splat(paint->offset);
    else if (ink == KV_INK_REMAP)
        pen->table = paint->remap->to;
    else if (ink == KV_INK_BLEND)
        pen->table = (const uint8_t *)paint->blend;
#ifdef KV_VEC_LOOKUP
    if (ink == KV_INK_REMAP)
        kv_vec_table_load(&pen->remap, pen->table);
#endif
}

KV_INLINE bool kv_ink_gathers(kv_ink_kind ink)
{
#ifdef KV_VEC_LOOKUP
    return ink == KV_INK_BLEND;
#else
    return ink == KV_INK_BLEND || ink == KV_INK_REMAP;
#endif
}

/* The most pixels that an ink takes at once. */
KV_INLINE int kv_ink_group_w(kv_ink_kind ink)
{
    return kv_ink_gathers(ink) ? KV_GATHER : KV_VEC_SIZE;
}

/* Not for an offset. */
KV_INLINE uint8_t kv_ink_color(const kv_pen *pen, uint8_t source, uint8_t under)
{
    if (pen->ink == KV_INK_PLAIN)
        return source;
    return pen->table[pen->ink == KV_INK_BLEND ? (size_t)source * KVGA_COLORS + under : source];
}

/* Where a blend's table has the colours of KV_GATHER pixels. */
KV_INLINE void kv_blend_indices(uint16_t *indices, kv_vec source, kv_vec under)
{
#if KV_VEC_SIZE >= 16
    kv_vec_store((uint8_t *)indices, kv_vec_zip(under, source), KV_GATHER * sizeof(*indices));
#else
    kv_vec source_low = kv_vec_low_bytes(source), under_low = kv_vec_low_bytes(under);
    kv_vec even = source_low << 8 | under_low;
    kv_vec odd = (source ^ source_low) | (under ^ under_low) >> 8;
#pragma GCC unroll 8
    for (int i = 0; i < KV_GATHER; i++) {
        int byte = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : KV_GATHER - 1 - i;
        indices[i] = (uint16_t)((byte % 2 ? odd : even) >> byte / 2 * 16);
    }
#endif
}

/* The colours of up to KV_GATHER pixels. `source` is what kv_ink_load gives for `from`. */
KV_INLINE kv_eight kv_ink_gather(const kv_pen *pen, const uint8_t *to, const uint8_t *from,
                                 kv_vec source, int n)
{
    const bool by_indices = pen->ink == KV_INK_BLEND && n >= (KV_WORD_SIZE == 8 ? 4 : KV_GATHER);
    uint16_t indices[KV_GATHER];
    if (by_indices)
        kv_blend_indices(indices, source, kv_vec_load(to, n));
    kv_eight colors = { 0 };
#pragma GCC unroll 8
    for (int i = n - 1; i >= 0; i--) {
        if (by_indices)
            kv_eight_put(&colors, i, pen->table[indices[i]]);
        else
            kv_eight_put(&colors, i, kv_ink_color(pen, from[pen->mirror ? n - 1 - i : i], to[i]));
    }
    return colors;
}

KV_INLINE kv_vec kv_ink_load(const kv_pen *pen, const uint8_t *from, int n)
{
    kv_vec source = kv_vec_load(from, n);
    return pen->mirror ? kv_vec_reverse(source, n) : source;
}

/* For an ink that does not gather. */
KV_INLINE kv_vec kv_ink_colors(const kv_pen *pen, kv_vec source)
{
#ifdef KV_VEC_LOOKUP
    if (pen->ink == KV_INK_REMAP)
        return kv_vec_lookup(&pen->remap, source);
#endif
    return pen->ink == KV_INK_OFFSET ? kv_vec_add(source, pen->offsets) : source;
}

KV_INLINE bool kv_ink_is_clear(const kv_pen *pen, const uint8_t *from, int n)
{
    const int step = n < KV_WORD_SIZE ? n : KV_WORD_SIZE;
    uintptr_t all_keys = UINTPTR_MAX / UINT8_MAX * pen->key, keys = 0, differences = 0;
    bool clear = true;
    memcpy(&keys, &all_keys, step);
#pragma GCC unroll 4
    for (int x = 0; x < n; x += step) {
        uintptr_t pixels = 0;
        memcpy(&pixels, from + x, step);
        clear &= pixels == keys;
        differences |= pixels ^ keys;
    }
    /* They agree. Compilers chain the comparisons well on AArch64, and badly on 32-bit ARM. */
    return KV_WORD_SIZE == 8 ? clear : differences == 0;
}

/* Stores the colours of a group's pixels that are not the key. */
KV_INLINE void kv_ink_store(const kv_pen *pen, uint8_t *to, kv_vec source, kv_vec colors, int n)
{
#ifdef KV_VEC_LANES
    if (n >= 16) {
        kv_vec_store_lanes(to, colors, kv_lanes_unequal(kv_lanes_first(n), source, pen->keys), n);
        return;
    }
#endif
    kv_vec_store(to, kv_vec_keyed(source, pen->keys, colors, kv_vec_load(to, n)), n);
}

/* For an ink that gathers, and at most KV_GATHER pixels. */
KV_INLINE void kv_ink_group(const kv_pen *pen, uint8_t *to, const uint8_t *from, int n)
{
    if (kv_ink_is_clear(pen, from, n))
        return;
    if (n == 1) {
        *to = kv_ink_color(pen, *from, *to);
        return;
    }
    kv_vec source = kv_ink_load(pen, from, n);
    kv_ink_store(pen, to, source, kv_vec_of_eight(kv_ink_gather(pen, to, from, source, n)), n);
}

/* Draws those that are not the key. They make at most four groups. */
KV_INLINE void kv_ink_keyed(const kv_pen *pen, uint8_t *to, const uint8_t *from, int n)
{
    const int most = kv_ink_group_w(pen->ink), step = n < most ? n : most;
    if (kv_ink_gathers(pen->ink)) {
#pragma GCC unroll 4
        for (int x = 0; x < n; x += step)
            kv_ink_group(pen, to + x, from + (pen->mirror ? n - step - x : x), step);
        return;
    }
    /* Before any store, so that they share the loads of a test for being clear. */
    kv_vec sources[4];
#pragma GCC unroll 4
    for (int x = 0; x < n; x += step)
        sources[x / step] = kv_ink_load(pen, from + (pen->mirror ? n - step - x : x), step);
#pragma GCC unroll 4
    for (int x = 0; x < n; x += step)
        kv_ink_store(pen, to + x, sources[x / step], kv_ink_colors(pen, sources[x / step]), step);
}

#ifdef KV_VEC_LOOKUP

/* Whether pieces so narrow should go two at a time, as a lookup takes as long for half a vector.
 * AVX-512 needs only three instructions for one. */
KV_INLINE bool kv_ink_pairs(kv_ink_kind ink, int n)
{
#ifdef KV_VEC_LANES
    const int widest = 0;
#else
    const int widest = KV_VEC_SIZE / 2;
#endif
    return ink == KV_INK_REMAP && n <= widest;
}

/* kv_ink_keyed for two such pieces, which may overlap. */
KV_INLINE void kv_ink_two(const kv_pen *pen, uint8_t *to_a, const uint8_t *from_a, uint8_t *to_b,
                          const uint8_t *from_b, int n)
{
    kv_vec a = kv_ink_load(pen, from_a, n), b = kv_ink_load(pen, from_b, n);
    kv_vec colors = kv_ink_colors(pen, kv_vec_join(a, b));
    kv_ink_store(pen, to_a, a, colors, n);
    kv_ink_store(pen, to_b, b, kv_vec_upper(colors), n);
}

#endif

/* Draws them all. */
KV_INLINE void kv_ink_solid(const kv_pen *pen, uint8_t *to, const uint8_t *from, int n)
{
    const int most = kv_ink_group_w(pen->ink), step = n < most ? n : most;
#pragma GCC unroll 4
    for (int x = 0; x < n; x += step) {
        const uint8_t *group = from + (pen->mirror ? n - step - x : x);
        kv_vec source = kv_ink_load(pen, group, step);
        if (kv_ink_gathers(pen->ink))
            kv_eight_store(to + x, kv_ink_gather(pen, to + x, group, source, step), step);
        else
            kv_vec_store(to + x, kv_ink_colors(pen, source), step);
    }
}

/* Draws h rows of up to 4 pixels, a pixel at a time. */
KV_INLINE void kv_ink_bytes(const kv_pen *pen, uint8_t *to, ptrdiff_t to_stride,
                            const uint8_t *from, ptrdiff_t from_stride, int n, int h)
{
    for (;; to += to_stride, from += from_stride) {
#pragma GCC unroll 4
        for (int x = 0; x < n; x++) {
            uint8_t source = from[pen->mirror ? n - 1 - x : x];
            if (source != pen->key)
                to[x] = kv_ink_color(pen, source, to[x]);
        }
        if (--h == 0)
            return;
    }
}

/* Draws a whole sprite of up to 3 pixels across, which would not repay setting out. */
KV_INLINE void kv_ink_speck(kv_ink_kind ink, bool mirror, uint8_t *to, ptrdiff_t to_stride,
                            const uint8_t *from, ptrdiff_t from_stride, kv_size size, uint8_t key,
                            const kv_paint *paint)
{
    KV_PEN(pen);
    kv_pen_init(&pen, ink, mirror, key, paint);
    if (size.w == 3)
        kv_ink_bytes(&pen, to, to_stride, from, from_stride, 3, size.h);
    else if (size.w == 2)
        kv_ink_bytes(&pen, to, to_stride, from, from_stride, 2, size.h);
    else
        kv_ink_bytes(&pen, to, to_stride, from, from_stride, 1, size.h);
}
