/* All that is kept of one game while it runs: its battery, its clock and its states. */
#pragma once

#include <time.h>

#include "console/retro/battery.h"
#include "console/retro/video.h"

/* The player's slots are numbered from 1. The one for resuming is the host's own. */
enum { RESUME_SLOT, FIRST_SLOT, STATE_SLOTS = 9 };

typedef struct game_saves {
    const plugin *core;
    retro_video *video; /* For notices. */
    const kvga_logger *logger;

    kvga_app *app;
    char folder[PATH_MAX];
    battery ram, clock;
    int64_t ticks;
    bool only_in_ram; /* As a boot image's init says. */

    save_writer writer;  /* Of states, and of what goes with them. */
    const char *success; /* The notice for when it has finished; NULL for none. */
    bool used[STATE_SLOTS + 1];
    bool can_resume, can_undo_store, can_undo_restore;
} game_saves;

/* Loads the battery and the clock into the core. The first three fields must be set, and the rest
 * zeroed. After a failure there is nothing to close. */
bool saves_open(game_saves *saves, kvga_app *app, const char *folder, kvga_error *error);

void saves_tick(game_saves *saves);

/* Returns once everything is on the disk. */
bool saves_close(game_saves *saves, kvga_error *error);

/* States. These tell the player how it went, unless it went well with RESUME_SLOT. A write goes on
 * after its call has returned. Loading a state needs a core that has run a frame. */

/* The picture is a file's bytes in any format, or empty. */
bool saves_store_state(game_saves *saves, int slot, kv_bytes picture);
bool saves_restore_state(game_saves *saves, int slot);

typedef struct slot_info {
    bool used;
    time_t saved_at; /* 0 in a replay. */
} slot_info;

slot_info saves_slot(game_saves *saves, int slot);

/* The caller frees the result. NULL if there is none. */
uint8_t *saves_slot_picture(game_saves *saves, int slot, size_t *size);

/* The last store and the last restore in the player's slots can be undone, in a later run too.
 * Undoing again brings back what was undone. */
bool saves_undo_store(game_saves *saves);
bool saves_undo_restore(game_saves *saves);

static inline bool saves_can_undo_store(const game_saves *saves)
{
    return saves->can_undo_store;
}

static inline bool saves_can_undo_restore(const game_saves *saves)
{
    return saves->can_undo_restore;
}

/* Whether RESUME_SLOT has a state, and no earlier run has changed the battery since that. */
static inline bool saves_can_resume(const game_saves *saves)
{
    return saves->can_resume;
}

void saves_drop_resume(game_saves *saves);

/* Keeps a copy of the battery's memory, before something other than a state takes it back. */
void saves_keep_battery(game_saves *saves);
