/* SDL's gamecontrollerdb.txt: a line for each model of pad, saying which button is which. */
#pragma once

#include <stdio.h>

#include "input/map/mapping.h"

/* Replaces the mapping if the file knows the pad. Lines and fields that mean nothing to us are
 * passed over, as SDL does. */
bool kv_controller_db_find(FILE *file, const struct libevdev *evdev, kv_mapping *mapping);
