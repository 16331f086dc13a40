/* INI text as people type it. docs/configuration.md has the rules. */
#pragma once

#include "base/buffer.h"

enum { KV_INI_MAX_SIZE = 1 << 20, KV_INI_MAX_LINE = 8192 };

/* The handlers' errors need not say where. */
typedef struct kv_ini_reader {
    /* The section is "" before the first heading. */
    bool (*take_entry)(void *user, const char *section, const char *name, const char *value,
                       kvga_error *error);
    /* May be NULL. The entries under a heading that fails are passed over. */
    bool (*take_heading)(void *user, const char *section, kvga_error *error);
    void *user;
    const kvga_logger *logger; /* Is warned where a handler fails with KV_ERROR_UNKNOWN_NAME. */
} kv_ini_reader;

/* It reads on past a mistake, and then fails. The error starts with `file`, which is the text's
 * name, and the line of the first, and tells how many more there are. */
bool kv_ini_parse(kv_bytes text, const char *file, const kv_ini_reader *reader, kvga_error *error);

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

/* Writes the text with those entries set. Comments and all else stay as they were. It refuses what
 * would not read back the same. */
bool kv_ini_rewrite(kv_bytes text, const kv_ini_section *section, kv_buffer *out,
                    kvga_error *error);
