#include "console/retro/options.h"

#include <stdlib.h>

#include "base/names.h"
#include "base/setting.h"
#include "base/text.h"

static void free_option(const core_option *option)
{
    for (int i = 0; i < option->count; i++) {
        free(option->values[i]);
        free(option->labels[i]);
    }
    free(option->values);
    free(option->labels);
    free(option->key);
    free(option->description);
    free(option->help);
}

static void free_wish(const option_wish *wish)
{
    free(wish->key);
    free(wish->value);
    free(wish->origin);
}

void options_finish(option_set *set)
{
    for (size_t i = 0; i < set->options.count; i++)
        free_option(&set->options.items[i]);
    for (size_t i = 0; i < set->wishes.count; i++)
        free_wish(&set->wishes.items[i]);
    free(set->options.items);
    free(set->wishes.items);
    *set = (option_set){ 0 };
}

void options_forget(option_set *set, option_group group)
{
    size_t kept = 0;
    for (size_t i = 0; i < set->options.count; i++) {
        const core_option *option = &set->options.items[i];
        if (option->group == group)
            free_option(option);
        else
            set->options.items[kept++] = *option;
    }
    set->options.count = kept;
}

static bool copy_values(core_option *option, const option_desc *desc)
{
    option->values = calloc((size_t)desc->count + 1, sizeof *option->values);
    option->labels = calloc((size_t)desc->count + 1, sizeof *option->labels);
    bool ok = option->values && option->labels;
    for (int i = 0; ok && i < desc->count; i++) {
        const struct retro_core_option_value *each = &desc->values[i];
        option->values[i] = strdup(each->value);
        option->labels[i] = strdup(each->label ? each->label : each->value);
        option->count++;
        ok = option->values[i] && option->labels[i];
    }
    return ok;
}

bool options_add(option_set *set, const option_desc *desc)
{
    core_option option = { desc->group, strdup(desc->key), strdup(desc->description),
                           strdup(desc->help ? desc->help : "") };
    bool ok = option.key && option.description && option.help && copy_values(&option, desc);
    if (ok) {
        if (desc->default_value)
            option.default_choice = kv_max(option_index_of(&option, desc->default_value), 0);
        option.choice = options_choice_by(set, &option, WISH_LIVE);
        ok = kv_array_add(&set->options, option);
    }
    if (!ok)
        free_option(&option);
    return ok;
}

core_option *options_find(const option_set *set, const char *key)
{
    for (size_t i = 0; key && i < set->options.count; i++)
        if (strcasecmp(set->options.items[i].key, key) == 0)
            return &set->options.items[i];
    return NULL;
}

static bool shows_in(const core_option *option, option_group group)
{
    return option->group == group && !option->hidden;
}

size_t options_count(const option_set *set, option_group group)
{
    size_t count = 0;
    for (size_t i = 0; i < set->options.count; i++)
        count += shows_in(&set->options.items[i], group);
    return count;
}

const core_option *options_at(const option_set *set, option_group group, size_t index)
{
    for (size_t i = 0; i < set->options.count; i++)
        if (shows_in(&set->options.items[i], group) && index-- == 0)
            return &set->options.items[i];
    return NULL;
}

int options_choice(const option_set *set, const char *key)
{
    const core_option *option = options_find(set, key);
    return option ? option->choice : 0;
}

static bool parse_value(const core_option *option, const char *value, int *choice,
                        kvga_error *error)
{
    /* Some values differ only in their letter case. */
    for (*choice = 0; *choice < option->count; ++*choice)
        if (strcmp(option->values[*choice], value) == 0)
            return true;
    const kv_setting setting = { .choices = (const char *const *)option->values };
    return kv_parse_choice(&setting, value, choice, error);
}

int option_index_of(const core_option *option, const char *value)
{
    int choice;
    return parse_value(option, value, &choice, NULL) ? choice : -1;
}

int options_choice_by(const option_set *set, const core_option *option, wish_rank rank)
{
    int choice = option->default_choice;
    wish_rank best = WISH_FILE;
    for (size_t i = 0; i < set->wishes.count; i++) {
        const option_wish *wish = &set->wishes.items[i];
        if (wish->rank < best || wish->rank > rank || strcasecmp(wish->key, option->key) != 0)
            continue;
        int index = option_index_of(option, wish->value);
        if (index >= 0) {
            choice = index;
            best = wish->rank;
        }
    }
    return choice;
}

/* A core may set an option in every frame, so such a wish takes the place of the one before. */
static option_wish *live_wish_for(const option_set *set, const char *key)
{
    for (size_t i = 0; i < set->wishes.count; i++) {
        option_wish *wish = &set->wishes.items[i];
        if (wish->rank == WISH_LIVE && strcasecmp(wish->key, key) == 0)
            return wish;
    }
    return NULL;
}

bool options_wish(option_set *set, wish_rank rank, const char *key, const char *value,
                  const char *origin, kvga_error *error)
{
    option_wish wish = { rank, strdup(key), strdup(value), strdup(origin) };
    option_wish *old = rank == WISH_LIVE ? live_wish_for(set, key) : NULL;
    if (!wish.key || !wish.value || !wish.origin || !(old || kv_array_add(&set->wishes, wish))) {
        free_wish(&wish);
        return kv_fail_memory(error);
    }
    if (old) {
        free_wish(old);
        *old = wish;
    }
    core_option *option = options_find(set, key);
    if (option) {
        option->choice = options_choice_by(set, option, WISH_LIVE);
        set->changed[option->group] = true;
    }
    return true;
}

static char *copy_trimmed(kv_bytes text)
{
    kv_bytes trimmed = kv_text_trim(text);
    return strndup((const char *)trimmed.data, trimmed.size);
}

bool options_assign(option_set *set, const char *assignment, kvga_error *error)
{
    kv_bytes before, after;
    if (!kv_text_split(kv_bytes_of(assignment), "=", &before, &after))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "--option takes KEY=VALUE, not \"%s\"",
                       assignment);
    char *key = copy_trimmed(before), *value = copy_trimmed(after);
    bool ok = ((key && value) || kv_fail_memory(error)) &&
              options_wish(set, WISH_COMMAND, key, value, "--option", error);
    free(key);
    free(value);
    return ok;
}

static bool fail_unknown(const option_set *set, kvga_error *error)
{
    kv_names keys = { 0 };
    for (option_group group = 0; group < OPTION_GROUPS; group++)
        for (size_t i = 0; i < set->options.count; i++)
            if (set->options.items[i].group == group)
                kv_names_add(&keys, set->options.items[i].key);
    return kv_fail(error, KVGA_ERROR_ARGUMENT,
                   "the core has no such option (see --list-options); it has: %s", keys.text);
}

static bool check_wish(const option_set *set, const option_wish *wish, kvga_error *error)
{
    const core_option *option = options_find(set, wish->key);
    if (!option)
        return fail_unknown(set, error);
    int choice;
    return parse_value(option, wish->value, &choice, error);
}

bool options_check(const option_set *set, kvga_error *error)
{
    for (size_t i = 0; i < set->wishes.count; i++) {
        const option_wish *wish = &set->wishes.items[i];
        bool typed = wish->rank == WISH_FILE || wish->rank == WISH_COMMAND;
        if (typed && !check_wish(set, wish, error))
            return kv_fail_in(error, "%s: %s", wish->origin, wish->key);
    }
    return true;
}

static void print_option(const core_option *option, FILE *out)
{
    fprintf(out, "; %s: ", option->description);
    for (int i = 0; i < option->count; i++)
        fprintf(out, "%s%s", i ? " | " : "", option->values[i]);
    fprintf(out, "\n%s = %s\n", option->key, option->values[option->choice]);
}

void options_print(const option_set *set, const char *core, FILE *out)
{
    fprintf(out, "[%s]\n", core);
    for (option_group group = 0; group < OPTION_GROUPS; group++)
        for (size_t i = 0; i < set->options.count; i++)
            if (set->options.items[i].group == group)
                print_option(&set->options.items[i], out);
}
