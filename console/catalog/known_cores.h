/* What is known of cores with none installed: their names, packages and content. */
#pragma once

#include "base/core.h"

#define CORE_PACKAGE_PREFIX "libretro-"

typedef struct known_core {
    const char *name, *package, *endings;
} known_core;

/* Debian's, the better for a small machine first. The last has no name, and stands for the rest. */
extern const known_core known_cores[];

const known_core *known_core_named(const char *name);

/* Whether `typed` is a way to write the name: "bsnes_mercury_balanced", its package's
 * "libretro-bsnes-mercury-balanced" or its file's "bsnes_mercury_balanced_libretro.so". */
bool core_name_matches(const char *typed, const char *name);

/* Whether the word, or the file's ending, is in a list such as "nes|fds", in any letter case. */
bool bar_list_has(const char *list, const char *word);
bool core_endings_match(const char *endings, const char *file);
