/* A target with its stride and clip resolved, for drawing many things on it. */
#pragma once

#include <string.h>

#include "runtime/draw/prepared.h"
#include "runtime/dsp/blit.h"
#include "runtime/surface.h"

typedef struct kv_canvas {
    uint8_t *pixels;
    ptrdiff_t stride;
    int left, top, right, bottom; /* The last two are just outside. It may enclose nothing. */
} kv_canvas;

KV_INLINE kv_canvas kv_canvas_of(const kvga_surface *target)
{
    if (KV_UNLIKELY(target->prepared)) /* Its notes are about to be out of date. */
        *target->prepared = 0;
    kv_canvas canvas = { target->pixels, kv_stride(target), 0, 0, target->w, target->h };
    if (kv_has_clip(target)) {
        kvga_rect clip = target->clip;
        canvas.left = kv_max(clip.x, 0);
        canvas.top = kv_max(clip.y, 0);
        canvas.right = (int)kv_max64(kv_min64((int64_t)clip.x + clip.w, target->w), 0);
        canvas.bottom = (int)kv_max64(kv_min64((int64_t)clip.y + clip.h, target->h), 0);
    }
    return canvas;
}

/* Whether a span is not empty, and lies from 0 to `end`. */
KV_INLINE bool kv_span_fits(int start, int size, int end)
{
    /* As unsigned numbers, negative ones are too large. */
    if (sizeof(uintptr_t) == sizeof(int64_t))
        return (int64_t)(unsigned)start + ((unsigned)size - 1) < end;
    return KV_LIKELY(size > 0) && KV_LIKELY(size <= end) &&
           (unsigned)start <= (unsigned)(end - size);
}

/* Whether the target is unprepared and has no clip, and the area is wholly on it and not empty. */
KV_INLINE bool kv_needs_no_clip(const kvga_surface *target, kvga_rect area)
{
    return KV_LIKELY(!kv_has_clip(target)) && KV_LIKELY(!target->prepared) &&
           KV_LIKELY(kv_span_fits(area.x, area.w, target->w)) &&
           KV_LIKELY(kv_span_fits(area.y, area.h, target->h));
}

KV_INLINE uint8_t *kv_canvas_at(const kv_canvas *canvas, int x, int y)
{
    return canvas->pixels + y * canvas->stride + x;
}

/* Narrows a span to what lies from `first` up to `end`. False if nothing does. */
KV_INLINE bool kv_span_clip(int *start, int *size, int first, int end)
{
    int shown = kv_max(*start, first);
    unsigned skipped = (unsigned)shown - (unsigned)*start;
    if (*size <= 0 || shown >= end || skipped >= (unsigned)*size)
        return false;
    *size = kv_min(*size - (int)skipped, end - shown);
    *start = shown;
    return true;
}

/* Narrows the area to the clip. False, with the area unchanged, if nothing is left. */
KV_INLINE bool kv_canvas_clip(const kv_canvas *canvas, kvga_rect *area)
{
    kvga_rect shown = *area;
    if (!kv_span_clip(&shown.x, &shown.w, canvas->left, canvas->right) ||
        !kv_span_clip(&shown.y, &shown.h, canvas->top, canvas->bottom))
        return false;
    *area = shown;
    return true;
}

KV_INLINE void kv_canvas_fill(const kv_canvas *canvas, kvga_rect area, uint8_t color)
{
    if (kv_canvas_clip(canvas, &area))
        kv_blit_kernels.fill(kv_canvas_at(canvas, area.x, area.y), canvas->stride,
                             (kv_size){ area.w, area.h }, color);
}

/* A blit after clipping: a kernel's arguments, and the flags that choose the kernel. */
typedef struct kv_transfer {
    uint8_t *to;
    const uint8_t *from;
    ptrdiff_t to_stride, from_stride;
    kv_size size;
    kvga_blit_flags flags;
    uint8_t key;
} kv_transfer;

/* For the part of a source at (x, y) that lies on `area` of the canvas. */
KV_INLINE kv_transfer kv_transfer_of(const kv_canvas *canvas, kvga_rect area, int x, int y,
                                     const kvga_surface *source, kvga_blit_flags flags)
{
    int column = area.x - x, row = area.y - y;
    if (flags & KVGA_BLIT_MIRROR_X)
        column = source->w - area.w - column;
    kv_transfer transfer = {
        .to = kv_canvas_at(canvas, area.x, area.y),
        .from = source->pixels + column,
        .to_stride = canvas->stride,
        .from_stride = kv_stride(source),
        .size = { area.w, area.h },
        .flags = flags & KV_BLIT_VARIANT,
        .key = source->key,
    };
    if (flags & KVGA_BLIT_MIRROR_Y) {
        transfer.from += (source->h - 1) * transfer.from_stride;
        transfer.from_stride = -transfer.from_stride;
    }
    transfer.from += row * transfer.from_stride;
    return transfer;
}

/* False if none of the source shows. */
KV_INLINE bool kv_transfer_init(kv_transfer *transfer, const kv_canvas *canvas, int x, int y,
                                const kvga_surface *source, kvga_blit_flags flags)
{
    kvga_rect area = { x, y, source->w, source->h };
    if (!kv_canvas_clip(canvas, &area))
        return false;
    *transfer = kv_transfer_of(canvas, area, x, y, source, flags);
    return true;
}

/* A quick test of whether source and target share memory, which errs toward true. */
KV_INLINE bool kv_transfer_may_overlap(const kv_transfer *t)
{
    if ((t->to_stride | t->from_stride) < 0)
        return true;
    size_t reach = (size_t)t->size.h * (t->to_stride + t->from_stride);
    return (uintptr_t)t->to - (uintptr_t)t->from + reach < 2 * reach;
}

KV_INLINE void kv_transfer_run(const kv_transfer *t)
{
    /* Copied whole, the size would go through memory, where the wide load stalls. */
    kv_size size = { t->size.w, t->size.h };
    kv_blit_kernels.blit[t->flags](t->to, t->to_stride, t->from, t->from_stride, size, t->key);
}

/* Draws a keyed paint of this ink from the source's notes, which kv_is_prepared has vouched for.
 * False, with nothing drawn, if they are not of this view and key or would not be quicker here. */
bool kv_canvas_draw_prepared(const kv_canvas *canvas, int x, int y, const kvga_surface *source,
                             const kv_paint *paint, kv_ink_kind ink);

/* kvga_blit for a source that does not overlap the canvas. */
KV_INLINE void kv_canvas_blit(const kv_canvas *canvas, int x, int y, const kvga_surface *source,
                              kvga_blit_flags flags)
{
    if (KV_UNLIKELY(kv_is_prepared(source, KV_INK_PLAIN)) && kv_is_keyed(flags) &&
        kv_canvas_draw_prepared(canvas, x, y, source, &(kv_paint){ .flags = flags }, KV_INK_PLAIN))
        return;
    kv_transfer transfer;
    if (kv_transfer_init(&transfer, canvas, x, y, source, flags))
        kv_transfer_run(&transfer);
}
