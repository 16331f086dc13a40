/* Where a game's saves lie on the disk. */
#pragma once

#include "base/path.h"

/* Leaves room in a file name for the endings of the save and its draft. */
enum { KV_SAVE_NAME_SIZE = 224 };

/* Makes one file name of any text, also on FAT and as a word of a replay, with %XX for the bytes
 * that cannot stand. */
bool kv_save_escape(char name[KV_SAVE_NAME_SIZE], const char *text, kvga_error *error);

/* The folder for the game of that name, with a slash at its end. It may not be there yet. */
bool kv_save_place(char folder[PATH_MAX], const char *game, kvga_error *error);
