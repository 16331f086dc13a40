/* The files of some folders, read once. On FAT every look-up by name reads its whole folder, so all
 * questions about what exists are answered from here. Letter case and the spelling of accents do
 * not matter to them. */
#pragma once

#include "base/array.h"
#include "console/catalog/file_kind.h"
#include "console/catalog/pool.h"

typedef enum file_use {
    USE_NONE,
    USE_PART, /* A playlist, a cue sheet or an entry stands for it. */
    USE_DATA, /* It lies in a game's own folder. */
    USE_GAME,
} file_use;

typedef struct listed_file {
    const char *path; /* Absolute. */
    const char *key;  /* The same, composed. */
    int game;         /* With USE_GAME, its index in the catalog. */
    uint8_t kind;     /* A file_kind. */
    uint8_t use;      /* A file_use. */
    bool is_folder;   /* It is a game in itself. */
    bool is_outside;  /* A frontend keeps it apart from the games. */
} listed_file;

/* It starts zeroed. */
typedef struct file_listing {
    KV_ARRAY(listed_file) files;
    text_pool texts;
} file_listing;

/* NULL if there is no memory. */
listed_file *listing_add(file_listing *listing, const char *path);

/* The rest need this. */
void listing_sort(file_listing *listing);

/* NULL if there is no such file. */
listed_file *listing_find(const file_listing *listing, const char *path);

/* For a list that was written elsewhere, where the folder was at "/home/pi/RetroPie/roms/nes" or
 * "D:\nes": the file in `folder` that the longest end of `path` names. */
listed_file *listing_find_moved(const file_listing *listing, const char *folder, const char *path);

typedef struct file_range {
    listed_file *first, *end;
} file_range;

/* Those whose keys start so. */
KV_PRINTF(2, 3) file_range listing_range(const file_listing *listing, const char *format, ...);

file_range listing_all(const file_listing *listing);

/* The length of a path without its ending. */
int path_stem_length(const char *path);

void listing_finish(file_listing *listing);
