/* Each tick's input, with the pads mapped to keys and the mouse, as events for the program. */
#pragma once

#include <kmsvga/app.h>

#include "app/config/config.h"
#include "sdl/host/settings.h"
#include "sdl/link.h"

typedef struct sdl_controls {
    sdl_settings settings;
    int dead_zone; /* In an axis's units. */
    bool is_replay;
    uint8_t scancodes[KEY_CNT];
    kvga_input before;
    bool on_keyboard[KEY_CNT];
    bool has_played[KVGA_PLAYERS]; /* With no pad, as in a replay that names none. */

    kvga_point pointer;
    kvga_point remainder; /* Of a stick's push, in parts of a pixel. */
    int pushed_ticks;
    bool has_pointed; /* Until then there may be no mouse, and no cursor shows. */
    int w, h;         /* Of the picture, at the last tick. */

    /* What the program has been told. It catches up even after its events have overflowed. */
    struct {
        bool keys[KEY_CNT]; /* The mouse's buttons too. */
        kvga_point pointer;
        kvga_pad pads[KVGA_PLAYERS];
    } told;
} sdl_controls;

/* It takes over the configuration's [pad keys], which the app would press a second time. */
void sdl_controls_init(sdl_controls *self, const sdl_settings *settings, kv_config *config);

/* For a program that has heard nothing yet. */
void sdl_controls_begin(sdl_controls *self, sdl_link *link);

/* For these two, the caller holds the link's lock. The size is the picture's, or 0. */
void sdl_controls_obey(sdl_controls *self, sdl_link *link, kvga_app *app);
void sdl_controls_tell(sdl_controls *self, sdl_link *link, kvga_app *app, int w, int h);
