/* The way back from a place on a screen to a pixel of the frame that it shows. */
#pragma once

#include <kmsvga/scaler.h>

/* Zeroed, nothing is shown. */
typedef struct kv_view {
    int screen_w, screen_h;
    int frame_w, frame_h;
    kvga_rect picture; /* On the screen. */
    kvga_rotation rotation;
} kv_view;

kv_view kv_view_of(const kvga_layout *layout, const kvga_frame *frame, int screen_w, int screen_h);

/* The nearest pixel, for a place outside the picture. The picture must not be empty. */
kvga_point kv_view_locate(const kv_view *view, kvga_point place);
