/* The files that did not become games, counted by folder and reason. */
#pragma once

#include "base/array.h"
#include "base/error.h"

/* Those that matter most come first. */
typedef enum skip_reason {
    SKIP_LIMIT,
    SKIP_NEEDS_CORE,
    SKIP_ARCHIVE,
    SKIP_BROKEN_ENTRY,
    SKIP_UNREADABLE,
    SKIP_DAMAGED_RECORD,
    SKIP_NO_SYSTEM,
    SKIP_UNKNOWN, /* From here on, nothing need be wrong. */
    SKIP_HIDDEN,
    SKIP_BIOS,
    SKIP_DATA,
    SKIP_CLUTTER,
} skip_reason;

typedef struct catalog_skip {
    char text[400]; /* Such as "412 games in roms/snes need a core: libretro-snes9x". */
    int count;
    int logged_count;
    skip_reason reason;
    char place[96];
    char detail[160];
} catalog_skip;

typedef KV_ARRAY(catalog_skip) skip_list;

/* The detail is a core, an ending or an example, as the reason needs. */
void skips_add(skip_list *skips, skip_reason reason, const char *place, const char *detail);

/* Sorts them, writes their texts, and logs those that are news. Returns the sum of the counts. */
int skips_report(skip_list *skips, const kvga_logger *logger);
