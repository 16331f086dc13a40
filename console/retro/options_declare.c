/* The three ways in which a core declares its options. */
#include <stdlib.h>

#include "console/retro/options.h"

/* The text is "Description; default|second|third". It is cut up where it lies. */
static bool add_variable(option_set *set, const char *key, char *text)
{
    char *rest = text;
    const char *description = strsep(&rest, ";");
    if (!rest)
        return true;
    rest += strspn(rest, " ");

    KV_ARRAY(struct retro_core_option_value) values = { 0 };
    bool ok = true;
    while (ok && rest) {
        struct retro_core_option_value value = { strsep(&rest, "|") };
        ok = kv_array_add(&values, value);
    }
    ok = ok && options_add(set, &(option_desc){ OPTIONS_CORE, key, description,
                                                .values = values.items, (int)values.count });
    free(values.items);
    return ok;
}

static bool add_definition(option_set *set, option_desc desc)
{
    while (desc.count < RETRO_NUM_CORE_OPTION_VALUES_MAX && desc.values[desc.count].value)
        desc.count++;
    return desc.count == 0 || !desc.description || options_add(set, &desc);
}

bool options_declare_v0(option_set *set, const struct retro_variable *variables)
{
    options_forget(set, OPTIONS_CORE);
    bool ok = true;
    for (const struct retro_variable *each = variables; ok && each && each->key; each++) {
        char *text = strdup(each->value ? each->value : "");
        ok = text && add_variable(set, each->key, text);
        free(text);
    }
    return ok;
}

bool options_declare_v1(option_set *set, const struct retro_core_option_definition *definitions)
{
    options_forget(set, OPTIONS_CORE);
    bool ok = true;
    const struct retro_core_option_definition *each = definitions;
    for (; ok && each && each->key; each++)
        ok = add_definition(set, (option_desc){ OPTIONS_CORE, each->key, each->desc, each->info,
                                                each->default_value, each->values });
    return ok;
}

bool options_declare_v2(option_set *set, const struct retro_core_options_v2 *options)
{
    options_forget(set, OPTIONS_CORE);
    bool ok = true;
    const struct retro_core_option_v2_definition *each = options ? options->definitions : NULL;
    for (; ok && each && each->key; each++)
        ok = add_definition(set, (option_desc){ OPTIONS_CORE, each->key, each->desc, each->info,
                                                each->default_value, each->values });
    return ok;
}
