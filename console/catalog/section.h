/* The steps of reading a games folder. It is read in sections: each system's folder is one, and all
 * that lies outside those is another. */
#pragma once

#include "console/catalog/catalog.h"
#include "console/catalog/listing.h"

typedef struct section_root {
    const char *path;
    const game_system *system; /* NULL outside the systems' folders. */
    size_t system_length;      /* Of the part of the path that leads to the system's folder. */
} section_root;

typedef struct folder_scan {
    game_catalog *catalog;
    const char *root;             /* The games folder's real path. */
    size_t first_game;            /* Those before it are from earlier folders. */
    KV_ARRAY(section_root) roots; /* Reading one section may find more. */
    KV_ARRAY(const char *) links; /* Where the links to folders that it has followed lead. */
    text_pool texts;
} folder_scan;

typedef struct scan_section {
    folder_scan *scan;
    game_catalog *catalog;
    section_root root;
    file_listing listing;
    size_t first_game;
    bool has_player; /* Its system has no core installed, but an SDL program that will do. */
} scan_section;

/* In the order that they are taken. */
void section_list_files(scan_section *section);
void section_add_entries(scan_section *section);
void section_claim_discs(scan_section *section);
void section_add_content(scan_section *section);
void section_read_lists(scan_section *section);
void section_find_pictures(scan_section *section);
void section_give_titles(scan_section *section);

/* Counts a file as passed over. A NULL detail stands for its name. */
void section_skip(const scan_section *section, const char *path, skip_reason reason,
                  const char *detail);

static inline bool section_is_abandoned(const scan_section *section)
{
    return section->catalog->abandoned && *section->catalog->abandoned;
}

static inline bool section_has_trait(const scan_section *section, system_trait trait)
{
    return section->root.system && (section->root.system->traits & trait);
}

static inline game_entry *section_game(const scan_section *section, const listed_file *file)
{
    return file && file->use == USE_GAME ? &section->catalog->games.items[file->game] : NULL;
}
