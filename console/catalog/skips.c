#include "console/catalog/skips.h"

#include <stdio.h>
#include <stdlib.h>

#include "console/catalog/title.h"

enum { MAX_PLACES = 200 };

static const struct {
    const char *noun, *one, *many;
    bool detail_is_example;
} wordings[] = {
    [SKIP_LIMIT] = { "game", "is past the limit of ", "are past the limit of " },
    [SKIP_NEEDS_CORE] = { "game", "needs a core: ", "need a core: " },
    [SKIP_ARCHIVE] = { "game", "must be unpacked, or zipped: kmsvga does not read ",
                       "must be unpacked, or zipped: kmsvga does not read " },
    [SKIP_BROKEN_ENTRY] = { "file", "is a broken entry: ", "are broken entries, such as ", true },
    [SKIP_UNREADABLE] = { "item", "cannot be read: ", "cannot be read, such as ", true },
    [SKIP_DAMAGED_RECORD] = { "record", "is damaged, in ", "are damaged, in " },
    [SKIP_NO_SYSTEM] = { "file", "must go in its system's folder: ",
                         "must go in their systems' folders, such as ", true },
    [SKIP_UNKNOWN] = { "file", "is of no known kind: ", "are of no known kind, such as ", true },
    [SKIP_HIDDEN] = { "game", "is hidden by ", "are hidden by " },
    [SKIP_BIOS] = { "file", "is a BIOS: ", "are BIOS files, such as ", true },
    [SKIP_DATA] = { "file", "is a game's data: ", "are games' data, such as ", true },
    [SKIP_CLUTTER] = { "file", "is a save, a note or a leftover: ",
                       "are saves, notes or leftovers, such as ", true },
};

static catalog_skip *find(const skip_list *skips, const catalog_skip *wanted)
{
    for (size_t i = skips->count; i-- > 0;) {
        catalog_skip *skip = &skips->items[i];
        if (skip->reason == wanted->reason && strcmp(skip->place, wanted->place) == 0 &&
            (wordings[skip->reason].detail_is_example || strcmp(skip->detail, wanted->detail) == 0))
            return skip;
    }
    return NULL;
}

void skips_add(skip_list *skips, skip_reason reason, const char *place, const char *detail)
{
    catalog_skip fresh = { .count = 1, .reason = reason };
    title_compose(fresh.place, sizeof fresh.place, place);
    title_compose(fresh.detail, sizeof fresh.detail, detail);
    catalog_skip *same = find(skips, &fresh);
    if (!same && skips->count >= MAX_PLACES) {
        strcpy(fresh.place, "other folders");
        same = find(skips, &fresh);
    }
    if (same)
        same->count++;
    else
        (void)kv_array_add(skips, fresh);
}

static int by_weight(const void *a, const void *b)
{
    const catalog_skip *first = a, *second = b;
    if (first->reason != second->reason)
        return (int)first->reason - (int)second->reason;
    if (first->count != second->count)
        return second->count - first->count;
    return strcmp(first->place, second->place);
}

static void write_text(catalog_skip *skip)
{
    char text[sizeof skip->text];
    bool is_one = skip->count == 1;
    snprintf(text, sizeof text, "%d %s%s in %s %s%s", skip->count, wordings[skip->reason].noun,
             is_one ? "" : "s", skip->place,
             is_one ? wordings[skip->reason].one : wordings[skip->reason].many, skip->detail);
    memcpy(skip->text, text, sizeof text);
}

int skips_report(skip_list *skips, const kvga_logger *logger)
{
    if (skips->count > 0)
        qsort(skips->items, skips->count, sizeof *skips->items, by_weight);
    int sum = 0;
    for (size_t i = 0; i < skips->count; i++) {
        catalog_skip *skip = &skips->items[i];
        /* A broken entry has had a warning of its own, which says more. */
        bool warns = skip->reason < SKIP_UNKNOWN && skip->reason != SKIP_BROKEN_ENTRY;
        write_text(skip);
        if (skip->count != skip->logged_count)
            kv_log(logger, warns ? KVGA_LOG_WARNING : KVGA_LOG_INFO, "%s", skip->text);
        skip->logged_count = skip->count;
        sum += skip->count;
    }
    return sum;
}
