/* The folders of a games partition or a memory stick, which may be spelt in any letter case. */
#pragma once

#include <limits.h>

#include "app/config/storage.h"

/* False if the volume has no such folder. */
bool volume_find_folder(char path[PATH_MAX], const char *root, const char *name);

/* The bios/ of the volume that a game's file is on, or else the first that a volume has, unless the
 * user has one of their own. */
bool volume_find_bios(char path[PATH_MAX], const kv_storage *storage, const char *file);
