/* What saves.c needs of states.c. */
#pragma once

#include "console/retro/saves.h"

/* Finds out which states are stored. The battery must have been loaded. */
void states_survey(game_saves *saves);

/* Tells the player of a write that has ended. */
void states_collect(game_saves *saves, bool wait);

/* The file is CORE.ENDING: each core has its own layout for all but the battery. */
save_file saves_core_file(const game_saves *saves, const char *label, const char *ending);

/* Logs the error too, and is false. */
bool saves_tell_failure(game_saves *saves, const char *notice, const kvga_error *error);

/* After a write. The notice may be NULL, and gives way to a warning if the write will not last. */
void saves_tell_success(game_saves *saves, const char *notice);
