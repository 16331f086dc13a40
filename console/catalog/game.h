/* One game of the launcher's: an INI entry, or content for a libretro core. */
#pragma once

#include <limits.h>

#include "console/catalog/systems.h"

/* Where a gamelist.xml has a description. They would outweigh the rest of a catalog, so they stay
 * there until one is shown. */
typedef struct list_place {
    const char *list; /* NULL if there is none. */
    uint32_t offset, size;
} list_place;

/* Its catalog owns all that it points to. Paths are absolute. */
typedef struct game_entry {
    const char *name;   /* The file's, less its ending. */
    const char *file;   /* The INI file, or the content. */
    const char *folder; /* The file's, in which the command runs. */
    const char *id;     /* The end of `file`, such as "nes/Elite.zip": the same wherever it is. */

    const char *title;         /* Valid UTF-8, composed. */
    const char *key;           /* The title through title_fold, for sorting and searching. */
    const game_system *system; /* Never NULL. */
    const char *picture;       /* PNG or JPEG, say; NULL if there is none. */
    const char *description; /* An entry's own, or NULL. Read a game_blurb, to have a list's too. */
    list_place listed_description;

    char **arguments;    /* Ends with NULL. The first is as it was written. */
    const char *program; /* What that first word names; NULL for "kmsvga", this same executable. */
    char **layered;      /* For an SDL game, the `kmsvga run` command to use instead; else NULL. */

    uint32_t initial; /* What to jump by: 'A', a capital of another alphabet, or '#'. */
    uint8_t players;  /* The most; 0 if that is not known. */
    bool favourite;   /* As its list has it. */
    bool is_content;  /* Its arguments are then: kmsvga retro CORE FILE. */
    bool hidden;      /* Only while a folder is being read. */
} game_entry;

static inline const char *entry_core(const game_entry *content)
{
    return content->arguments[2];
}

static inline char **entry_command(const game_entry *entry)
{
    return entry->layered ? entry->layered : entry->arguments;
}

/* The file to run that with. `own` is room for this executable's path. */
const char *entry_program(const game_entry *entry, char own[PATH_MAX]);

/* A game's description. It points to nothing, so it may go to another thread. */
typedef struct game_blurb {
    char text[2048]; /* Valid UTF-8, composed, with '\n' between paragraphs. It may be empty. */
    char list[PATH_MAX];
    uint32_t offset, size;
} game_blurb;

/* The first touches no disk. The second may, and fills in the text. */
void blurb_init(game_blurb *blurb, const game_entry *game);
void blurb_read(game_blurb *blurb);
