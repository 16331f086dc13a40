#include "base/ini.h"

#include <stdlib.h>

#include "base/ini_line.h"
#include "base/text.h"

typedef struct rewriting {
    const kv_ini_section *section;
    kv_buffer *out;
    const char *newline;
    bool *placed; /* For each entry: whether it has a line. */
} rewriting;

/* Names have no quotes, so one that reads back as something else cannot be stored. */
static bool check_line(kv_ini_kind kind, const char *name, const char *value, kvga_error *error)
{
    kv_buffer text = { 0 };
    kv_buffer_print(&text, kind == KV_INI_HEADING ? "[%s]" : "%s = ", name);
    kv_ini_quote(&text, value ? value : "");
    kv_ini_line line = kv_ini_line_parse(kv_buffer_bytes(&text));
    bool ok = line.kind == kind && kv_text_is(line.name, name) && text.size <= KV_INI_MAX_LINE &&
              !strpbrk(kv_buffer_text(&text), "\r\n");
    if (!ok)
        kv_error_set(error, KVGA_ERROR_ARGUMENT, "%.200s cannot be stored in an INI file",
                     kv_buffer_text(&text));
    free(text.data);
    return ok;
}

static bool check_section(const kv_ini_section *section, kvga_error *error)
{
    bool ok = check_line(KV_INI_HEADING, section->name, "", error);
    for (size_t i = 0; ok && i < section->count; i++)
        ok = check_line(KV_INI_ENTRY, section->entries[i].name, section->entries[i].value, error);
    return ok;
}

/* The section's count of entries if it has none of that name. */
static size_t find_entry(const kv_ini_section *section, kv_bytes name)
{
    size_t i = 0;
    while (i < section->count && !kv_text_is(name, section->entries[i].name))
        i++;
    return i;
}

/* Follows the headings, and returns whether this is an entry of the section. */
static bool is_own_entry(const rewriting *self, kv_ini_line line, bool *inside)
{
    if (line.kind == KV_INI_HEADING || line.kind == KV_INI_BROKEN_HEADING)
        *inside = line.kind == KV_INI_HEADING && kv_text_is(line.name, self->section->name);
    return *inside && line.kind == KV_INI_ENTRY;
}

static void note_present_entries(rewriting *self, kv_bytes text)
{
    bool inside = false;
    kv_lines lines = kv_lines_of(text);
    while (kv_lines_next(&lines)) {
        kv_ini_line line = kv_ini_line_parse(lines.line);
        if (is_own_entry(self, line, &inside))
            self->placed[find_entry(self->section, line.name)] = true;
    }
}

static void add_missing_entries(rewriting *self)
{
    for (size_t i = 0; i < self->section->count; i++) {
        if (self->placed[i] || !self->section->entries[i].value)
            continue;
        kv_buffer_print(self->out, "%s = ", self->section->entries[i].name);
        kv_ini_quote(self->out, self->section->entries[i].value);
        kv_buffer_print(self->out, "%s", self->newline);
        self->placed[i] = true;
    }
}

static void copy_line(const rewriting *self, kv_bytes text)
{
    kv_buffer_print(self->out, "%.*s%s", KV_SHOW(text), self->newline);
}

/* Only the value changes. An entry that goes leaves its comment behind. */
static void rewrite_entry(const rewriting *self, kv_bytes text, kv_ini_line line)
{
    size_t index = find_entry(self->section, line.name);
    bool is_named = index < self->section->count;
    if (is_named && self->section->entries[index].value) {
        kv_bytes lead = kv_bytes_first(text, (size_t)(line.value.data - text.data));
        kv_bytes tail = kv_bytes_after(text, lead.size + line.value.size);
        kv_buffer_add(self->out, lead.data, lead.size);
        kv_ini_quote(self->out, self->section->entries[index].value);
        if (line.comment.size > 0 && kv_text_span(tail, KV_BLANKS) == 0)
            kv_buffer_add_byte(self->out, ' ');
        copy_line(self, tail);
    } else if (!is_named && !self->section->replaces) {
        copy_line(self, text);
    } else if (line.comment.size > 0) {
        copy_line(self, line.comment);
    }
}

static void rewrite_lines(rewriting *self, kv_bytes text)
{
    kv_lines lines = kv_lines_of(text);
    kv_buffer_add(self->out, text.data, text.size - lines.rest.size);
    bool inside = false, found = false;
    while (kv_lines_next(&lines)) {
        kv_ini_line line = kv_ini_line_parse(lines.line);
        if (is_own_entry(self, line, &inside))
            rewrite_entry(self, lines.line, line);
        else
            copy_line(self, lines.line);
        if (inside)
            add_missing_entries(self);
        found |= inside;
    }
    if (found)
        return;
    kv_buffer_print(self->out, "%s[%s]%s", lines.number ? self->newline : "", self->section->name,
                    self->newline);
    add_missing_entries(self);
}

bool kv_ini_rewrite(kv_bytes text, const kv_ini_section *section, kv_buffer *out, kvga_error *error)
{
    if (memchr(text.data, '\0', text.size))
        return kv_fail(error, KVGA_ERROR_FORMAT, "not UTF-8 text; save it as UTF-8");
    if (!check_section(section, error))
        return false;
    rewriting self = {
        .section = section,
        .out = out,
        .newline = memmem(text.data, text.size, "\r\n", 2) ? "\r\n" : "\n",
        .placed = kv_allocate(section->count + 1, sizeof(bool), error),
    };
    if (!self.placed)
        return false;
    note_present_entries(&self, text);
    rewrite_lines(&self, text);
    free(self.placed);
    return kv_buffer_check(out, error);
}
