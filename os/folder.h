/* Trees of files. Every error names the file. */
#pragma once

#include "base/path.h"

/* Calls `visit` for each file under a folder, in order of name, until it fails. Links to folders
 * are followed only with `through_links`. */
typedef bool kv_folder_visitor(void *user, const char *path, kvga_error *error);
bool kv_folder_walk(const char *folder, bool through_links, kv_folder_visitor *visit, void *user,
                    kvga_error *error);

/* Makes a new folder of our own among the temporary files. */
bool kv_folder_make_scratch(char folder[PATH_MAX], kvga_error *error);

/* Removes it with all that it holds, following no link. */
void kv_folder_remove(const char *folder);

/* Follows a link, and those that it leads to, as the system under `root` would. */
bool kv_link_follow(char path[PATH_MAX], const char *root, kvga_error *error);
