/* Palette offsets, remaps and blends. A keyed sprite with one of them is drawn in place. Any other
 * paint works on scratch copies, with the rows end to end. */
#include "base/core.h"
#include "runtime/dsp/blit_ink.h"

enum { V = KV_VEC_SIZE };

static void add(uint8_t *out, const uint8_t *in, int count, uint8_t offset)
{
    for (int i = 0; i < count; i += V)
        kv_vec_store(out + i, kv_vec_add(kv_vec_load(in + i, V), kv_vec_splat(offset)), V);
}

static void remap(uint8_t *out, const uint8_t *in, int count, const kvga_remap *table)
{
    for (ptrdiff_t start = 0; start < count; start += V) {
#ifdef KV_VEC_LOOKUP
        kv_vec_store(out + start, kv_vec_lookup(table->to, kv_vec_load(in + start, V)), V);
#else
#pragma GCC unroll 16
        for (int i = 0; i < V; i++)
            out[start + i] = table->to[in[start + i]];
#endif
    }
}

KV_NOINLINE void blend(uint8_t *out, const uint8_t *in, const uint8_t *under, int count,
                       const kvga_blend *table)
{
#if KV_VEC_SIZE >= 16
    /* A pass of its own, which compilers turn into an interleaving of two vectors. */
    uint16_t index[KV_STAGE_SIZE];
    for (ptrdiff_t start = 0; start < count; start += V)
        for (int i = 0; i < V; i++)
            index[start + i] = in[start + i] * KVGA_COLORS + under[start + i];

    const uint8_t *entries = (const uint8_t *)table;
    for (ptrdiff_t start = 0; start < count; start += V)
#pragma GCC unroll 32
        for (int i = 0; i < V; i++)
            out[start + i] = entries[index[start + i]];
#else
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; i++)
        out[i] = table->source[in[i]].to[under[i]];
#endif
}

KV_INLINE void merge(int operation, uint8_t *to, const uint8_t *from, const uint8_t *colors,
                     int count, kv_vec key)
{
    for (int i = 0; i < count; i += V) {
        kv_vec source = kv_vec_load(from + i, V), color = kv_vec_load(colors + i, V);
        kv_vec_store(to + i, kv_combine(operation, source, key, color, kv_vec_load(to + i, V)), V);
    }
}

static void recolor(uint8_t *to, const uint8_t *from, int count, const kv_paint *paint, uint8_t key)
{
    assert(count > 0 && count <= KV_STAGE_SIZE);
    _Alignas(KV_STAGE_ALIGN) uint8_t changed[KV_STAGE_SIZE];
    const uint8_t *colors = from;
    if (paint->offset) {
        add(changed, colors, count, paint->offset);
        colors = changed;
    }
    if (paint->remap) {
        remap(changed, colors, count, paint->remap);
        colors = changed;
    }
    if (paint->blend) {
        blend(changed, colors, to, count, paint->blend);
        colors = changed;
    }

    int operation = paint->flags & KV_BLIT_OPERATION;
    if (operation == KVGA_BLIT_KEYED) /* The usual one has a loop of its own. */
        merge(KVGA_BLIT_KEYED, to, from, colors, count, kv_vec_splat(key));
    else
        merge(operation, to, from, colors, count, kv_vec_splat(key));
}

/* A strip n wide from column x of the target. Returns the column after it. */
KV_INLINE int ink_strip(kv_pen pen, uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                        ptrdiff_t from_stride, kv_size size, int x, int n)
{
    to += x;
    from += pen.mirror ? size.w - n - x : x;
    for (;; to += to_stride, from += from_stride) {
        kv_ink_keyed(pen, to, from, n);
        if (--size.h == 0)
            return x + n;
    }
}

/* Strips need no test of the width in their loops. Bands keep what one loads cached for the next.
 */
KV_INLINE void ink_in_place(kv_pen pen, uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                            ptrdiff_t from_stride, kv_size size)
{
    enum { BAND_H = 64 };
    const int widest = kv_ink_group_w(pen.ink);
    for (;; to += BAND_H * to_stride, from += BAND_H * from_stride) {
        kv_size band = { size.w, kv_min(size.h, BAND_H) };
        int x = 0;
        while (size.w - x >= widest)
            x = ink_strip(pen, to, to_stride, from, from_stride, band, x, widest);
#pragma GCC unroll 5
        for (int shift = 4; shift >= 0; shift--) {
            int n = 1 << shift;
            /* Only a blend minds a pixel being drawn twice, so the others can end in one strip. */
            if (pen.ink != KV_INK_BLEND && n < widest && size.w - x > n && size.w >= 2 * n)
                x = ink_strip(pen, to, to_stride, from, from_stride, band, size.w - 2 * n, 2 * n);
            else if (n < widest && size.w - x >= n)
                x = ink_strip(pen, to, to_stride, from, from_stride, band, x, n);
        }
        size.h -= band.h;
        if (size.h == 0)
            return;
    }
}

#define INKED(name, ink, mirror)                                                                   \
    static void name(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride, \
                     kv_size size, uint8_t key, const kv_paint *paint)                             \
    {                                                                                              \
        assert(size.w > 0 && size.h > 0);                                                          \
        ink_in_place(kv_pen_of(ink, mirror, key, paint), to, to_stride, from, from_stride, size);  \
    }

#define DEFINE(ink) INKED(ink_##ink, KV_INK_##ink, false) INKED(mirror_##ink, KV_INK_##ink, true)
#define INSTALL(ink)                                                                               \
    kv_blit_kernels.inked[KV_INK_##ink][false] = ink_##ink;                                        \
    kv_blit_kernels.inked[KV_INK_##ink][true] = mirror_##ink;
#define EACH_INK(X) X(OFFSET) X(REMAP) X(BLEND)

EACH_INK(DEFINE)

void KV_TIERED(kv_blit_recolor_init)(void)
{
    EACH_INK(INSTALL)
    kv_blit_kernels.recolor = recolor;
}
