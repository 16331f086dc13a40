#include <kmsvga/blit.h>

#include "runtime/draw/paint.h"

typedef struct keyed_flags {
    uint8_t key, flags;
} keyed_flags;

/* The rarer cases are out of line, and take only what fits in registers, so that the common one
 * needs no stack. */
KV_NOINLINE void run_overlapping(uint8_t *to, ptrdiff_t to_stride, const uint8_t *from,
                                 ptrdiff_t from_stride, kv_size size, keyed_flags how)
{
    kv_transfer transfer = { to, from, to_stride, from_stride, size, how.flags, how.key };
    kv_transfer_paint_overlapping(&transfer, &(kv_paint){ .flags = how.flags });
}

KV_INLINE void run(const kv_transfer *t)
{
    if (KV_UNLIKELY(kv_transfer_may_overlap(t)))
        run_overlapping(t->to, t->to_stride, t->from, t->from_stride,
                        (kv_size){ t->size.w, t->size.h }, (keyed_flags){ t->key, t->flags });
    else
        kv_transfer_run(t);
}

KV_NOINLINE void blit_clipped(const kvga_surface *target, int x, int y, const kvga_surface *source,
                              kvga_blit_flags flags)
{
    kv_canvas canvas = kv_canvas_of(target);
    kv_transfer transfer;
    if (kv_transfer_init(&transfer, &canvas, x, y, source, flags))
        run(&transfer);
}

KV_NOINLINE void blit_prepared(const kvga_surface *target, int x, int y, const kvga_surface *source,
                               kvga_blit_flags flags)
{
    kv_canvas canvas = kv_canvas_of(target);
    kv_paint paint = { .flags = flags };
    /* The target may have been this very sprite, which is then prepared no longer. */
    if (!kv_is_prepared(source, KV_INK_PLAIN) ||
        !kv_canvas_draw_prepared(&canvas, x, y, source, &paint, KV_INK_PLAIN))
        blit_clipped(target, x, y, source, flags);
}

void kvga_blit(const kvga_surface *target, int x, int y, const kvga_surface *source,
               kvga_blit_flags flags)
{
    kvga_rect area = { x, y, source->w, source->h };
    if (KV_UNLIKELY(kv_is_prepared(source, KV_INK_PLAIN)) && kv_is_keyed(flags)) {
        blit_prepared(target, x, y, source, flags);
    } else if (KV_UNLIKELY(flags > KV_BLIT_VARIANT || !kv_needs_no_clip(target, area))) {
        blit_clipped(target, x, y, source, flags);
    } else {
        kv_canvas canvas = { target->pixels, kv_stride(target) };
        kv_transfer transfer = kv_transfer_of(&canvas, area, x, y, source, flags);
        run(&transfer);
    }
}
