#include "runtime/draw/paint.h"

#include <stdlib.h>

static uintptr_t lowest_address(const uint8_t *first_row, ptrdiff_t stride, kv_size size)
{
    return (uintptr_t)(stride < 0 ? first_row + (size.h - 1) * stride : first_row);
}

bool kv_memory_overlaps(const uint8_t *a, ptrdiff_t a_stride, kv_size a_size, const uint8_t *b,
                        ptrdiff_t b_stride, kv_size b_size)
{
    uintptr_t a_start = lowest_address(a, a_stride, a_size), a_pitch = labs(a_stride);
    uintptr_t b_start = lowest_address(b, b_stride, b_size), b_pitch = labs(b_stride);
    if (a_start >= b_start + (b_size.h - 1) * b_pitch + b_size.w ||
        b_start >= a_start + (a_size.h - 1) * a_pitch + a_size.w)
        return false;
    if (a_pitch != b_pitch || a_pitch == 0)
        return true;

    /* They may lie side by side on one page. */
    uintptr_t b_column = (b_start % a_pitch + a_pitch - a_start % a_pitch) % a_pitch;
    return b_column < (uintptr_t)a_size.w || b_column + b_size.w > a_pitch;
}

/* Draws a transfer that fits in scratch memory, reading all of the source before any is drawn. */
KV_INLINE void paint_staged(const kv_transfer *t, const kv_paint *paint)
{
    _Alignas(KV_STAGE_ALIGN) uint8_t source[KV_STAGE_SIZE], under[KV_STAGE_SIZE];
    kv_blit_kernel *const *blit = kv_blit_kernels.blit;
    int w = t->size.w, count = w * t->size.h;

    /* The kernel runs on to the end of a vector, and should find no undefined bytes there. */
    int last_vector = (count - 1) & -KV_STAGE_ALIGN;
    memset(source + last_vector, 0, KV_STAGE_ALIGN);
    memset(under + last_vector, 0, KV_STAGE_ALIGN);

    blit[t->flags & KVGA_BLIT_MIRROR_X](source, w, t->from, t->from_stride, t->size, 0);
    if (!kv_paint_recolors(paint)) {
        blit[t->flags & KV_BLIT_OPERATION](t->to, t->to_stride, source, w, t->size, t->key);
        return;
    }
    blit[KVGA_BLIT_COPY](under, w, t->to, t->to_stride, t->size, 0);
    kv_blit_kernels.recolor(under, source, count, paint, t->key);
    blit[KVGA_BLIT_COPY](t->to, t->to_stride, under, w, t->size, 0);
}

static bool fits_stage(kv_size size)
{
    return (int64_t)size.w * size.h <= KV_STAGE_SIZE;
}

/* Works through scratch memory from the top row down, and along very wide rows either way. */
static void paint_in_bands(const kv_transfer *t, const kv_paint *paint, bool leftwards)
{
    kv_size most = t->size, band;
    if (!fits_stage(most)) {
        most.w = kv_min(most.w, KV_STAGE_SIZE);
        most.h = KV_STAGE_SIZE / most.w;
    }
    for (int y = 0; y < t->size.h; y += band.h) {
        band.h = kv_min(most.h, t->size.h - y);
        for (int done = 0; done < t->size.w; done += band.w) {
            band.w = kv_min(most.w, t->size.w - done);
            kv_transfer part =
                kv_transfer_part(t, leftwards ? t->size.w - done - band.w : done, y, band);
            paint_staged(&part, paint);
        }
    }
}

/* KV_INKS for a paint that is none of them. */
KV_INLINE kv_ink_kind ink_of(const kv_paint *paint)
{
    if (!kv_is_keyed(paint->flags))
        return KV_INKS;
    if (paint->blend)
        return paint->offset || paint->remap ? KV_INKS : KV_INK_BLEND;
    if (paint->remap)
        return paint->offset ? KV_INKS : KV_INK_REMAP;
    return paint->offset ? KV_INK_OFFSET : KV_INK_PLAIN;
}

KV_INLINE void paint_apart(const kv_transfer *t, const kv_paint *paint, kv_ink_kind ink)
{
    bool mirror = t->flags & KVGA_BLIT_MIRROR_X;
    if (ink != KV_INK_PLAIN && ink != KV_INKS)
        kv_blit_kernels.inked[ink][mirror](t->to, t->to_stride, t->from, t->from_stride,
                                           (kv_size){ t->size.w, t->size.h }, t->key, paint);
    else if (kv_paint_recolors(paint))
        paint_in_bands(t, paint, false);
    else
        kv_transfer_run(t);
}

void kv_transfer_paint(const kv_transfer *transfer, const kv_paint *paint)
{
    paint_apart(transfer, paint, ink_of(paint));
}

/* A scroll. As in memmove, starting at the end that it moves toward reads every pixel before it is
 * drawn on. */
static void paint_shifted(kv_transfer t, const kv_paint *paint)
{
    ptrdiff_t shift = t.to - t.from;
    if ((shift > 0) == (t.to_stride > 0)) {
        t = kv_transfer_part(&t, 0, t.size.h - 1, t.size);
        t.to_stride = t.from_stride = -t.to_stride;
    }
    /* Kernels go from left to right, so they would smear a row that moves right along itself. */
    bool smears = shift > 0 && shift < t.size.w;
    /* Those that skip the key go in strips, and so keep to no such order. */
    bool in_strips = kv_is_keyed(t.flags) && kv_blit_kernels.inked[KV_INK_PLAIN][false];
    if (kv_paint_recolors(paint) || in_strips || (smears && t.flags != KVGA_BLIT_COPY)) {
        paint_in_bands(&t, paint, smears);
    } else if (!smears) {
        kv_transfer_run(&t);
    } else {
        for (int y = 0; y < t.size.h; y++)
            memmove(t.to + y * t.to_stride, t.from + y * t.from_stride, t.size.w);
    }
}

static void paint_from_copy(kv_transfer t, const kv_paint *paint)
{
    uint8_t *copy = malloc((size_t)t.size.w * t.size.h);
    if (!copy)
        return;
    kv_blit_kernels.blit[KVGA_BLIT_COPY](copy, t.size.w, t.from, t.from_stride, t.size, 0);
    t.from = copy;
    t.from_stride = t.size.w;
    kv_transfer_paint(&t, paint);
    free(copy);
}

void kv_transfer_paint_overlapping(const kv_transfer *transfer, const kv_paint *paint)
{
    kv_transfer t = *transfer;
    if (!kv_memory_overlaps(t.to, t.to_stride, t.size, t.from, t.from_stride, t.size))
        kv_transfer_paint(&t, paint);
    else if (t.to_stride == t.from_stride && !(t.flags & KVGA_BLIT_MIRROR_X))
        paint_shifted(t, paint);
    else if (fits_stage(t.size))
        paint_in_bands(&t, paint, false);
    else
        paint_from_copy(t, paint);
}

KV_INLINE void paint_source(const kv_canvas *canvas, int x, int y, const kvga_surface *source,
                            const kv_paint *paint)
{
    kv_ink_kind ink = ink_of(paint);
    if (kv_is_prepared(source, ink) && kv_canvas_draw_prepared(canvas, x, y, source, paint, ink))
        return;
    kv_transfer t;
    if (!kv_transfer_init(&t, canvas, x, y, source, paint->flags))
        return;
    if (kv_transfer_may_overlap(&t))
        kv_transfer_paint_overlapping(&t, paint);
    else
        paint_apart(&t, paint, ink);
}

void kv_canvas_paint(const kv_canvas *canvas, int x, int y, const kvga_surface *source,
                     const kv_paint *paint)
{
    paint_source(canvas, x, y, source, paint);
}

KV_NOINLINE void paint_any(const kvga_surface *target, int x, int y, const kvga_surface *source,
                           const kv_paint *paint)
{
    kv_canvas canvas = kv_canvas_of(target);
    paint_source(&canvas, x, y, source, paint);
}

/* Most sprites need no clip, which would take longer to work out than a spark's pixels do. */
KV_INLINE void paint_surface(const kvga_surface *target, int x, int y, const kvga_surface *source,
                             const kv_paint *paint, kv_ink_kind ink)
{
    kvga_rect area = { x, y, source->w, source->h };
    if (paint->flags == KVGA_BLIT_KEYED && !kv_is_prepared(source, ink) && ink_of(paint) == ink &&
        kv_needs_no_clip(target, area)) {
        kv_canvas whole = { target->pixels, kv_stride(target) };
        kv_transfer t = kv_transfer_of(&whole, area, x, y, source, KVGA_BLIT_KEYED);
        if (!kv_transfer_may_overlap(&t)) {
            kv_blit_kernels.inked[ink][false](t.to, t.to_stride, t.from, t.from_stride,
                                              (kv_size){ area.w, area.h }, t.key, paint);
            return;
        }
    }
    paint_any(target, x, y, source, paint);
}

void kvga_blit_remapped(const kvga_surface *target, int x, int y, const kvga_surface *source,
                        kvga_blit_flags flags, const kvga_remap *remap)
{
    paint_surface(target, x, y, source, &(kv_paint){ flags, .remap = remap }, KV_INK_REMAP);
}

void kvga_blit_blended(const kvga_surface *target, int x, int y, const kvga_surface *source,
                       kvga_blit_flags flags, const kvga_blend *blend)
{
    paint_surface(target, x, y, source, &(kv_paint){ flags, .blend = blend }, KV_INK_BLEND);
}
