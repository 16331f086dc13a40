/* Paths on the host, under a root that stands for the target, and in the image. */
#pragma once

#include <limits.h>

#include "runtime/core.h"

/* The format must not take `path` itself. */
KV_PRINTF(3, 4) bool path_format(char path[PATH_MAX], kvga_error *error, const char *format, ...);

/* Drops ".", ".." and spare slashes, the leading one included, with no look at any disk. */
void path_simplify(char *path);

/* Follows a link, and those that it leads to, as the system under `root` would. */
bool path_follow(char path[PATH_MAX], const char *root, kvga_error *error);

/* The part after the folder's name, which starts with a slash; NULL if it is not in the folder. */
const char *path_within(const char *path, const char *folder);

/* Calls `visit` for each file under a folder, in order of name, until it fails. Links to folders
 * are followed only with `through_links`, and then one that leads nowhere is visited too. */
typedef bool path_visitor(void *user, const char *path, kvga_error *error);
bool path_walk(const char *folder, bool through_links, path_visitor *visit, void *user,
               kvga_error *error);
