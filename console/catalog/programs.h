/* Finding the programs that entries name, and seeing what they are. */
#pragma once

#include <limits.h>

#include "base/bytes.h"

/* Whether `name` leads from the folder to a file that can be run. */
bool program_at(char path[PATH_MAX], const char *folder, const char *name);

/* Finds a program that is named with no folder, or else among a distribution's games. `folders` has
 * colons between them, and NULL stands for the PATH. */
bool program_search(char path[PATH_MAX], const char *folders, const char *name);

/* Whether it is one such as `env`, whose arguments name another. */
bool program_runs_another(const char *program);

/* Takes the next word off a script that may be a program's name. False at the end. */
bool script_take_word(kv_bytes *script, char word[PATH_MAX]);

/* Whether this machine has a driver for EGL, with which SDL can draw on the display by itself. */
bool program_can_have_gl(void);

typedef enum sdl_use { SDL_UNUSED, SDL_WITH_GL, SDL_ALONE } sdl_use;

/* By what it is linked with. A script, a shell or a program like `env` counts as what it names. */
sdl_use program_sdl_use(const char *program, char *const *arguments, const char *folder,
                        const char *folders);
