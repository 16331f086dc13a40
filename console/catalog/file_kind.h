/* What a file in a collection is, as far as its name tells. */
#pragma once

#include "base/core.h"

typedef enum file_kind {
    FILE_UNKNOWN, /* It may be a game. */
    FILE_INI,
    FILE_DESKTOP,
    FILE_PICTURE,
    FILE_LIST, /* gamelist.xml, or a DAT file. */
    FILE_BIOS,
    FILE_CLUTTER, /* A save, a note, a video, or what Windows or macOS left behind. */
} file_kind;

file_kind file_kind_of(const char *path);

/* Whether a folder of this name never holds games. */
bool folder_is_clutter(const char *name);

/* Whether a zip's member is a file that may be a game, or part of one. */
bool member_may_be_game(const char *name);
