/* EmulationStation's gamelist.xml, and the DAT files that name arcade sets. Scrapers and people
 * write these loosely, and ES-DE gives them two roots, so each record is parsed alone: a damaged
 * one costs only itself. */
#pragma once

#include <stdio.h>

#include "base/core.h"

typedef enum record_field {
    RECORD_PATH, /* In a gamelist. */
    RECORD_SET,  /* In a DAT file: the zip's name. */
    RECORD_TITLE,
    RECORD_DESCRIPTION,
    RECORD_IMAGE,
    RECORD_THUMBNAIL,
    RECORD_PLAYERS,
    RECORD_FAVOURITE,
    RECORD_HIDDEN,
    RECORD_IS_BIOS,
    RECORD_FIELDS,
} record_field;

/* It lasts for one visit. */
typedef struct list_record {
    const char *fields[RECORD_FIELDS]; /* Those that it lacks are empty. */
    uint32_t offset, size;             /* In the file, from where reading began. */
} list_record;

/* Returning false stops the reading. */
typedef bool record_visitor(void *user, const list_record *record);

/* Returns how many records were damaged, or -1 if this build cannot read XML. */
int gamelist_read(FILE *file, record_visitor *visit, void *user);

/* The same for a DAT file in ClrMamePro's own format, which is not XML. */
void dat_read(FILE *file, record_visitor *visit, void *user);
