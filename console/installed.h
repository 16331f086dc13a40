/* Where the rest of the installation is. It is found from the running program, so a prefix can be
 * moved, or copied into a boot image. */
#pragma once

#include <limits.h>

#include "base/error.h"

#define INSTALLED_SDL_LAYER "kmsvga-sdl.so" /* Among the helpers. */

typedef enum installed_folder {
    INSTALLED_PROGRAMS, /* bin */
    INSTALLED_GAMES,    /* libexec/kmsvga/games: an executable for each game. */
    INSTALLED_HELPERS,  /* libexec/kmsvga */
    INSTALLED_DATA,     /* share/kmsvga */
} installed_folder;

/* The path of `name` in that folder; an empty name gives the folder. */
bool installed_path(char path[PATH_MAX], installed_folder folder, const char *name,
                    kvga_error *error);
