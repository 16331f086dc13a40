/* Cutting an INI file into lines, for the reader and the updater alike. */
#pragma once

#include <string.h>
#include <strings.h>

#include "runtime/core.h"

/* What fits the 200-byte buffer of inih as distributions build it. */
enum { KV_INI_MAX_LINE = 198 };

typedef struct kv_span {
    const char *start;
    size_t length;
} kv_span;

/* In any letter case. */
static inline bool kv_span_is(kv_span span, const char *text)
{
    return strlen(text) == span.length && strncasecmp(span.start, text, span.length) == 0;
}

/* No-break spaces go too: they come with text that is pasted from a web page. */
kv_span kv_span_trim(kv_span span);

/* The line at `text`, with its ending: LF, CRLF or CR. */
static inline kv_span kv_ini_line(const char *text)
{
    size_t length = strcspn(text, "\r\n");
    length += text[length] == '\r';
    length += text[length] == '\n';
    return (kv_span){ text, length };
}

/* These take a trimmed line. */
static inline bool kv_ini_is_remark(kv_span line)
{
    return line.length == 0 || line.start[0] == ';' || line.start[0] == '#';
}

static inline bool kv_ini_heading(kv_span line, kv_span *name)
{
    const char *end = memchr(line.start, ']', line.length);
    if (!end || line.start[0] != '[')
        return false;
    *name = kv_span_trim((kv_span){ line.start + 1, (size_t)(end - line.start) - 1 });
    return true;
}

/* The file's text, which the caller frees. */
char *kv_ini_load_text(const char *path, kvga_error *error);
