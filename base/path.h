/* Paths as text. Nothing here looks at a disk. */
#pragma once

#include <limits.h>

#include "base/error.h"

/* Fails if it is too long. The format may take `path` itself. */
KV_PRINTF(3, 4)
bool kv_path_format(char path[PATH_MAX], kvga_error *error, const char *format, ...);

/* Where `name` leads from `folder`. An absolute name leads to itself. */
bool kv_path_from(char path[PATH_MAX], const char *folder, const char *name, kvga_error *error);

/* Drops ".", spare slashes, and each ".." with the name before it. Those that lead out of a
 * relative path stay, and those that would climb above the root go. */
void kv_path_simplify(char *path);

/* The part after the folder's name, which starts with a slash; NULL if it is not in the folder. */
const char *kv_path_within(const char *path, const char *folder);

/* What follows the last dot of the file's name; empty if there is none. */
const char *kv_path_ending(const char *path);
