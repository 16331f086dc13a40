#include "base/setting.h"

#include "base/names.h"
#include "base/number.h"
#include "base/text.h"

bool kv_parse_choice(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    int index;
    if (!kv_name_parse(setting->choices, kv_bytes_of(text), &index, error))
        return false;
    memcpy(field, &index, sizeof index);
    return true;
}

bool kv_parse_int(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    return kv_int_parse(kv_text_trim(kv_bytes_of(text)), setting->min, setting->max, field, error);
}

bool kv_parse_bool(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    static const char *const words[] = {
        "no", "yes", "off", "on", "false", "true", "0", "1", NULL
    };
    int index;
    if (!kv_name_parse(words, kv_bytes_of(text), &index, error))
        return false;
    *(bool *)field = index % 2;
    return true;
}

bool kv_parse_text(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    size_t size = strlen(text) + 1;
    if (size > KV_SETTING_TEXT_SIZE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "longer than %d bytes", KV_SETTING_TEXT_SIZE - 1);
    memcpy(field, text, size);
    return true;
}

const kv_setting *kv_setting_find(const kv_setting *table, const char *name)
{
    for (const kv_setting *setting = table; setting->name; setting++)
        if (kv_text_is(kv_bytes_of(name), setting->name))
            return setting;
    return NULL;
}

bool kv_setting_apply(const kv_setting *table, void *settings, const char *name, const char *text,
                      kvga_error *error)
{
    const kv_setting *setting = kv_setting_find(table, name);
    if (setting)
        return setting->parse(setting, text, (char *)settings + setting->offset, error);

    kv_nearest nearest = { name };
    for (setting = table; setting->name; setting++)
        kv_nearest_offer(&nearest, setting->name);
    return kv_fail(error, KV_ERROR_UNKNOWN_NAME, "no such setting here; the nearest is %s",
                   nearest.name);
}
