/* Where a frame lands on a screen. A "shape" is a width over a height, both in screen pixels. */
#include "runtime/scanout/layout.h"

#include "base/core.h"

static kvga_rect inside_margins(const kvga_layout *layout, int w, int h)
{
    int left = kv_clamp(layout->margins.left, 0, w - 1);
    int top = kv_clamp(layout->margins.top, 0, h - 1);
    int right = kv_clamp(layout->margins.right, 0, w - 1 - left);
    int bottom = kv_clamp(layout->margins.bottom, 0, h - 1 - top);
    return (kvga_rect){ left, top, w - left - right, h - top - bottom };
}

static double wanted_shape(const kvga_layout *layout, const kvga_frame *frame, int w, int h)
{
    double shape = 4.0 / 3.0;
    if (layout->fit == KVGA_FIT_SQUARE)
        shape = (double)frame->w / frame->h;
    else if (frame->aspect > 0)
        shape = (double)frame->aspect / KVGA_FIXED_ONE;

    if (kv_is_sideways(layout->rotation))
        shape = 1 / shape;
    if (layout->screen_aspect > 0)
        shape *= (double)w / h * KVGA_FIXED_ONE / layout->screen_aspect;
    return shape;
}

static int nearest_length(double length, int limit)
{
    return length >= limit ? limit : kv_max(1, (int)(((int64_t)(2 * length) + 1) / 2));
}

static kv_size fit_shape(double shape, kv_size room)
{
    return (kv_size){ nearest_length(room.h * shape, room.w),
                      nearest_length(room.w / shape, room.h) };
}

/* The multiple of `unit`, up to `limit`, that is out from `length` by the smallest ratio. */
static int nearest_multiple(double length, int unit, int limit)
{
    int most = limit / unit;
    double ideal = length / unit;
    if (ideal >= most)
        return most * unit;
    int below = (int)ideal;
    return (ideal * ideal < below * (below + 1.0) ? below : below + 1) * unit;
}

/* The axis that runs out of room first gets the largest factor, and the other follows it. */
static kv_size fit_whole_factors(double shape, kv_size frame, kv_size room)
{
    if (frame.w > room.w || frame.h > room.h)
        return fit_shape(shape, room);
    if (fit_shape(shape, room).h == room.h) {
        int h = room.h / frame.h * frame.h;
        return (kv_size){ nearest_multiple(h * shape, frame.w, room.w), h };
    }
    int w = room.w / frame.w * frame.w;
    return (kv_size){ w, nearest_multiple(w / shape, frame.h, room.h) };
}

kvga_rect kvga_layout_place(const kvga_layout *layout, const kvga_frame *frame, int w, int h)
{
    if (w <= 0 || h <= 0 || frame->w <= 0 || frame->h <= 0)
        return (kvga_rect){ 0 };

    kvga_rect area = inside_margins(layout, w, h);
    if (layout->fit == KVGA_FIT_STRETCH)
        return area;

    kv_size room = { area.w, area.h };
    double shape = wanted_shape(layout, frame, w, h);
    kv_size size = layout->fit == KVGA_FIT_INTEGER
                       ? fit_whole_factors(shape, kv_turned_size(frame, layout->rotation), room)
                       : fit_shape(shape, room);
    return (kvga_rect){ area.x + (room.w - size.w) / 2, area.y + (room.h - size.h) / 2, size.w,
                        size.h };
}
