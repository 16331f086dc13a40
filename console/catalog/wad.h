/* What a Doom WAD holds, by its directory. */
#pragma once

typedef enum wad_kind {
    WAD_NONE, /* No WAD, or one with no levels. */
    WAD_WHOLE_GAME,
    WAD_FOR_DOOM, /* Levels to add to the first game, or to the second. */
    WAD_FOR_DOOM_2,
} wad_kind;

wad_kind wad_kind_of(const char *path);
