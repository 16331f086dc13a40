/* SDL programs that play a system's games where no libretro core does. */
#pragma once

#include "console/catalog/entry.h"
#include "console/catalog/listing.h"

/* The package that has the system's player; NULL if it has none. */
const char *player_package(const game_system *system);

/* Whether a program of this name plays a system's games. */
bool player_is_named(const char *program);

bool player_is_installed(const game_system *system, const char *program_path);

/* Gives the game its command. False if the file is no game for the player of its system. */
bool player_take(game_entry *game, const listed_file *file, const file_listing *listing,
                 entry_context context);
