/* A surface's defaults, resolved. */
#pragma once

#include <kmsvga/surface.h>

#include "base/core.h"

/* Empty, yet not the zero that asks for a default, even after a program has moved it a little. */
#define KV_NO_RECT ((kvga_rect){ INT16_MIN, INT16_MIN, 0, 0 })

static inline ptrdiff_t kv_stride(const kvga_surface *surface)
{
    return surface->stride ? surface->stride : surface->w;
}

/* kvga_surface_row for reading, which leaves a prepared sprite prepared. */
static inline const uint8_t *kv_row(const kvga_surface *surface, int y)
{
    return surface->pixels + y * kv_stride(surface);
}

static inline bool kv_has_clip(const kvga_surface *surface)
{
    if (sizeof(uintptr_t) < sizeof(uint64_t))
        return (surface->clip.x | surface->clip.y | surface->clip.w | surface->clip.h) != 0;
    uint64_t halves[2];
    memcpy(halves, &surface->clip, sizeof(halves));
    return (halves[0] | halves[1]) != 0;
}

/* The pixels that drawing may change. It can be empty. */
static inline kvga_rect kv_drawable(const kvga_surface *surface)
{
    kvga_rect whole = { 0, 0, surface->w, surface->h };
    return kv_has_clip(surface) ? kvga_rect_intersect(whole, surface->clip) : whole;
}
