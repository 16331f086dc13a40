/* What the pads and keys mean to a core, and to us. */
#pragma once

#include <kmsvga/input.h>

typedef enum hotkey {
    HOTKEY_NONE,
    HOTKEY_SAVE_STATE,
    HOTKEY_LOAD_STATE,
    HOTKEY_UNDO_SAVE,
    HOTKEY_UNDO_LOAD,
} hotkey;

/* Zeroed, nothing is pressed. */
typedef struct retro_controls {
    uint16_t buttons[KVGA_PLAYERS]; /* A bit for each RETRO_DEVICE_ID_JOYPAD_ number. */
    uint8_t withheld;               /* Player 1's KVGA_EXTRA_ buttons that made a hotkey. */
    bool chords_off;                /* On a cabinet, Select is the coin button. */
} retro_controls;

/* Takes a tick's input. */
hotkey controls_update(retro_controls *controls, const kvga_input *input);

/* Answers retro_input_state_t. */
int16_t controls_state(const retro_controls *controls, unsigned port, unsigned device, unsigned id);
