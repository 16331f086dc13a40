/* Where a user's files live, by the XDG base directory specification. */
#pragma once

#include "base/path.h"

typedef enum kv_xdg_folder { KV_XDG_CONFIG, KV_XDG_DATA, KV_XDG_STATE } kv_xdg_folder;

/* The path of `name` in that folder's kmsvga/. It fails where the user has no home. */
bool kv_xdg_path(char path[PATH_MAX], kv_xdg_folder folder, const char *name, kvga_error *error);
