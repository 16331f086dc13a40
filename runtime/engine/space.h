/* The arithmetic of places and clips that the engine's parts share. */
#pragma once

#include <kmsvga/engine.h>

#include <limits.h>

#include "runtime/draw/canvas.h"

static inline int kv_saturate(int64_t value)
{
    return kv_clamp(value, INT_MIN, INT_MAX);
}

/* All zero is a field's default. */
static inline bool kv_rect_is_set(kvga_rect rect)
{
    return (rect.x | rect.y | rect.w | rect.h) != 0;
}

/* False, with the canvas unchanged, if nothing would be left of its clip. */
static inline bool kv_canvas_narrow(kv_canvas *canvas, kvga_rect area)
{
    if (!kv_canvas_clip(canvas, &area))
        return false;
    *canvas = (kv_canvas){ canvas->pixels, canvas->stride,  area.x,
                           area.y,         area.x + area.w, area.y + area.h };
    return true;
}
