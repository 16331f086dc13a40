/* What the player chose in the menu for one game on one core. It is kept beside the game's saves,
 * so that retro.ini stays as its owner wrote it, and a recording carries it as it does a save. */
#pragma once

#include "app/capture/tape.h"
#include "base/buffer.h"
#include "console/retro/options.h"

/* Zeroed, there are none. */
typedef struct kept_choices {
    char path[PATH_MAX]; /* Empty where nothing may be stored. */
    kv_buffer text;      /* As the game started. */
    bool on_trial;       /* The game has not started with that text before. */
    int frames;          /* That it has run since. */
} kept_choices;

/* These make wishes of them. A game starts even if they cannot be read. */
void choices_read(kept_choices *kept, option_set *options, const char *folder, const char *core,
                  const kvga_logger *logger);
void choices_read_replay(kept_choices *kept, option_set *options, const char *replay);

/* A choice can keep a game from starting, and so from the menu that would undo it. So choices_read
 * goes back to the last that worked, unless the run that first had the new ones came to one of
 * these: enough frames, or an end that was no fault of the core's. */
void choices_note_frame(kept_choices *kept);
void choices_end_trial(kept_choices *kept);

bool choices_record(const kept_choices *kept, kv_tape *tape, kvga_error *error);

/* Keeps the option's present choice. */
bool choices_store(const kept_choices *kept, const option_set *options, const core_option *option,
                   kvga_error *error);

void choices_finish(kept_choices *kept);
