/* The players' pads, as a core reads them. */
#pragma once

#include <kmsvga/input.h>

#include "console/retro/options.h"

enum { JOYPAD_BUTTONS = 16, MAPPED_BUTTONS = 12 };

/* A pad's KVGA_PAD_ bits, with its KVGA_EXTRA_ bits above them. */
typedef uint16_t pad_bits;
#define EXTRA_BITS(extra) ((extra) << 8)

static inline pad_bits pad_held(const kvga_pad *pad)
{
    return pad->held | EXTRA_BITS(pad->extra.held);
}

typedef struct retro_pad {
    uint16_t buttons; /* A bit for each RETRO_DEVICE_ID_JOYPAD_ number. */
    int16_t pressures[JOYPAD_BUTTONS];
    kvga_stick sticks[2];
} retro_pad;

/* Zeroed, nothing is pressed. */
typedef struct retro_controls {
    retro_pad pads[KVGA_PLAYERS];
    int mapping[MAPPED_BUTTONS]; /* The choice of each button's option. */
    bool pads_lent;              /* They work something of ours while the core runs. */
} retro_controls;

/* Makes an option for each button. The game's names for them may be NULL. False if there is no
 * memory. */
bool controls_declare(option_set *options, const struct retro_input_descriptor *names);
void controls_map(retro_controls *controls, const option_set *options);

/* Takes a tick's input, but for each player's withheld buttons. */
void controls_update(retro_controls *controls, const kvga_input *input,
                     const pad_bits withheld[KVGA_PLAYERS]);

/* These answer retro_input_state_t. */
int16_t controls_joypad(const retro_pad *pad, unsigned id);
int16_t controls_analog(const retro_pad *pad, unsigned index, unsigned id);
