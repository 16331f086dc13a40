#include "console/catalog/sheet.h"

#include "base/number.h"

enum { MAX_TIME_FIELD = 999, SECONDS_PER_MINUTE = 60, SECTORS_PER_SECOND = 75 };

static kv_bytes unquote(kv_bytes text)
{
    if (kv_text_skip(&text, "\""))
        return kv_bytes_first(text, kv_text_span_until(text, "\""));
    return text;
}

bool sheet_next_disc(kv_lines *lines, kv_bytes *name)
{
    while (kv_lines_next(lines)) {
        /* A bar starts the disc's label. */
        kv_bytes line = kv_bytes_first(lines->line, kv_text_span_until(lines->line, "|"));
        *name = unquote(kv_text_trim(line));
        if (name->size > 0 && name->data[0] != '#')
            return true;
    }
    return false;
}

/* The last word is the file's type. Some programs write a name with blanks and no quotes. */
static kv_bytes file_of(kv_bytes rest)
{
    rest = kv_text_trim(rest);
    if (kv_bytes_start_with(rest, "\""))
        return unquote(rest);
    const uint8_t *blank = memrchr(rest.data, ' ', rest.size);
    return blank ? kv_text_trim(kv_bytes_first(rest, (size_t)(blank - rest.data))) : rest;
}

static int take_time_field(kv_bytes *time)
{
    return kv_clamp(kv_digits_value(kv_text_take_word(time, ":" KV_BLANKS), 10), 0, MAX_TIME_FIELD);
}

static int sector_of(kv_bytes time)
{
    int minutes = take_time_field(&time);
    int seconds = minutes * SECONDS_PER_MINUTE + take_time_field(&time);
    return seconds * SECTORS_PER_SECOND + take_time_field(&time);
}

bool sheet_next_track(kv_lines *lines, sheet_track *track)
{
    track->mode = kv_bytes_of("");
    while (kv_lines_next(lines)) {
        kv_bytes rest = lines->line;
        kv_bytes keyword = kv_text_take_word(&rest, KV_BLANKS);
        if (kv_text_is(keyword, "FILE")) {
            track->file = file_of(rest);
            continue;
        }
        int64_t number = kv_digits_value(kv_text_take_word(&rest, KV_BLANKS), 10);
        if (kv_text_is(keyword, "TRACK"))
            track->mode = kv_text_take_word(&rest, KV_BLANKS);
        if (kv_text_is(keyword, "INDEX") && number == 1 && track->file.size > 0) {
            track->sector = sector_of(rest);
            return true;
        }
    }
    return false;
}

bool sheet_path(char path[PATH_MAX], const char *sheet, kv_bytes name)
{
    int folder_length = kv_bytes_start_with(name, "/") ? 0 : (int)(basename(sheet) - sheet);
    if (!kv_path_format(path, NULL, "%.*s%.*s", folder_length, sheet, KV_SHOW(name)))
        return false;
    for (char *letter = path + folder_length; *letter; letter++)
        if (*letter == '\\')
            *letter = '/';
    kv_path_simplify(path);
    return true;
}
