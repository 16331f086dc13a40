/* A PC's keyboard, drawn over a running game and typed on with a stick. */
#pragma once

#include "console/launcher/controls.h"
#include "console/retro/keyboard.h"
#include "console/ui/canvas.h"

/* It starts zeroed. */
typedef struct screen_keyboard {
    int row, column;
    unsigned latched; /* A bit for each modifier that goes with the next key. */
    bool caps_lock, at_top;
} screen_keyboard;

/* False once the player puts it away. */
bool screen_keyboard_steer(screen_keyboard *self, const launcher_controls *controls,
                           retro_keyboard *keyboard);

void screen_keyboard_draw(const screen_keyboard *self, const rgb_canvas *screen);
