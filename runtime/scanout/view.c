#include "runtime/scanout/view.h"

#include "base/core.h"

kv_view kv_view_of(const kvga_layout *layout, const kvga_frame *frame, int screen_w, int screen_h)
{
    return (kv_view){
        .screen_w = screen_w,
        .screen_h = screen_h,
        .frame_w = frame->w,
        .frame_h = frame->h,
        .picture = kvga_layout_place(layout, frame, screen_w, screen_h),
        .rotation = layout->rotation,
    };
}

/* From 0 to `size` - 1 across the picture's `length`, or backwards. */
static int along(int offset, int length, int size, bool backwards)
{
    int position = kv_min(kv_clamp(offset, 0, length) * size / length, size - 1);
    return backwards ? size - 1 - position : position;
}

kvga_point kv_view_locate(const kv_view *view, kvga_point place)
{
    kvga_rotation rotation = view->rotation;
    kvga_rect picture = view->picture;
    bool turned = rotation == KVGA_ROTATE_90 || rotation == KVGA_ROTATE_270;
    int across = along(place.x - picture.x, picture.w, turned ? view->frame_h : view->frame_w,
                       rotation == KVGA_ROTATE_90 || rotation == KVGA_ROTATE_180);
    int down = along(place.y - picture.y, picture.h, turned ? view->frame_w : view->frame_h,
                     rotation == KVGA_ROTATE_180 || rotation == KVGA_ROTATE_270);
    return turned ? (kvga_point){ down, across } : (kvga_point){ across, down };
}
