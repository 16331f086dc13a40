/* A core's options and our own, and the user's wishes for them. A core may declare options as late
 * as while it loads its content, so wishes are gathered first and checked afterwards. */
#pragma once

#include <libretro.h>
#include <stdio.h>

#include "base/array.h"
#include "base/error.h"

enum { OPTIONS_INTERFACE_VERSION = 2 };

typedef enum option_group {
    OPTIONS_CORE,
    OPTIONS_PORTS,
    OPTIONS_BUTTONS,
    OPTIONS_HOST,
    OPTION_GROUPS
} option_group;

/* It lasts until the next declaration, which any call into the core may bring. */
typedef struct core_option {
    option_group group;
    char *key, *description, *help;
    char **values; /* As in files. It ends with NULL. */
    char **labels; /* As on screen. */
    int count, default_choice, choice;
    bool hidden;
} core_option;

/* Each overrides those before it. */
typedef enum wish_rank { WISH_FILE, WISH_KEPT, WISH_COMMAND, WISH_LIVE } wish_rank;

typedef struct option_wish {
    wish_rank rank;
    char *key, *value;
    char *origin; /* Where it was made, for a message. */
} option_wish;

/* Zeroed, it is empty. */
typedef struct option_set {
    KV_ARRAY(core_option) options;
    KV_ARRAY(option_wish) wishes; /* The latest last. */
    bool changed[OPTION_GROUPS];  /* For whoever follows that group to clear. */
} option_set;

void options_finish(option_set *set);

typedef struct option_desc {
    option_group group;
    const char *key, *description;
    const char *help, *default_value; /* These and the values' labels may be NULL. */
    const struct retro_core_option_value *values;
    int count;
} option_desc;

/* False if there is no memory. */
bool options_add(option_set *set, const option_desc *desc);
void options_forget(option_set *set, option_group group);

/* The three generations of the interface. Each replaces the core's options from before. */
bool options_declare_v0(option_set *set, const struct retro_variable *variables);
bool options_declare_v1(option_set *set, const struct retro_core_option_definition *definitions);
bool options_declare_v2(option_set *set, const struct retro_core_options_v2 *options);

/* NULL if there is no such option. */
core_option *options_find(const option_set *set, const char *key);

/* The options of a group that are not hidden. */
size_t options_count(const option_set *set, option_group group);
const core_option *options_at(const option_set *set, option_group group, size_t index);

/* The choice of one of our own options; 0 if it has not been declared. */
int options_choice(const option_set *set, const char *key);

/* -1 if the option has no such value. */
int option_index_of(const core_option *option, const char *value);

/* What the option would be with only the wishes up to this rank. */
int options_choice_by(const option_set *set, const core_option *option, wish_rank rank);

/* It overrides earlier wishes of its rank. */
bool options_wish(option_set *set, wish_rank rank, const char *key, const char *value,
                  const char *origin, kvga_error *error);

/* Takes wishes from retro.ini: the core's section, then the content's. `content` may be NULL. */
bool options_read_files(option_set *set, const char *core, const char *content,
                        const kvga_logger *logger, kvga_error *error);

/* Takes "KEY=VALUE" from the command line. */
bool options_assign(option_set *set, const char *assignment, kvga_error *error);

/* Refuses a typed wish for an unknown option or value, and says where it was made and what is
 * valid. What the menu kept may be for another version of the core, and is passed over. */
bool options_check(const option_set *set, kvga_error *error);

/* As a section of retro.ini. */
void options_print(const option_set *set, const char *core, FILE *out);
