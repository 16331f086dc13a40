/* One game of the launcher's: an INI file, or a content file for a libretro core. */
#pragma once

#include <limits.h>

#include "base/error.h"

/* It owns all that it points to. Paths are absolute. */
typedef struct game_entry {
    char *name;   /* The file's, less its ending. */
    char *file;   /* The INI file, or the content. */
    char *folder; /* The file's, in which the command runs. */
    char *title;
    char *description; /* NULL if there is none. */
    char *picture;     /* NULL if there is none. */
    char **arguments;  /* Ends with NULL. The first is as it was written. */
    char *program;     /* What that first word names; NULL for "kmsvga", this same executable. */
    char *core;        /* NULL unless the file is content. */
    bool hidden;       /* It has no command, and only hides an earlier entry of its name. */
    bool replaces;     /* It has taken an earlier entry's place, in the folder being read. */
} game_entry;

typedef struct entry_context {
    const kvga_logger *logger;
    const char *program_path; /* Folders with colons between them. NULL stands for the PATH. */
} entry_context;

/* Each fills a zeroed entry, which is to be finished whether or not it succeeds. */
bool entry_read(game_entry *entry, const char *folder, const char *file_name, entry_context context,
                kvga_error *error);
bool entry_for_content(game_entry *entry, const char *folder, const char *file_name,
                       const char *core, kvga_error *error);

/* Finds a program that is named with no folder, on that path or among a distribution's games. */
bool entry_search_path(char path[PATH_MAX], const char *program_path, const char *name);

/* The file to run for it. `own` is room for this executable's path. */
const char *entry_program(const game_entry *entry, char own[PATH_MAX]);

void entry_finish(game_entry *entry);
