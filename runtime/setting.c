#include "runtime/setting.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void kv_list_add(char list[KV_LIST_SIZE], const char *item)
{
    size_t length = strlen(list);
    const char *comma = length ? ", " : "";
    if (length + strlen(comma) + strlen(item) < KV_LIST_SIZE)
        stpcpy(stpcpy(list + length, comma), item);
}

bool kv_parse_choice(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    char valid[KV_LIST_SIZE] = "";
    for (int index = 0; setting->choices[index]; index++) {
        if (strcasecmp(text, setting->choices[index]) == 0) {
            memcpy(field, &index, sizeof index);
            return true;
        }
        kv_list_add(valid, setting->choices[index]);
    }
    return kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%s\" is not one of: %s", text, valid);
}

bool kv_parse_int(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    char *end;
    errno = 0;
    long value = strtol(text, &end, 10);
    if (errno || end == text || *end || value < setting->min || value > setting->max)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%s\" is not a whole number from %d to %d",
                       text, setting->min, setting->max);
    *(int *)field = (int)value;
    return true;
}

bool kv_parse_bool(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    static const char *const words[] = {
        "no", "yes", "off", "on", "false", "true", "0", "1", NULL
    };
    int index;
    if (!kv_parse_choice(&(kv_setting){ .choices = words }, text, &index, error))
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

bool kv_setting_apply(const kv_setting *table, void *settings, const char *name, const char *text,
                      kvga_error *error)
{
    char known[KV_LIST_SIZE] = "";
    for (const kv_setting *setting = table; setting->name; setting++) {
        if (strcasecmp(name, setting->name) == 0)
            return setting->parse(setting, text, (char *)settings + setting->offset, error);
        kv_list_add(known, setting->name);
    }
    return kv_fail(error, KVGA_ERROR_ARGUMENT, "no such setting here; there are: %s", known);
}
