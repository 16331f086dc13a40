/* An entry: the INI file that makes a game of any program. */
#pragma once

#include "base/error.h"
#include "console/catalog/game.h"
#include "console/catalog/pool.h"

/* As a command's first word, it means the running executable. */
#define ENTRY_SELF "kmsvga"

typedef struct entry_context {
    const kvga_logger *logger;
    const char *program_path; /* Folders with colons between them. NULL stands for the PATH. */
    text_pool *texts;
} entry_context;

/* Whether the INI file sets a command, a picture or `hidden`, as only an entry would. */
bool entry_is_meant(const char *path);

/* Fills in what the file says, given the game's `file` and `folder`. */
bool entry_read(game_entry *entry, entry_context context, kvga_error *error);

/* Gives it a copy of a command, and finds the program. */
bool entry_set_words(game_entry *entry, char *const *words, entry_context context,
                     kvga_error *error);

/* Has `kmsvga run` run that command, with these options. The list ends with NULL. */
void entry_run_through_layer(game_entry *entry, const char *const *options, text_pool *texts);
