/* The keys and chords that are meant for us, and not for the game. */
#pragma once

#include "console/retro/controls.h"

typedef enum hotkey {
    HOTKEY_NONE,
    HOTKEY_MENU,
    HOTKEY_PAUSE,
    HOTKEY_LEAVE,
    HOTKEY_VOLUME_UP,
    HOTKEY_VOLUME_DOWN,
    HOTKEY_MUTE,
    /* The rest change the course of the game. */
    HOTKEY_SAVE_STATE,
    HOTKEY_LOAD_STATE,
    HOTKEY_UNDO_SAVE,
    HOTKEY_UNDO_LOAD,
    HOTKEY_REWIND,
    HOTKEY_FAST_FORWARD,
} hotkey;

/* Zeroed, nothing is pressed. */
typedef struct retro_hotkeys {
    bool chords_off; /* For visitors: no chord for a state, no rewind and no fast-forward. */

    hotkey held; /* HOTKEY_REWIND or HOTKEY_FAST_FORWARD, for as long as it is down. */
    pad_bits withheld[KVGA_PLAYERS]; /* Kept from the game until they are let go. */
    int leave_ticks;
} retro_hotkeys;

/* Takes a tick's input, and returns what was pressed in it. While `typing`, the keys are the
 * core's. */
hotkey hotkeys_read(retro_hotkeys *self, const kvga_input *input, bool typing);

/* Keeps whatever is down now from the game. */
void hotkeys_withhold_all(retro_hotkeys *self);
