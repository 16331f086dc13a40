#include "console/image/package_list.h"

#include <limits.h>

#include "base/text.h"

bool package_list_parse(package_list *packages, kv_bytes text)
{
    const kv_bytes none = kv_bytes_of("");
    const package_record blank = { none, none, none, none, none, none };
    package_record record = blank;
    for (kv_lines lines = kv_lines_of(text); kv_lines_next(&lines) || record.name.size > 0;) {
        kv_bytes line = lines.line;
        if (kv_text_skip(&line, "Package: "))
            record.name = line;
        else if (kv_text_skip(&line, "Architecture: "))
            record.architecture = line;
        else if (kv_text_skip(&line, "Section: "))
            record.section = line;
        else if (kv_text_skip(&line, "Status: "))
            record.status = line;
        else if (kv_text_skip(&line, "Depends: "))
            record.depends = line;
        else if (kv_text_skip(&line, "Provides: "))
            record.provides = line;
        if (lines.line.size > 0)
            continue;
        bool is_installed = kv_text_is(record.status, "install ok installed") ||
                            kv_text_is(record.status, "hold ok installed");
        if (is_installed && !kv_array_add(packages, record))
            return false;
        record = blank;
    }
    return true;
}

/* Takes off one of a list such as "a (>= 1) | b:any", and gives its name. */
static bool take_name(kv_bytes *list, const char *separator, char name[NAME_MAX + 1])
{
    kv_bytes item = kv_text_take_word(list, separator);
    kv_text_copy(name, NAME_MAX + 1, kv_text_take_word(&item, " :("));
    return name[0];
}

static bool answers_to(const package_record *package, const char *wanted)
{
    char name[NAME_MAX + 1];
    for (kv_bytes rest = package->provides; take_name(&rest, ",", name);)
        if (strcmp(name, wanted) == 0)
            return true;
    return kv_text_is(package->name, wanted);
}

/* One that is already needed, or else the first that is installed. NULL if none is. */
static package_record *choose(const package_list *packages, kv_bytes alternatives)
{
    package_record *first = NULL;
    char name[NAME_MAX + 1];
    while (take_name(&alternatives, "|", name)) {
        for (size_t i = 0; i < packages->count; i++) {
            package_record *package = &packages->items[i];
            if (!answers_to(package, name))
                continue;
            if (package->is_needed)
                return package;
            first = first ? first : package;
        }
    }
    return first;
}

static void mark_dependencies(const package_list *packages, const package_record *package)
{
    for (kv_bytes rest = package->depends; rest.size > 0;) {
        package_record *chosen = choose(packages, kv_text_take_word(&rest, ","));
        if (chosen && !chosen->is_needed) {
            chosen->is_needed = true;
            mark_dependencies(packages, chosen);
        }
    }
}

bool package_list_name(const package_list *packages, const char *name)
{
    for (size_t i = 0; i < packages->count; i++) {
        if (kv_text_is(packages->items[i].name, name)) {
            packages->items[i].is_named = packages->items[i].is_needed = true;
            return true;
        }
    }
    return false;
}

void package_list_resolve(const package_list *packages)
{
    for (size_t i = 0; i < packages->count; i++)
        if (packages->items[i].is_named)
            mark_dependencies(packages, &packages->items[i]);
}
