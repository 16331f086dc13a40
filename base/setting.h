/* Settings as tables. Each subsystem lists its own; app/config/config.c fills them from the
 * configuration files and from the variables, where the setting `name` is KMSVGA_NAME. */
#pragma once

#include "base/error.h"

enum { KV_SETTING_TEXT_SIZE = 4096 };

typedef struct kv_setting kv_setting;

/* Stores `text`, which is trimmed, in `field`. The error says what would have been valid; the
 * caller adds the file, the line and the setting's name. */
typedef bool kv_setting_parser(const kv_setting *setting, const char *text, void *field,
                               kvga_error *error);

/* A table of these ends with one that has no name. Names are unique across all tables. */
struct kv_setting {
    const char *name;
    size_t offset; /* Of the field, in the subsystem's settings. */
    kv_setting_parser *parse;
    const char *const *choices; /* For kv_parse_choice; ends with NULL. */
    int min, max;               /* For kv_parse_int. */
    bool one_run;               /* A program that this one starts must not inherit it. */
};

kv_setting_parser kv_parse_choice; /* An int or enum: the choice's index. Any letter case. */
kv_setting_parser kv_parse_int;    /* An int. */
kv_setting_parser kv_parse_bool;   /* A bool: yes, no, on, off, true, false, 1 or 0. */
kv_setting_parser kv_parse_text;   /* A char[KV_SETTING_TEXT_SIZE]. */

/* In any letter case. NULL if the table has none. */
const kv_setting *kv_setting_find(const kv_setting *table, const char *name);

/* Parses `text` into `settings`. An unknown name's error gives the nearest known one. */
bool kv_setting_apply(const kv_setting *table, void *settings, const char *name, const char *text,
                      kvga_error *error);
