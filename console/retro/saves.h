/* All that is kept of one game: its battery, its clock and a state, in a folder of its own. */
#pragma once

#include "console/retro/battery.h"
#include "console/retro/video.h"

/* Copy a plain .srm file in and out. Importing keeps any save that it replaces. */
bool saves_import(const char *game, const char *srm, kvga_error *error);
bool saves_export(const char *game, const char *srm, kvga_error *error);

typedef struct game_saves {
    const plugin *core;
    retro_video *video; /* For notices. */
    const kvga_logger *logger;

    battery batteries[2];
    save_file state;
    save_file before_state; /* The battery's memory, as it was until a state changed it. */
} game_saves;

/* Loads the battery and the clock into the core. The first three fields must be set. After a
 * failure there is nothing to close. */
bool saves_open(game_saves *saves, kvga_app *app, const char *folder, kvga_error *error);

/* These tell the player how it went. */
void saves_tick(game_saves *saves);
void saves_store_state(game_saves *saves);
void saves_restore_state(game_saves *saves);

/* Returns once everything is on the disk. */
bool saves_close(game_saves *saves, kvga_error *error);
