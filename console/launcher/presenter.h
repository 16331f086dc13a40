/* The launcher's canvas, and getting it to the display no more often than need be. */
#pragma once

#include <kmsvga/app.h>

#include "console/ui/canvas.h"
#include "console/ui/screen_shape.h"
#include "os/clock.h"

enum { MENU_TICK_NS = KV_NS_PER_SECOND / 60 };

/* It starts zeroed. */
typedef struct launcher_presenter {
    rgb_canvas canvas;
    screen_shape shape;
    uint32_t revision; /* Of the canvas. */
    int still_ticks;
    uint64_t wipes;
    bool had_focus;
} launcher_presenter;

/* The shape that fills the app's screen. */
screen_shape presenter_whole_screen(const kvga_app *app);

/* `is_new` tells whether the canvas has lost its picture. */
bool presenter_reshape(launcher_presenter *self, screen_shape shape, bool *is_new,
                       kvga_error *error);

kvga_frame presenter_frame(const launcher_presenter *self);

/* Ends a tick, as kvga_app_present does. While nothing has changed, most ticks are rests. */
bool presenter_show(launcher_presenter *self, kvga_app *app, bool has_changed);

void presenter_finish(launcher_presenter *self);
