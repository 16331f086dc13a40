#include "console/ui/screen_shape.h"

#include "console/ui/canvas.h"

enum { LONGEST_SIDE = 1152, FEWEST_FINE_LINES = 400 };

static int nearest_even(double length)
{
    return (int)(length / 2 + 0.5) * 2;
}

screen_shape screen_shape_of(const kv_display_status *display, const kvga_layout *layout)
{
    int w = display->w ? display->w : SCREEN_W, h = display->w ? display->h : SCREEN_H;
    kvga_layout all = *layout;
    all.fit = KVGA_FIT_STRETCH;
    kvga_rect room = kvga_layout_place(&all, &(kvga_frame){ .w = w, .h = h }, w, h);

    kvga_fixed glass = layout->screen_aspect ? layout->screen_aspect : display->aspect;
    double aspect = (double)room.w / room.h;
    if (glass)
        aspect *= (double)glass / KVGA_FIXED_ONE * h / w;
    if (layout->rotation == KVGA_ROTATE_90 || layout->rotation == KVGA_ROTATE_270)
        aspect = 1 / aspect;

    bool is_upright = aspect < 1;
    double length = is_upright ? 1 / aspect : aspect;
    if (length * SCREEN_H > LONGEST_SIDE)
        length = (double)LONGEST_SIDE / SCREEN_H;
    int longer = kv_max(nearest_even(SCREEN_H * length), SCREEN_W);
    int shorter = kv_max(nearest_even(SCREEN_W / length), SCREEN_H);
    return (screen_shape){
        .w = is_upright ? shorter : longer,
        .h = is_upright ? longer : shorter,
        .aspect = (kvga_fixed)((is_upright ? 1 / length : length) * KVGA_FIXED_ONE + 0.5),
        .is_coarse = kv_min(w, h) < FEWEST_FINE_LINES,
    };
}
