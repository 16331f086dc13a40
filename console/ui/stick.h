/* Working a menu with a stick. */
#pragma once

#include <kmsvga/input.h>

/* All players work the one menu. */
static inline kvga_pad stick_of_all(const kvga_input *input)
{
    kvga_pad all = { 0 };
    for (const kvga_pad *pad = input->pads; pad < input->pads + KVGA_PLAYERS; pad++) {
        all.held |= pad->held;
        all.pressed |= pad->pressed;
        all.extra.held |= pad->extra.held;
        all.extra.pressed |= pad->extra.pressed;
    }
    return all;
}

/* Once a tick. Returns what was pressed, and after a pause the directions that are held, once in
 * each period. `held_ticks` starts at 0. */
static inline uint8_t stick_repeat(int *held_ticks, kvga_pad pad, int period_ticks)
{
    enum { DELAY_TICKS = 24 };
    const uint8_t directions = KVGA_PAD_UP | KVGA_PAD_DOWN | KVGA_PAD_LEFT | KVGA_PAD_RIGHT;
    if ((pad.pressed & directions) || !(pad.held & directions)) {
        *held_ticks = 0;
        return pad.pressed;
    }
    if (++*held_ticks < DELAY_TICKS)
        return pad.pressed;
    *held_ticks -= period_ticks;
    return pad.pressed | (pad.held & directions);
}
