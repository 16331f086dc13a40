/* INI files, as people type them: any indentation, CRLF, a byte-order mark. */
#pragma once

#include "runtime/core.h"

enum { KV_INI_MAX_SIZE = 1 << 20 };

/* Gets each line, trimmed. The section is "" before the first heading. */
typedef bool kv_ini_handler(void *user, const char *section, const char *name, const char *value,
                            kvga_error *error);

/* It reads on past a mistake, and then fails. The error starts with the file and the line of the
 * first, and tells how many more there are. */
bool kv_ini_read(const char *path, kv_ini_handler *handler, void *user, kvga_error *error);

typedef struct kv_ini_entry {
    const char *name;
    const char *value; /* NULL takes the entry out. */
} kv_ini_entry;

typedef struct kv_ini_section {
    const char *name;
    const kv_ini_entry *entries;
    size_t count;
    bool replaces; /* The section's other entries go. */
} kv_ini_section;

/* Sets entries in a file, which is made if need be. Comments and all else stay as they were. */
bool kv_ini_update(const char *path, const kv_ini_section *section, kvga_error *error);
