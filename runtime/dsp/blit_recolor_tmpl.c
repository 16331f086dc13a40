/* Palette offsets, remaps and blends. A keyed sprite with one of them is drawn in place. Any other
 * paint works on scratch copies, with the rows end to end. */
#include "base/core.h"
#include "runtime/dsp/blit_ink.h"

enum { V = KV_VEC_SIZE, BAND_H = 64 };

static void add(uint8_t *out, const uint8_t *in, int count, uint8_t offset)
{
    for (int i = 0; i < count; i += V)
        kv_vec_store(out + i, kv_vec_add(kv_vec_load(in + i, V), kv_vec_splat(offset)), V);
}

static void remap(uint8_t *out, const uint8_t *in, int count, const kvga_remap *table)
{
#ifdef KV_VEC_LOOKUP
    KV_VEC_TABLE(entries);
    kv_vec_table_load(&entries, table->to);
    for (ptrdiff_t start = 0; start < count; start += V)
        kv_vec_store(out + start, kv_vec_lookup(&entries, kv_vec_load(in + start, V)), V);
#else
    for (ptrdiff_t start = 0; start < count; start += V)
#pragma GCC unroll 16
        for (int i = 0; i < V; i++)
            out[start + i] = table->to[in[start + i]];
#endif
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

/* How many pixels to test for being clear before drawing them, or 0. Inks that gather also test
 * each of their groups. Where a vector is drawn in a few instructions, no test pays. */
KV_INLINE int tested_w(kv_ink_kind ink)
{
    if (kv_ink_gathers(ink))
        return ink == KV_INK_BLEND && V >= 16 ? 2 * KV_GATHER : 0;
#ifdef KV_TIER_NEON
    return ink == KV_INK_REMAP ? V : 0;
#else
    return V < 8 ? 8 : 0;
#endif
}

KV_INLINE void ink_row(const kv_pen *pen, uint8_t *to, const uint8_t *from, int n)
{
    const int step = tested_w(pen->ink);
    if (step == 0 || n < step) {
        kv_ink_keyed(pen, to, from, n);
        return;
    }
#pragma GCC unroll 4
    for (int x = 0; x < n; x += step) {
        const uint8_t *group = from + (pen->mirror ? n - step - x : x);
        if (!kv_ink_is_clear(pen, group, step))
            kv_ink_keyed(pen, to + x, group, step);
    }
}

/* A strip n wide from column x of the target. Returns the column after it. */
KV_INLINE int ink_strip(const kv_pen *pen, uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                        ptrdiff_t from_stride, kv_size size, int x, int n)
{
    to += x;
    from += pen->mirror ? size.w - n - x : x;
#ifdef KV_VEC_LOOKUP
    if (kv_ink_pairs(pen->ink, n) && n == 4) { /* Too few to repay even a shared lookup. */
        kv_ink_bytes(pen, to, to_stride, from, from_stride, n, size.h);
        return x + n;
    }
    if (kv_ink_pairs(pen->ink, n)) {
        /* An odd row is paired with itself. */
        for (ptrdiff_t step = size.h % 2 == 0; size.h > 0; size.h -= 2, step = 1) {
            uint8_t *next_to = to + step * to_stride;
            const uint8_t *next_from = from + step * from_stride;
            kv_ink_two(pen, to, from, next_to, next_from, n);
            to = next_to + to_stride;
            from = next_from + from_stride;
        }
        return x + n;
    }
#endif
    for (;; to += to_stride, from += from_stride) {
        ink_row(pen, to, from, n);
        if (--size.h == 0)
            return x + n;
    }
}

#define PARAMETERS                                                                                 \
    uint8_t *to, ptrdiff_t to_stride, const uint8_t *from, ptrdiff_t from_stride, kv_size size,    \
        uint8_t key, const kv_paint *paint

/* Strips need no test of the width in their loops. */
KV_INLINE void ink_strips(kv_ink_kind ink, bool mirror, PARAMETERS)
{
    KV_PEN(pen);
    kv_pen_init(&pen, ink, mirror, key, paint);
    const int widest = (V > 16 && !kv_ink_gathers(ink)) || tested_w(ink) ? 32 : 16;
    /* Only a blend minds a pixel being drawn twice. The other inks can end in a strip that overlaps
     * the one before, which pays if that is a single group or test. */
    const int overlapping = ink == KV_INK_BLEND ? 0 : kv_max(kv_ink_group_w(ink), tested_w(ink));
    const int narrowest = ink == KV_INK_OFFSET ? 1 : 4; /* What is left is a speck. */
    int x = 0;
#pragma GCC unroll 6
    for (int shift = 5; shift >= 0; shift--) {
        const int n = 1 << shift;
        int least = n <= overlapping && size.w >= n ? n / 2 + 1 : n;
        while (n >= narrowest && n <= widest && size.w - x >= least) {
            x = ink_strip(&pen, to, to_stride, from, from_stride, size, kv_min(x, size.w - n), n);
            if (n < widest && n > overlapping)
                break;
        }
        if (n <= widest && x == size.w)
            return;
    }
    if (narrowest > 1)
        kv_ink_speck(ink, mirror, to + x, to_stride, from + (mirror ? 0 : x), from_stride,
                     (kv_size){ size.w - x, size.h }, key, paint);
}

/* Bands keep what one strip loads in the cache for the next. */
KV_INLINE void ink_bands(kv_ink_kernel *band, PARAMETERS)
{
    for (int y = 0; y < size.h; y += BAND_H)
        band(to + y * to_stride, to_stride, from + y * from_stride, from_stride,
             (kv_size){ size.w, kv_min(size.h - y, BAND_H) }, key, paint);
}

/* Each way has a function of its own, so that it sets up only the registers that it needs. On ARMv6
 * a key of 0, the usual one, saves up to one instruction in six. */
#define INKED(name, ink, mirror)                                                                   \
    KV_NOINLINE void name##_strips(PARAMETERS)                                                     \
    {                                                                                              \
        if (V < 8 && (ink) != KV_INK_OFFSET && key == 0)                                           \
            ink_strips(ink, mirror, to, to_stride, from, from_stride, size, 0, paint);             \
        else                                                                                       \
            ink_strips(ink, mirror, to, to_stride, from, from_stride, size, key, paint);           \
    }                                                                                              \
    KV_NOINLINE void name##_bands(PARAMETERS)                                                      \
    {                                                                                              \
        ink_bands(name##_strips, to, to_stride, from, from_stride, size, key, paint);              \
    }                                                                                              \
    static void name(PARAMETERS)                                                                   \
    {                                                                                              \
        assert(size.w > 0 && size.h > 0);                                                          \
        if ((ink) >= KV_INK_REMAP && size.w < 4)                                                   \
            kv_ink_speck(ink, mirror, to, to_stride, from, from_stride, size, key, paint);         \
        else if (size.h > BAND_H)                                                                  \
            name##_bands(to, to_stride, from, from_stride, size, key, paint);                      \
        else                                                                                       \
            name##_strips(to, to_stride, from, from_stride, size, key, paint);                     \
    }

#define DEFINE(ink) INKED(ink_##ink, KV_INK_##ink, false) INKED(mirror_##ink, KV_INK_##ink, true)
#define INSTALL(ink)                                                                               \
    kv_blit_kernels.inked[KV_INK_##ink][false] = ink_##ink;                                        \
    kv_blit_kernels.inked[KV_INK_##ink][true] = mirror_##ink;

DEFINE(OFFSET)
DEFINE(REMAP)
DEFINE(BLEND)
#if KV_VEC_SIZE < 8
DEFINE(PLAIN)
#endif

void KV_TIERED(kv_blit_recolor_init)(void)
{
    INSTALL(OFFSET)
    /* ARMv7 cannot look a vector up, and is quicker for keeping its pixels in words throughout. */
    if (V < 16 || KV_WORD_SIZE == 8) {
        INSTALL(REMAP)
        INSTALL(BLEND)
    }
#if KV_VEC_SIZE < 8
    INSTALL(PLAIN)
#else
    memset(kv_blit_kernels.inked[KV_INK_PLAIN], 0, sizeof(kv_blit_kernels.inked[KV_INK_PLAIN]));
#endif
    kv_blit_kernels.recolor = recolor;
}
