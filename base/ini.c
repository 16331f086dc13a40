#include "base/ini.h"

#include "base/ini_line.h"
#include "base/text.h"

typedef struct reading {
    const kv_ini_reader *reader;
    bool passing_over; /* The section, whose heading was a mistake. */
    char section[KV_INI_MAX_LINE], name[KV_INI_MAX_LINE], value[KV_INI_MAX_LINE];
} reading;

static bool take_heading(reading *self, kv_ini_line line, kvga_error *error)
{
    const kv_ini_reader *reader = self->reader;
    self->passing_over = true;
    if (line.kind == KV_INI_BROKEN_HEADING)
        return kv_fail(error, KVGA_ERROR_FORMAT, "expected a \"]\" to end the heading");
    kv_text_copy(self->section, sizeof self->section, line.name);
    if (reader->take_heading && !reader->take_heading(reader->user, self->section, error))
        return false;
    self->passing_over = false;
    return true;
}

static bool take_entry(reading *self, kv_ini_line line, kvga_error *error)
{
    if (line.kind == KV_INI_BROKEN_ENTRY)
        return kv_fail(error, KVGA_ERROR_FORMAT,
                       "expected \"[section]\", \"name = value\" or a comment after \";\"");
    kv_text_copy(self->name, sizeof self->name, line.name);
    kv_ini_unquote(self->value, line.value);
    return self->reader->take_entry(self->reader->user, self->section, self->name, self->value,
                                    error);
}

static bool take_line(reading *self, kv_bytes text, kvga_error *error)
{
    kv_ini_line line = kv_ini_line_parse(text);
    if (line.kind == KV_INI_REMARK)
        return true;
    if (kv_text_trim(text).size > KV_INI_MAX_LINE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "longer than %d bytes", KV_INI_MAX_LINE);
    if (line.kind == KV_INI_HEADING || line.kind == KV_INI_BROKEN_HEADING)
        return take_heading(self, line, error);
    return self->passing_over || take_entry(self, line, error);
}

bool kv_ini_parse(kv_bytes text, const char *file, const kv_ini_reader *reader, kvga_error *error)
{
    if (memchr(text.data, '\0', text.size))
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s: not UTF-8 text; save it as UTF-8", file);
    reading self = { reader };
    kvga_error first = { 0 }, mistake;
    int mistakes = 0;
    kv_lines lines = kv_lines_of(text);
    while (kv_lines_next(&lines)) {
        if (take_line(&self, lines.line, &mistake))
            continue;
        kv_error_prefix(&mistake, "%s:%d", file, lines.number);
        if (mistake.code == KV_ERROR_UNKNOWN_NAME)
            kv_log_mistake(reader->logger, mistake.message);
        else if (mistakes++ == 0)
            first = mistake;
    }
    if (mistakes > 1)
        return kv_fail(error, first.code, "%s (the first of %d mistakes)", first.message, mistakes);
    return mistakes == 0 || kv_fail(error, first.code, "%s", first.message);
}
