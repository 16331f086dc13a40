/* SDL's gamecontrollerdb.txt: a line for each model of pad, saying which button is which. */
#pragma once

#include <stdio.h>

#include "input/map/mapping.h"

/* Such a text, which sdl_database.py takes from SDL at build time, and the models that it knows. */
extern const char kv_built_in_pads[];
extern const int kv_built_in_pad_count;

/* Replaces the mapping if the file knows the pad. Lines and fields that mean nothing to us are
 * passed over, as SDL does. */
bool kv_controller_db_find(FILE *file, const struct libevdev *evdev, kv_mapping *mapping);

typedef enum kv_mapped_by { KV_MAPPED_BY_RULES, KV_MAPPED_BY_SDL, KV_MAPPED_BY_FILE } kv_mapped_by;

/* Maps a device by the first to know it of the user's database, whose path may be empty, the
 * built-in one and our own rules. */
kv_mapped_by kv_mapping_choose(kv_mapping *mapping, const struct libevdev *evdev,
                               const kv_profile *profile, const char *path);
