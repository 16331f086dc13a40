/* A core's options, and the user's wishes for them. A core may declare options as late as while it
 * loads its content, so wishes are gathered first and checked afterwards. */
#pragma once

#include <libretro.h>
#include <stdio.h>

#include "base/error.h"

enum { OPTIONS_INTERFACE_VERSION = 2 };

/* Zeroed, it is empty. */
typedef struct option_set {
    struct core_option *options;
    struct option_wish *wishes; /* The latest first. */
} option_set;

void options_finish(option_set *set);

/* `origin` says where it was made, for a message. It overrides earlier wishes. */
bool options_wish(option_set *set, const char *key, size_t key_length, const char *value,
                  const char *origin, kvga_error *error);

/* Takes wishes from retro.ini: the core's section, then the content's. `content` may be NULL. */
bool options_read_files(option_set *set, const char *core, const char *content,
                        const kvga_logger *logger, kvga_error *error);

/* Takes "KEY=VALUE" from the command line. */
bool options_assign(option_set *set, const char *assignment, kvga_error *error);

/* The three generations of the interface. Each replaces the options declared before. */
bool options_declare_v0(option_set *set, const struct retro_variable *variables);
bool options_declare_v1(option_set *set, const struct retro_core_option_definition *definitions);
bool options_declare_v2(option_set *set, const struct retro_core_options_v2 *options);

/* One of the option's own choices, or NULL if there is no such option. */
const char *options_value(const option_set *set, const char *key);

/* Refuses a wish for an unknown option or value, and says where it was made and what is valid. */
bool options_check(const option_set *set, kvga_error *error);

/* As a section of retro.ini. */
void options_print(const option_set *set, const char *core, FILE *out);
