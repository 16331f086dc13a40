/* The games in some folders. What cannot be used is skipped, with a warning that says why. */
#pragma once

#include <stdatomic.h>

#include "base/array.h"
#include "console/catalog/cores.h"
#include "console/catalog/entry.h"

enum { CATALOG_MAX_GAMES = 20000 };

/* It starts zeroed, but for the first three fields, which may be NULL. */
typedef struct game_catalog {
    const kvga_logger *logger;
    const core_search *core_search; /* Where the cores for content files are. */
    const char *program_path;       /* In place of the PATH. */
    KV_ARRAY(game_entry) games;     /* In the order of their titles. */
    int skipped;                    /* Broken entries. */
    core_list cores;
    bool has_cores; /* They have been looked for, which waits until a file needs one. */
    const atomic_bool *abandoned; /* Another thread may set it, to cut the reading short. */
} game_catalog;

/* An entry replaces any from an earlier folder whose file has the same name. It fails if the folder
 * cannot be read, or past the limit. */
bool catalog_add_folder(game_catalog *catalog, const char *folder, kvga_error *error);

/* Likewise, with the folders in it and those in them, as in roms/SYSTEM/GAME/. Its own entries do
 * not replace each other. */
bool catalog_add_collection(game_catalog *catalog, const char *folder, kvga_error *error);

/* Those that exist of the installation's folder, /etc/kmsvga/games and the user's. */
bool catalog_add_usual_folders(game_catalog *catalog, kvga_error *error);

/* Folders with colons between them. One that is missing, as a memory stick may be, is a warning. */
void catalog_add_folder_list(game_catalog *catalog, const char *folders);

/* By name or else by title, in any letter case. The error lists the names. */
const game_entry *catalog_find(const game_catalog *catalog, const char *name, kvga_error *error);

/* These take a game of another catalog. The first finds the entry with its file, if there is one,
 * and the second the place of that entry, or else the nearest to its title. */
const game_entry *catalog_find_same(const game_catalog *catalog, const game_entry *game);
int catalog_place_of(const game_catalog *catalog, const game_entry *game);

static inline int catalog_count(const game_catalog *catalog)
{
    return (int)catalog->games.count;
}

void catalog_finish(game_catalog *catalog);
