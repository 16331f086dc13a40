/* One run of a game: what it is started with, and the account of how it ended. */
#pragma once

#include <kmsvga/app.h>

#include "app/config/storage.h"
#include "console/launcher/credits.h"
#include "console/launcher/last_words.h"
#include "console/launcher/process.h"

/* It starts zeroed. It outlasts a stick that is pulled, and the catalog with it. */
typedef struct game_run {
    char title[256], file[PATH_MAX];
    last_words words;
    bool has_caption;
    int caption_file;
} game_run;

typedef struct run_setting {
    kvga_app *app; /* It lends its devices to the game. */
    const kv_storage *storage;
    bool is_kiosk, takes_coins;
} run_setting;

void run_start(game_run *run, game_process *process, const game_entry *game,
               const run_setting *setting);

/* Once a tick: hears the game, and has it show the credits. */
void run_tend(game_run *run, const credit_meter *credits);

/* It does nothing if the run has ended. */
void run_finish(game_run *run);

/* Gives a sentence, which for a failure has the program's own words. */
void run_end(game_run *run, const game_process *process, game_ending ending, kvga_error *news);
