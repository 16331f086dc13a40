/* Our own options that can differ from game to game. */
#pragma once

#include "console/retro/options.h"

typedef enum keyboard_use { KEYBOARD_IF_ASKED, KEYBOARD_FOR_CORE, KEYBOARD_FOR_PADS } keyboard_use;
typedef enum rewind_use { REWIND_ON_DEMAND, REWIND_ALWAYS, REWIND_NEVER } rewind_use;

typedef struct retro_preferences {
    keyboard_use keyboard;
    rewind_use rewind;
    size_t rewind_bytes;
    int fast_frames; /* In a tick of fast-forward. */
} retro_preferences;

/* False if there is no memory. */
bool preferences_declare(option_set *options);
retro_preferences preferences_read(const option_set *options);
