#include "app/ini.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/file.h"
#include "app/ini_lines.h"

/* INI has no escapes, so text that would read back as something else is refused. */
static bool check_text(const char *text, const char *forbidden, size_t room, kvga_error *error)
{
    if (strpbrk(text, "\r\n") || strpbrk(text, forbidden) || strstr(text, " # ") ||
        text[0] == '"' || strlen(text) > room)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "\"%s\" cannot be stored in an INI file", text);
    return true;
}

static bool check_section(const kv_ini_section *section, kvga_error *error)
{
    enum { NAME_ROOM = 64 };
    bool ok = check_text(section->name, "];", KV_INI_MAX_LINE - strlen("[]"), error);
    for (size_t i = 0; ok && i < section->count; i++) {
        const kv_ini_entry *entry = &section->entries[i];
        ok = check_text(entry->name, "[=:;#", NAME_ROOM, error) &&
             (!entry->value ||
              check_text(entry->value, ";", KV_INI_MAX_LINE - strlen(entry->name) - strlen(" = "),
                         error));
    }
    return ok;
}

static bool is_superseded(kv_span line, const kv_ini_section *section)
{
    if (kv_ini_is_remark(line))
        return false;
    kv_span name = kv_span_trim((kv_span){ line.start, strcspn(line.start, "=:\r\n") });
    for (size_t i = 0; i < section->count; i++)
        if (kv_span_is(name, section->entries[i].name))
            return true;
    return section->replaces;
}

static void print_entries(FILE *out, const kv_ini_section *section, const char *newline)
{
    for (size_t i = 0; i < section->count; i++)
        if (section->entries[i].value)
            fprintf(out, "%s = %s%s", section->entries[i].name, section->entries[i].value, newline);
}

static void print_updated(FILE *out, const char *text, const kv_ini_section *section)
{
    const char *newline = strstr(text, "\r\n") ? "\r\n" : "\n";
    const char *rest = kv_skip_byte_order_mark(text);
    fwrite(text, 1, (size_t)(rest - text), out);

    bool inside = false, written = false;
    while (*rest) {
        kv_span whole = kv_ini_line(rest), line = kv_span_trim(whole), name;
        rest += whole.length;
        if (kv_ini_heading(line, &name))
            inside = kv_span_is(name, section->name);
        else if (inside && is_superseded(line, section))
            continue;
        fwrite(whole.start, 1, whole.length, out);
        if (!strchr("\r\n", rest[-1]))
            fputs(newline, out);
        if (inside && !written) {
            print_entries(out, section, newline);
            written = true;
        }
    }
    if (!written) {
        fprintf(out, "%s[%s]%s", *text ? newline : "", section->name, newline);
        print_entries(out, section, newline);
    }
}

static bool write_updated(const char *path, const char *text, const kv_ini_section *section,
                          kvga_error *error)
{
    char *updated = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&updated, &size);
    if (!out)
        return kv_fail_errno(error, "%s", path);
    print_updated(out, text, section);
    bool ok = (fclose(out) == 0 || kv_fail_errno(error, "%s", path)) &&
              kv_file_make_parents(path, error) && kv_file_write(path, updated, size, error);
    free(updated);
    return ok;
}

bool kv_ini_update(const char *path, const kv_ini_section *section, kvga_error *error)
{
    if (!check_section(section, error))
        return kv_fail_in(error, "%s", path);
    if (access(path, F_OK) != 0 && errno == ENOENT)
        return write_updated(path, "", section, error);
    char *text = kv_ini_load_text(path, error);
    bool ok = text && write_updated(path, text, section, error);
    free(text);
    return ok;
}
