#include "base/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/utf8.h"

static void add_string(kv_buffer *out, const char *text)
{
    kv_buffer_add_byte(out, '"');
    while (*text) {
        const char *start = text;
        uint32_t character = kv_utf8_next(&text);
        if (character == KV_NOT_UTF8 && *start != KV_NOT_UTF8)
            kv_buffer_print(out, "\\ufffd");
        else if (character < ' ')
            kv_buffer_print(out, "\\u%04" PRIx32, character);
        else if (character == '"' || character == '\\')
            kv_buffer_print(out, "\\%c", *start);
        else
            kv_buffer_add(out, start, (size_t)(text - start));
    }
    kv_buffer_add_byte(out, '"');
}

static void begin_value(kv_json *json, const char *key)
{
    if (json->needs_comma)
        kv_buffer_print(&json->out, json->breaks_line ? "," : ", ");
    if (json->breaks_line)
        kv_buffer_print(&json->out, "\n  ");
    json->breaks_line = false;
    if (key) {
        add_string(&json->out, key);
        kv_buffer_print(&json->out, ": ");
    }
    json->needs_comma = true;
}

void kv_json_open(kv_json *json, const char *key, char bracket)
{
    begin_value(json, key);
    kv_buffer_add_byte(&json->out, (uint8_t)bracket);
    json->needs_comma = false;
}

void kv_json_close(kv_json *json, char bracket)
{
    kv_buffer_add_byte(&json->out, (uint8_t)bracket);
    json->needs_comma = true;
}

void kv_json_text(kv_json *json, const char *key, const char *text)
{
    begin_value(json, key);
    if (text)
        add_string(&json->out, text);
    else
        kv_buffer_print(&json->out, "null");
}

void kv_json_integer(kv_json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    kv_buffer_print(&json->out, "%" PRId64, value);
}

void kv_json_real(kv_json *json, const char *key, double value, int digits)
{
    static const char numerals[] = "+-0123456789e";
    char printed[64] = "null";
    if (isfinite(value))
        snprintf(printed, sizeof printed, "%.*g", digits, value);
    /* What lies between the numerals is the program's locale's idea of a point. */
    size_t whole = isfinite(value) ? strspn(printed, numerals) : strlen(printed);
    const char *fraction = printed + whole + strcspn(printed + whole, numerals);
    begin_value(json, key);
    kv_buffer_print(&json->out, "%.*s%s%s", (int)whole, printed, *fraction ? "." : "", fraction);
}
