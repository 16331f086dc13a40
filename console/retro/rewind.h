/* Going back in time. A state holds the cartridge's memory too, so going back past a save would
 * undo it: that takes a second press. Of a save in the core's own files we could keep no copy, so
 * the past ends there. */
#pragma once

#include "base/buffer.h"
#include "console/retro/history.h"
#include "console/retro/saves.h"
#include "console/retro/write_watch.h"

/* Zeroed, it is off and has no memory. */
typedef struct retro_rewind {
    size_t budget; /* In bytes. 0 while the past is not being kept. */
    state_history history;
    write_watch own_files;
    int stride;    /* States are this many times rarer than usual, because they are large. */
    int countdown; /* To the next state that is kept or entered. */

    kv_buffer battery; /* As it was when the press began. */
    size_t present_size;
    bool going, may_pass_save, at_save;
    int doubt_ticks; /* Left, for a press to mean going past the save. */
} retro_rewind;

/* Forgets the past, and keeps it in this many bytes from now on. */
void rewind_restart(retro_rewind *self, size_t budget);

/* Call it after each tick that goes forward. */
void rewind_note(retro_rewind *self, game_saves *saves);

/* Call it for each tick that goes back. If it is true, the core is in an earlier state: run a frame
 * to show that, and then call rewind_settle. */
bool rewind_step(retro_rewind *self, game_saves *saves);
void rewind_settle(retro_rewind *self, game_saves *saves);
