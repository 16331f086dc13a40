/* Scaling. Every row takes the same columns, so one shuffle serves a strip from top to bottom. */
#include <stdlib.h>

#include "base/core.h"
#include "runtime/dsp/blit_combine.h"
#include "runtime/dsp/vec_gather.h"

#if KV_VEC_SIZE >= 16

/* Draws eight columns by shuffles. False, with nothing drawn, unless two windows hold them all. */
KV_INLINE bool shuffle_strip(uint8_t *to, ptrdiff_t stride, const int *columns, int h,
                             const kv_stretch *source, int operation)
{
    enum { N = 8 };
    int last_start = source->source_w - KV_WINDOW;
    if (last_start < 0 || abs(columns[N - 1] - columns[0]) >= 2 * KV_WINDOW)
        return false;
    int left = kv_min(kv_min(columns[0], columns[N - 1]), last_start);
    int gap = kv_min(KV_WINDOW, last_start - left);
    kv_eight low_bytes = { 0 };
#pragma GCC unroll 8
    for (int i = N - 1; i >= 0; i--)
        kv_eight_put(&low_bytes, i, (uint8_t)columns[i]);
    kv_vec order = kv_vec_add(kv_vec_of_eight(low_bytes), kv_vec_splat(-left));
    kv_vec in_left = kv_vec_equal(order & kv_vec_splat(KV_WINDOW), kv_vec_splat(0));
    order = kv_vec_add(order, ~in_left & kv_vec_splat(KV_WINDOW - gap));

    const uint8_t *first = source->pixels + left, *second = first + gap;
    kv_vec key = kv_vec_splat(source->key);
    const ptrdiff_t *next = source->rows, *end = next + h;
    do {
        ptrdiff_t row = *next++;
        kv_vec v = kv_vec_pick_eight(first + row, second + row, order);
        kv_vec_store(to, kv_combine(operation, v, key, v, kv_vec_load(to, N)), N);
        to += stride;
    } while (next != end);
    return true;
}

#endif

/* A strip so narrow that its columns stay in registers. */
KV_INLINE void gather_strip(uint8_t *to, ptrdiff_t stride, int x, int n, int h,
                            const kv_stretch *source, int operation)
{
    to += x;
#if KV_VEC_SIZE >= 16
    if (n == 8 && shuffle_strip(to, stride, source->columns + x, h, source, operation))
        return;
#endif
    const uint8_t *columns[KV_GATHER];
#pragma GCC unroll 8
    for (int i = 0; i < n; i++)
        columns[i] = source->pixels + source->columns[x + i];
    kv_vec key = kv_vec_splat(source->key);
    const ptrdiff_t *next = source->rows, *end = next + h;
    do {
        ptrdiff_t row = *next++;
        kv_eight pixels = { 0 };
#pragma GCC unroll 8
        for (int i = n - 1; i >= 0; i--)
            kv_eight_put(&pixels, i, columns[i][row]);
        kv_vec v = kv_vec_of_eight(pixels);
        kv_vec_store(to, kv_combine(operation, v, key, v, kv_vec_load(to, n)), n);
        to += stride;
    } while (next != end);
}

/* Each strip is the narrowest that finishes the row, if need be by overlapping the one before. */
KV_INLINE void gather_strips(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_stretch *source,
                             int operation)
{
    for (int x = 0; x < size.w;) {
        int rest = size.w - x;
        if (KV_GATHER >= 8 && rest > 4 && size.w >= 8) {
            gather_strip(to, stride, kv_min(x, size.w - 8), KV_GATHER, size.h, source, operation);
            x += 8;
        } else if (rest > 2 && size.w >= 4) {
            gather_strip(to, stride, kv_min(x, size.w - 4), 4, size.h, source, operation);
            x += 4;
        } else if (rest > 1) {
            gather_strip(to, stride, x, 2, size.h, source, operation);
            x += 2;
        } else {
            gather_strip(to, stride, x++, 1, size.h, source, operation);
        }
    }
}

#ifdef KV_VEC_LANES

enum { SHORT_ROW = sizeof(__m512i) };

/* A short row of the source fits one register, and a permute can then take any of its pixels. */
KV_INLINE void gather_lanes(uint8_t *to, ptrdiff_t stride, kv_size size, kv_stretch source)
{
    __mmask64 row = UINT64_MAX >> (SHORT_ROW - source.source_w);
    kv_vec key = kv_vec_splat(source.key);
    for (int x = 0; x < size.w; x += KV_WINDOW) {
        kv_lanes strip = kv_lanes_first(kv_min(size.w - x, KV_WINDOW));
        kv_lanes solid = source.keyed ? 0 : strip;
        __m512i columns = _mm512_maskz_loadu_epi32((__mmask16)strip, source.columns + x);
        __m512i order = _mm512_castsi128_si512(_mm512_cvtepi32_epi8(columns));
        for (int y = 0; y < size.h; y++) {
            __m512i pixels = _mm512_maskz_loadu_epi8(row, source.pixels + source.rows[y]);
            kv_vec v = _mm512_castsi512_si256(_mm512_permutexvar_epi8(order, pixels));
            kv_vec_store_lanes(to + y * stride + x, v, solid | kv_lanes_unequal(strip, v, key),
                               KV_WINDOW);
        }
    }
}

#endif

static void gather(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_stretch *source)
{
    assert(size.w > 0 && size.h > 0);
#ifdef KV_VEC_LANES
    if (source->source_w <= SHORT_ROW) {
        gather_lanes(to, stride, size, *source);
        return;
    }
#endif
    if (source->keyed)
        gather_strips(to, stride, size, source, KVGA_BLIT_KEYED);
    else
        gather_strips(to, stride, size, source, KVGA_BLIT_COPY);
}

#if KV_VEC_SIZE >= 16

enum { GROUPS = KV_VEC_SIZE / KV_WINDOW };

/* Where each group of a strip loads from, and what it takes of that. */
typedef struct window {
    const uint8_t *pixels[GROUPS];
    kv_vec order;
} window;

/* The window at the left end of each group's columns, or the one at the right end. */
KV_INLINE window window_of(const kv_stretch *source, int x, int n, bool right)
{
    window w;
    uint8_t order[KV_VEC_SIZE];
    for (int group = 0; group < GROUPS; group++) {
        const int *columns = source->columns + x + group * KV_WINDOW % n;
        int first = columns[0], last = columns[KV_WINDOW - 1];
        int start = right ? kv_max(kv_max(first, last) + 1 - KV_WINDOW, 0)
                          : kv_min(kv_min(first, last), source->source_w - KV_WINDOW);
        w.pixels[group] = source->pixels + start;
        for (int i = 0; i < KV_WINDOW; i++)
            order[group * KV_WINDOW + i] = (uint8_t)(columns[i] - start);
    }
    w.order = kv_vec_load(order, KV_VEC_SIZE);
    return w;
}

KV_INLINE kv_vec sample(const window *w, ptrdiff_t row)
{
    return kv_vec_shuffle(kv_vec_load_groups(w->pixels[0] + row, w->pixels[GROUPS - 1] + row),
                          w->order);
}

KV_INLINE void draw_strip(uint8_t *to, ptrdiff_t stride, int x, int n, int h,
                          const kv_stretch *source, int operation, bool shrinks)
{
    window left = window_of(source, x, n, false), right = window_of(source, x, n, shrinks);
    kv_vec in_left = kv_vec_equal(left.order & kv_vec_splat(KV_WINDOW - 1), left.order);
    kv_vec key = kv_vec_splat(source->key);
    const ptrdiff_t *rows = source->rows;
    for (int y = 0; y < h; y++) {
        uint8_t *out = to + y * stride + x;
        kv_vec v = sample(&left, rows[y]);
        if (shrinks)
            v = kv_vec_select(in_left, v, sample(&right, rows[y]));
        kv_vec_store(out, kv_combine(operation, v, key, v, kv_vec_load(out, n)), n);
    }
}

/* The last strip may overlap the one before, which is harmless for these operations. */
KV_INLINE void draw_strips(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_stretch *source,
                           int operation, bool shrinks)
{
    int x = 0;
    for (; x + KV_VEC_SIZE <= size.w; x += KV_VEC_SIZE)
        draw_strip(to, stride, x, KV_VEC_SIZE, size.h, source, operation, shrinks);
    for (; x < size.w; x += KV_WINDOW)
        draw_strip(to, stride, kv_min(x, size.w - KV_WINDOW), KV_WINDOW, size.h, source, operation,
                   shrinks);
}

static void stretch(uint8_t *to, ptrdiff_t stride, kv_size size, const kv_stretch *source)
{
    assert(size.w >= KV_WINDOW && size.h > 0 && source->source_w >= KV_WINDOW);
    if (source->keyed && source->shrinks)
        draw_strips(to, stride, size, source, KVGA_BLIT_KEYED, true);
    else if (source->keyed)
        draw_strips(to, stride, size, source, KVGA_BLIT_KEYED, false);
    else if (source->shrinks)
        draw_strips(to, stride, size, source, KVGA_BLIT_COPY, true);
    else
        draw_strips(to, stride, size, source, KVGA_BLIT_COPY, false);
}

#endif

void KV_TIERED(kv_blit_stretch_init)(void)
{
    kv_blit_kernels.gather = gather;
#if KV_VEC_SIZE >= 16
    kv_blit_kernels.stretch = stretch;
#else
    kv_blit_kernels.stretch = NULL;
#endif
}
