/* Telling a system from what is in a file, where its folder and its ending do not. */
#pragma once

#include "console/catalog/systems.h"

/* From a cue, ccd, toc, chd or iso file. NULL if it does not tell. */
const game_system *disc_system(const char *path);

/* Whether it has a Mega Drive cartridge's header. */
bool is_mega_drive_rom(const char *path);
