#include "app/ini.h"

#include <ini.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/ini_lines.h"

typedef struct reading {
    char section[KV_INI_MAX_LINE + 1]; /* inih would cut a long name short, and says nothing. */
    bool refused;
    kv_ini_handler *handler;
    void *user;
    kvga_error *error;
} reading;

static char *copy_span(char *buffer, size_t size, kv_span span)
{
    snprintf(buffer, size, "%.*s", (int)span.length, span.start);
    return buffer;
}

/* People bring habits from other files: a comment after " #", and quotes round the value. */
static kv_span bare_value(const char *value)
{
    size_t length = 0;
    for (bool quote = false; value[length]; length++) {
        if (value[length] == '"')
            quote = !quote;
        else if (!quote && length > 0 && value[length] == '#' && strchr(" \t", value[length - 1]) &&
                 strchr(" \t", value[length + 1]))
            break;
    }
    kv_span bare = kv_span_trim((kv_span){ value, length });
    bool quoted = bare.length >= 2 && bare.start[0] == '"' &&
                  memchr(bare.start + 1, '"', bare.length - 1) == bare.start + bare.length - 1;
    return quoted ? (kv_span){ bare.start + 1, bare.length - 2 } : bare;
}

static int take_entry(void *user, const char *section, const char *name, const char *value)
{
    (void)section;
    reading *file = user;
    char key[KV_INI_MAX_LINE], bare[KV_INI_MAX_LINE];
    copy_span(key, sizeof key, kv_span_trim((kv_span){ name, strlen(name) }));
    copy_span(bare, sizeof bare, bare_value(value));
    file->refused = !file->handler(file->user, file->section, key, bare, file->error);
    return 1;
}

/* inih gets one trimmed line at a time, since it takes an indented one to continue the value above.
 * What follows a broken heading belongs to no section, rather than to the one before. */
static bool read_line(reading *file, kv_span line)
{
    kv_span heading = line;
    if (kv_ini_heading(line, &heading) || line.start[0] == '[')
        copy_span(file->section, sizeof file->section, heading);
    if (line.length > KV_INI_MAX_LINE)
        return kv_fail(file->error, KVGA_ERROR_LIMIT, "longer than %d bytes", KV_INI_MAX_LINE);
    char text[KV_INI_MAX_LINE + 1];
    file->refused = false;
    if (ini_parse_string(copy_span(text, sizeof text, line), take_entry, file) != 0)
        return kv_fail(file->error, KVGA_ERROR_FORMAT,
                       "expected \"[section]\", \"name = value\" or a comment after \";\"");
    return !file->refused;
}

bool kv_ini_read(const char *path, kv_ini_handler *handler, void *user, kvga_error *error)
{
    char *text = kv_ini_load_text(path, error);
    if (!text)
        return false;
    kvga_error first, later;
    reading file = { .handler = handler, .user = user, .error = &first };
    int mistakes = 0, first_line = 0;
    const char *rest = kv_skip_byte_order_mark(text);
    for (int number = 1; *rest; number++) {
        kv_span whole = kv_ini_line(rest), line = kv_span_trim(whole);
        rest += whole.length;
        if (kv_ini_is_remark(line) || read_line(&file, line))
            continue;
        if (mistakes++ == 0)
            first_line = number;
        file.error = &later;
    }
    free(text);
    if (mistakes > 1)
        return kv_fail(error, first.code, "%s:%d: %s (the first of %d mistakes)", path, first_line,
                       first.message, mistakes);
    return !mistakes || kv_fail(error, first.code, "%s:%d: %s", path, first_line, first.message);
}
