/* The canvas that fills a screen, whatever its shape and whichever way up it stands. */
#pragma once

#include "backends/display.h"

typedef struct screen_shape {
    int w, h;          /* At least 640x480, or 480x640 if it stands upright. */
    kvga_fixed aspect; /* For the frame. */
    bool is_coarse;    /* The screen has too few lines for the small lettering. */
} screen_shape;

screen_shape screen_shape_of(const kv_display_status *display, const kvga_layout *layout);
