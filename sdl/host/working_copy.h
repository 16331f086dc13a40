/* A place to write, for a program that keeps its saves among its own files. */
#pragma once

#include <limits.h>

#include "base/error.h"

/* Gives the folder itself if it can be written. One that is read-only, as on a card, is copied to
 * the user's saves, where the files that the program has changed stay as it left them. With no room
 * for that, it warns, and gives the folder after all. */
bool sdl_find_writable(char chosen[PATH_MAX], const char *folder, const kvga_logger *logger,
                       kvga_error *error);
