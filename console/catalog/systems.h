/* The machines whose games we know: their folders, their files' endings and their cores. */
#pragma once

#include "base/core.h"

/* Discs, which need a look inside to tell their system. */
#define DISC_ENDINGS "cue|ccd|toc|chd|m3u"

typedef enum system_trait {
    SYSTEM_SEEDED = 1 << 0, /* A new card has its folder. scripts/lib/card/seed.sh reads this. */
    SYSTEM_CLOSED =
        1 << 1,           /* Its cores name the endings of games' data too, so ours count alone. */
    SYSTEM_SETS = 1 << 2, /* Its games have short names, which a DAT file explains. */
    SYSTEM_FOLDERS = 1 << 3,      /* A folder with a DOS program in it is a game. */
    SYSTEM_DATA_FOLDERS = 1 << 4, /* So is one with any data in it, to the system's player. */
} system_trait;

/* The lists have bars between their words. */
typedef struct game_system {
    const char *name; /* Its folder in ES-DE. */
    const char *title;
    const char *other_folders; /* In ES-DE, Batocera and RetroPie. */
    const char *endings;
    const char *cores; /* The first that is installed, and reads the file, runs it. */
    unsigned traits;
} game_system;

/* The last has no name. */
extern const game_system game_systems[];

/* Of entries outside a system's folder, and of content that only a core's .info explains. */
extern const game_system *const system_of_programs, *const system_of_strangers;

/* By any of its folders' names, in any letter case. NULL if there is none. */
const game_system *system_named(const char *folder);

/* The first that has the file's ending. NULL if none has, or if it is one such as "bin". */
const game_system *system_for_ending(const char *file);

/* The system whose folder this is or lies in, and the length of the path to that folder. Any folder
 * above may happen to be called "pc", so only the nearest two count, and one in "roms". */
const game_system *system_of_folder(const char *folder, size_t *length);
