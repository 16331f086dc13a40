/* Which folder holds a game's saves. docs/retro.md has the rules. */
#pragma once

#include <limits.h>

#include "base/error.h"
#include "console/retro/fingerprint.h"

#define BATTERY_FILE "battery.srm"
#define UNZIPPED_PREFIX "unzipped-" /* Of a folder whose files are named by a zip's members. */

typedef struct retro_game {
    const char *given;   /* The user's path, or the name of a core that needs no content. */
    const char *content; /* What the core is handed, which may have been unpacked; or NULL. */
} retro_game;

typedef struct save_folder {
    char path[PATH_MAX];
    char source[PATH_MAX]; /* A new folder starts as a copy of this one, unless it is empty. */
    bool is_new_version;   /* The source is known to be of other content. */
    bool is_stopgap;       /* Begun in RAM, while the game's real folder may be out of reach. */

    retro_game game;
    char place[PATH_MAX]; /* The real path of what was given. Empty if there is no fingerprint. */
    fingerprint print;
    int lock;
} save_folder;

/* It changes nothing, and the folder need not exist. The game's strings must outlast it. */
bool save_folder_find(save_folder *folder, const retro_game *game, kvga_error *error);

/* Makes the folder, and keeps other runs out of it until it is released. It fails only if another
 * run has it: a game is played even where nothing can be written. */
bool save_folder_lock(save_folder *folder, kvga_error *error);

/* Returns once all that is in the folder is on the disk. */
void save_folder_release(save_folder *folder);

/* Makes a locked folder ready for its game, and marks it as that game's. */
bool save_folder_claim(const save_folder *folder, kvga_error *error);

/* The length of a file's name without its ending and the dot. */
int save_stem_length(const char *name);
