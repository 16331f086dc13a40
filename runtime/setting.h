/* Settings as tables. Each subsystem lists its own; app/config.c fills them from the configuration
 * files and from the variables, where the setting `name` is KMSVGA_NAME. */
#pragma once

#include "runtime/core.h"

enum { KV_SETTING_TEXT_SIZE = 4096, KV_LIST_SIZE = 768 };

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
};

kv_setting_parser kv_parse_choice; /* An int or enum: the choice's index. Any letter case. */
kv_setting_parser kv_parse_int;    /* An int. */
kv_setting_parser kv_parse_bool;   /* A bool: yes, no, on, off, true, false, 1 or 0. */
kv_setting_parser kv_parse_text;   /* A char[KV_SETTING_TEXT_SIZE]. */

/* Warns that a program goes on without a setting. The launcher shows such warnings on screen. */
#define KV_MISTAKE_PREFIX "ignoring a setting: "

static inline void kv_log_mistake(const kvga_logger *logger, const char *message)
{
    kv_log(logger, KVGA_LOG_WARNING, KV_MISTAKE_PREFIX "%s", message);
}

/* Finds `name` in the table and parses `text` into `settings`. An unknown name's error lists the
 * known ones. */
bool kv_setting_apply(const kv_setting *table, void *settings, const char *name, const char *text,
                      kvga_error *error);

/* For a message that says what would have been valid. An item that does not fit is left out. */
void kv_list_add(char list[KV_LIST_SIZE], const char *item);
