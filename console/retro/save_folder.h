/* Which folder holds a game's saves. `game` is its file, or the name of a core that needs none. */
#pragma once

#include <limits.h>

#include "base/error.h"

enum { FINGERPRINT_DIGITS = 16 };

/* A game's fingerprint in hexadecimal, a space, and its real path. */
typedef struct game_origin {
    char text[FINGERPRINT_DIGITS + 1 + PATH_MAX];
} game_origin;

typedef struct save_folder {
    char path[PATH_MAX];
    game_origin game;
} save_folder;

/* The folder need not exist. */
bool save_folder_find(save_folder *folder, const char *game, kvga_error *error);

/* Makes the folder, and marks it as its game's. */
bool save_folder_claim(const save_folder *folder, kvga_error *error);
