/* Battery saves that come from, or go to, other emulators. */
#pragma once

#include "console/retro/save_folder.h"

/* Copy a plain .srm file in and out. Both keep a different file that they replace. */
typedef bool save_exchanger(const retro_game *game, const char *srm, kvga_error *error);
save_exchanger saves_import, saves_export;

/* Gives a claimed folder that has no save of its own a copy of the one that another emulator has
 * for the game, if there is one. `core_title` is the core's name for itself, or NULL. */
bool saves_take_up(const save_folder *folder, const char *core_title, const kvga_logger *logger,
                   kvga_error *error);
