/* States, each with a picture of the game as it was. */
#pragma once

#include "console/retro/menu/easel.h"
#include "console/retro/saves.h"

typedef struct state_slots {
    game_saves *saves;
    picture_easel thumbnail;
    int latest; /* The slot that was last saved or loaded. The hotkeys keep to the first. */
} state_slots;

void slots_store(state_slots *self, int slot);

/* Draws the slot's picture on the thumbnail. False if it has none. */
bool slots_draw(const state_slots *self, int slot);
