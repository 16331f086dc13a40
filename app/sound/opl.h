/* The OPL3, through the core in libadplug, which is loaded on first use. */
#pragma once

#include "runtime/audio/chip.h"

/* A chip for the game to write to. kvga_sound_from_fm makes one that plays a file. */
kv_chip *kv_opl_create(kvga_error *error);
