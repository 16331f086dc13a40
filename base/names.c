#include "base/names.h"

#include <stdio.h>

#include "base/text.h"

enum { MAX_COMPARED = 255 };

void kv_names_add(kv_names *names, const char *name)
{
    static const char more[] = "...";
    size_t room = sizeof names->text - names->length;
    if (room == 0)
        return;
    const char *comma = names->length ? ", " : "";
    bool fits = strlen(name) + strlen(", , ") + sizeof more <= room;
    int length = snprintf(names->text + names->length, room, "%s%s", comma, fits ? name : more);
    names->length += fits ? (size_t)length : room;
}

/* Levenshtein's distance, keeping one row of its table. */
static size_t count_slips(kv_bytes a, kv_bytes b)
{
    int row[MAX_COMPARED + 1];
    for (size_t j = 0; j <= b.size; j++)
        row[j] = (int)j;
    for (size_t i = 0; i < a.size; i++) {
        int diagonal = row[0]++;
        for (size_t j = 0; j < b.size; j++) {
            int replaced = diagonal + (kv_lower(a.data[i]) != kv_lower(b.data[j]));
            diagonal = row[j + 1];
            row[j + 1] = kv_min(replaced, kv_min(row[j], row[j + 1]) + 1);
        }
    }
    return (size_t)row[b.size];
}

void kv_nearest_offer(kv_nearest *nearest, const char *name)
{
    size_t slips = count_slips(kv_bytes_first(kv_bytes_of(nearest->typed), MAX_COMPARED),
                               kv_bytes_first(kv_bytes_of(name), MAX_COMPARED));
    if (!nearest->name || slips < nearest->slips) {
        nearest->name = name;
        nearest->slips = slips;
    }
}

bool kv_name_parse(const char *const *names, kv_bytes word, int *index, kvga_error *error)
{
    for (int i = 0; names[i]; i++) {
        if (kv_text_is(word, names[i])) {
            *index = i;
            return true;
        }
    }
    kv_names valid = { 0 };
    for (int i = 0; names[i]; i++)
        kv_names_add(&valid, names[i]);
    return kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%.*s\" is not one of: %s", KV_SHOW(word),
                   valid.text);
}
