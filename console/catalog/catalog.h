/* The games in some folders. What cannot be used is counted, with the reason. docs/collection.md
 * has the rules. */
#pragma once

#include <stdatomic.h>

#include "console/catalog/chooser.h"
#include "console/catalog/game.h"
#include "console/catalog/skips.h"

enum { CATALOG_MAX_GAMES = 100000 };
#define CATALOG_MAX_GAMES_TEXT "100,000"

typedef struct catalog_system {
    const game_system *system;
    int count;
} catalog_system;

/* It starts zeroed, but for the first three fields, which may be NULL. */
typedef struct game_catalog {
    const kvga_logger *logger;
    const core_search *core_search; /* Where the cores for content files are. */
    const char *program_path;       /* In place of the PATH. */

    KV_ARRAY(game_entry) games;       /* By their initials, and then by their keys. */
    KV_ARRAY(catalog_system) systems; /* Those that have games, by their titles. */
    skip_list skips;                  /* Those that matter most come first. */
    int passed_over;                  /* The sum of their counts. */
    int skipped;                      /* How many of those are broken entries. */

    KV_ARRAY(const game_entry *) by_id;
    text_pool texts;
    core_chooser chooser;
    bool is_overfull;
    const atomic_bool *abandoned; /* Another thread may set it, to cut the reading short. */
} game_catalog;

/* Adds all that is in it, to any depth. A game replaces one from an earlier folder whose file has
 * the same name and system. It fails if the folder cannot be read, or past the limit, and then has
 * as many games as it could take. */
bool catalog_add_folder(game_catalog *catalog, const char *folder, kvga_error *error);

/* Whether it can be read, without reading it. `path` becomes its real one. */
bool catalog_check_folder(const char *folder, char path[PATH_MAX], kvga_error *error);

/* Whether any of the usual folders exists, besides the installation's. */
bool catalog_has_users_folders(void);

/* Those that exist of the installation's folder, /etc/kmsvga/games and the user's. */
bool catalog_add_usual_folders(game_catalog *catalog, kvga_error *error);

/* Folders with colons between them. One that is missing, as a memory stick may be, is a warning. */
void catalog_add_folder_list(game_catalog *catalog, const char *folders);

/* By name or id, or else by title, in any letter case. The error lists the names. */
const game_entry *catalog_find(const game_catalog *catalog, const char *name, kvga_error *error);

/* NULL while its stick is away. */
const game_entry *catalog_find_id(const game_catalog *catalog, const char *id);

/* These take a game of another catalog. The first finds the entry with its file, if there is one,
 * and the second the place of that entry, or else the nearest to its title. */
const game_entry *catalog_find_same(const game_catalog *catalog, const game_entry *game);
int catalog_place_of(const game_catalog *catalog, const game_entry *game);

static inline int catalog_count(const game_catalog *catalog)
{
    return (int)catalog->games.count;
}

void catalog_finish(game_catalog *catalog);
