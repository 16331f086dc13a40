#include "console/retro/options.h"

#include <stdlib.h>
#include <string.h>

#include "base/names.h"
#include "base/setting.h"
#include "base/text.h"

typedef struct core_option {
    struct core_option *next;
    char *key, *description;
    size_t default_choice;
    char *choices[]; /* Ends with NULL. */
} core_option;

typedef struct option_wish {
    struct option_wish *next;
    char *key, *value, *origin;
} option_wish;

static void forget_options(option_set *set)
{
    for (core_option *option = set->options, *next; option; option = next) {
        next = option->next;
        for (char **choice = option->choices; *choice; choice++)
            free(*choice);
        free(option->key);
        free(option->description);
        free(option);
    }
    set->options = NULL;
}

void options_finish(option_set *set)
{
    forget_options(set);
    for (option_wish *wish = set->wishes, *next; wish; wish = next) {
        next = wish->next;
        free(wish->key);
        free(wish->value);
        free(wish->origin);
        free(wish);
    }
    set->wishes = NULL;
}

static char *copy_trimmed(const char *text, size_t length)
{
    kv_bytes trimmed = kv_text_trim((kv_bytes){ (const uint8_t *)text, length });
    return strndup((const char *)trimmed.data, trimmed.size);
}

bool options_wish(option_set *set, const char *key, size_t key_length, const char *value,
                  const char *origin, kvga_error *error)
{
    option_wish *wish = kv_allocate(1, sizeof *wish, error);
    if (!wish)
        return false;
    *wish = (option_wish){ set->wishes, copy_trimmed(key, key_length),
                           copy_trimmed(value, strlen(value)), strdup(origin) };
    set->wishes = wish;
    return (wish->key && wish->value && wish->origin) ||
           kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
}

bool options_assign(option_set *set, const char *assignment, kvga_error *error)
{
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "--option takes KEY=VALUE, not \"%s\"",
                       assignment);
    return options_wish(set, assignment, (size_t)(equals - assignment), equals + 1, "--option",
                        error);
}

/* Its choices are for the caller to fill. */
static core_option *add_option(option_set *set, const char *key, const char *description,
                               size_t description_length, size_t choices)
{
    core_option *option = calloc(1, sizeof *option + (choices + 1) * sizeof(char *));
    if (!option)
        return NULL;
    core_option **end = &set->options;
    while (*end)
        end = &(*end)->next;
    *end = option;
    option->key = strdup(key);
    option->description = strndup(description, description_length);
    return option->key && option->description ? option : NULL;
}

/* The text is "Description; default|second|third". */
static bool add_variable(option_set *set, const char *key, const char *text)
{
    const char *semicolon = text ? strchr(text, ';') : NULL;
    if (!semicolon)
        return true;
    const char *rest = semicolon + 1 + strspn(semicolon + 1, " ");
    size_t count = 1;
    for (const char *each = rest; *each; each++)
        count += *each == '|';

    core_option *option = add_option(set, key, text, (size_t)(semicolon - text), count);
    for (size_t i = 0; option && i < count; i++) {
        size_t length = strcspn(rest, "|");
        option->choices[i] = strndup(rest, length);
        if (!option->choices[i])
            return false;
        rest += length + 1;
    }
    return option;
}

static bool add_definition(option_set *set, const char *key, const char *description,
                           const struct retro_core_option_value *values, const char *default_value)
{
    size_t count = 0;
    while (count < RETRO_NUM_CORE_OPTION_VALUES_MAX && values[count].value)
        count++;
    if (count == 0 || !description)
        return true;

    core_option *option = add_option(set, key, description, strlen(description), count);
    for (size_t i = 0; option && i < count; i++) {
        option->choices[i] = strdup(values[i].value);
        if (!option->choices[i])
            return false;
        if (default_value && strcmp(values[i].value, default_value) == 0)
            option->default_choice = i;
    }
    return option;
}

static bool end_declaration(option_set *set, bool whole)
{
    if (!whole)
        forget_options(set);
    return whole;
}

bool options_declare_v0(option_set *set, const struct retro_variable *variables)
{
    forget_options(set);
    bool ok = true;
    for (const struct retro_variable *each = variables; ok && each && each->key; each++)
        ok = add_variable(set, each->key, each->value);
    return end_declaration(set, ok);
}

bool options_declare_v1(option_set *set, const struct retro_core_option_definition *definitions)
{
    forget_options(set);
    bool ok = true;
    const struct retro_core_option_definition *each = definitions;
    for (; ok && each && each->key; each++)
        ok = add_definition(set, each->key, each->desc, each->values, each->default_value);
    return end_declaration(set, ok);
}

bool options_declare_v2(option_set *set, const struct retro_core_options_v2 *options)
{
    forget_options(set);
    bool ok = true;
    const struct retro_core_option_v2_definition *each = options ? options->definitions : NULL;
    for (; ok && each && each->key; each++)
        ok = add_definition(set, each->key, each->desc, each->values, each->default_value);
    return end_declaration(set, ok);
}

static const core_option *find_option(const option_set *set, const char *key)
{
    const core_option *option = set->options;
    while (option && strcasecmp(option->key, key) != 0)
        option = option->next;
    return option;
}

static bool choose(const core_option *option, const char *value, int *choice, kvga_error *error)
{
    const kv_setting setting = { .choices = (const char *const *)option->choices };
    return kv_parse_choice(&setting, value, choice, error);
}

const char *options_value(const option_set *set, const char *key)
{
    const core_option *option = key ? find_option(set, key) : NULL;
    if (!option)
        return NULL;
    int choice;
    for (const option_wish *wish = set->wishes; wish; wish = wish->next)
        if (strcasecmp(wish->key, key) == 0 && choose(option, wish->value, &choice, NULL))
            return option->choices[choice];
    return option->choices[option->default_choice];
}

static bool fail_unknown(const option_set *set, kvga_error *error)
{
    kv_names keys = { 0 };
    for (const core_option *option = set->options; option; option = option->next)
        kv_names_add(&keys, option->key);
    return kv_fail(error, KVGA_ERROR_ARGUMENT,
                   "the core has no such option (see --list-options); it has: %s",
                   keys.length ? keys.text : "none");
}

bool options_check(const option_set *set, kvga_error *error)
{
    for (const option_wish *wish = set->wishes; wish; wish = wish->next) {
        const core_option *option = find_option(set, wish->key);
        int choice;
        if (!(option ? choose(option, wish->value, &choice, error) : fail_unknown(set, error)))
            return kv_fail_in(error, "%s: %s", wish->origin, wish->key);
    }
    return true;
}

void options_print(const option_set *set, const char *core, FILE *out)
{
    fprintf(out, "[%s]\n", core);
    for (const core_option *option = set->options; option; option = option->next) {
        fprintf(out, "; %s: ", option->description);
        for (size_t i = 0; option->choices[i]; i++)
            fprintf(out, "%s%s", i ? " | " : "", option->choices[i]);
        fprintf(out, "\n%s = %s\n", option->key, options_value(set, option->key));
    }
}
