/* kvga_blit_scaled. A sprite that is shrunk or narrow has so few pixels that the 64-bit geometry of
 * affine.h would take longer than they do, so it has a way of its own to the same result. */
#include "runtime/draw/affine.h"

enum {
    POINT = 16,
    /* Centres lie on multiples of 1 / (2 * size), and n steps are too long by under n / 2^POINT. */
    MOST_SMALL = 128,
    MOST_SOURCE = INT16_MAX,
    LISTED = 4, /* Rows and columns at a time. */
};

/* The source column or row under the first pixel that shows, and its change with each. */
typedef struct steps {
    uint32_t at, step; /* They wrap. */
} steps;

KV_INLINE steps steps_of(int source_size, int size, int skipped, bool mirror)
{
    uint32_t end = source_size << POINT, step = kv_divide_words(end + size - 1, size);
    uint32_t at = (step + 1) / 2 + skipped * step;
    return mirror ? (steps){ end - 1 - at, -step } : (steps){ at, step };
}

KV_INLINE bool is_small(const kvga_surface *source, kvga_rect area)
{
    return ((source->w - 1U) | (source->h - 1U)) < MOST_SOURCE &&
           ((area.w - 1U) | (area.h - 1U)) < MOST_SMALL &&
           (area.w < KV_WINDOW || (area.w <= source->w && area.h <= source->h));
}

/* Draws the part of the area that is `shown`. False, with nothing drawn, if source and target may
 * overlap. */
KV_INLINE bool draw_small(const kv_canvas *canvas, kvga_rect area, kvga_rect shown,
                          const kvga_surface *source, kvga_blit_flags flags)
{
    uint8_t *to = kv_canvas_at(canvas, shown.x, shown.y);
    ptrdiff_t stride = kv_stride(source);
    kv_transfer whole = { to, source->pixels, canvas->stride, stride, { source->w, source->h } };
    if (kv_transfer_may_overlap(&whole))
        return false;

    int columns[MOST_SMALL];
    ptrdiff_t rows[MOST_SMALL];
    steps across = steps_of(source->w, area.w, shown.x - area.x, flags & KVGA_BLIT_MIRROR_X);
    steps down = steps_of(source->h, area.h, shown.y - area.y, flags & KVGA_BLIT_MIRROR_Y);
    /* One loop is quicker than two, and what it lists past the end of either is not used. */
    for (ptrdiff_t i = 0, count = kv_max(shown.w, shown.h); i < count; i += LISTED) {
#pragma GCC unroll 4
        for (int n = 0; n < LISTED; n++, across.at += across.step, down.at += down.step) {
            columns[i + n] = (int)(across.at >> POINT);
            rows[i + n] = (ptrdiff_t)((down.at >> POINT) * (size_t)stride);
        }
    }

    kv_stretch stretch = { source->pixels,     columns,    rows, source->w, source->w > area.w,
                           kv_is_keyed(flags), source->key };
    kv_size size = { shown.w, shown.h };
    if (kv_can_shuffle(size.w, source->w, source->w, area.w))
        kv_blit_kernels.stretch(to, canvas->stride, size, &stretch);
    else
        kv_blit_kernels.gather(to, canvas->stride, size, &stretch);
    return true;
}

KV_NOINLINE void draw_any(const kvga_surface *target, kvga_rect area, const kvga_surface *source,
                          kvga_blit_flags flags)
{
    kv_canvas canvas = kv_canvas_of(target);
    kvga_rect shown = area;
    if (!kv_canvas_clip(&canvas, &shown))
        return;
    if ((flags & KV_BLIT_OPERATION) <= KVGA_BLIT_KEYED && is_small(source, area) &&
        draw_small(&canvas, area, shown, source, flags))
        return;
    kv_affine affine = kv_affine_scaled(source, area, flags);
    kv_affine_draw(&canvas, &affine, &(kv_paint){ .flags = flags });
}

void kvga_blit_scaled(const kvga_surface *target, kvga_rect area, const kvga_surface *source,
                      kvga_blit_flags flags)
{
    if (flags == KVGA_BLIT_KEYED && is_small(source, area) && kv_needs_no_clip(target, area)) {
        kv_canvas whole = { target->pixels, kv_stride(target) };
        if (draw_small(&whole, area, area, source, KVGA_BLIT_KEYED))
            return;
    }
    draw_any(target, area, source, flags);
}
