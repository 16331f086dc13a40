#include "base/ini_line.h"

#include "base/text.h"

static bool is_blank(uint8_t byte)
{
    return byte == ' ' || byte == '\t';
}

/* A '#' needs a blank after it too, so that "#ff8000" and "Track #2" are values. */
static bool starts_comment(kv_bytes text, size_t at)
{
    if (at == 0 || !is_blank(text.data[at - 1]))
        return false;
    bool before_blank = at + 1 == text.size || is_blank(text.data[at + 1]);
    return text.data[at] == ';' || (text.data[at] == '#' && before_blank);
}

/* The size of the quotation that starts the text, in which "" is one quote; 0 if there is none. */
static size_t quotation_size(kv_bytes text)
{
    if (!kv_bytes_start_with(text, "\""))
        return 0;
    for (size_t at = 1; at < text.size; at++) {
        if (kv_bytes_start_with(kv_bytes_after(text, at), "\"\""))
            at++;
        else if (text.data[at] == '"')
            return at + 1;
    }
    return 0;
}

/* A quote after a digit is a mark for inches, and opens nothing. */
static size_t size_before_comment(kv_bytes text)
{
    size_t at = 0;
    while (at < text.size && !starts_comment(text, at)) {
        bool after_digit = at > 0 && text.data[at - 1] >= '0' && text.data[at - 1] <= '9';
        size_t quoted = after_digit ? 0 : quotation_size(kv_bytes_after(text, at));
        at += quoted ? quoted : 1;
    }
    return at;
}

/* A game's name may have brackets of its own, even odd ones. So the heading ends at the last ']'
 * before a comment, and no comment starts inside brackets. */
static kv_ini_line parse_heading(kv_bytes line)
{
    size_t end = 0;
    int depth = 0;
    for (size_t at = 0; at < line.size; at++) {
        bool after_bracket = end > 0 && depth <= 0;
        if (after_bracket && (starts_comment(line, at) || (at == end + 1 && line.data[at] == ';')))
            break;
        depth += (line.data[at] == '[') - (line.data[at] == ']');
        end = line.data[at] == ']' ? at : end;
    }
    if (end == 0)
        return (kv_ini_line){ KV_INI_BROKEN_HEADING };
    return (kv_ini_line){ KV_INI_HEADING,
                          kv_text_trim(kv_bytes_after(kv_bytes_first(line, end), 1)) };
}

static kv_ini_line parse_entry(kv_bytes line)
{
    kv_bytes name, rest;
    if (!kv_text_split(line, "=:", &name, &rest) || size_before_comment(name) < name.size)
        return (kv_ini_line){ KV_INI_BROKEN_ENTRY };
    size_t size = size_before_comment(rest);
    return (kv_ini_line){ KV_INI_ENTRY, kv_text_trim(name),
                          kv_text_trim(kv_bytes_first(rest, size)), kv_bytes_after(rest, size) };
}

kv_ini_line kv_ini_line_parse(kv_bytes line)
{
    line = kv_text_trim(line);
    if (line.size == 0 || line.data[0] == ';' || line.data[0] == '#')
        return (kv_ini_line){ KV_INI_REMARK };
    return line.data[0] == '[' ? parse_heading(line) : parse_entry(line);
}

/* Quotes that do not hold the whole value, as in a command's words, are part of it. */
void kv_ini_unquote(char *string, kv_bytes value)
{
    if (value.size == 0 || quotation_size(value) != value.size) {
        kv_text_copy(string, value.size + 1, value);
        return;
    }
    for (size_t at = 1; at < value.size - 1; at++) {
        *string++ = (char)value.data[at];
        at += value.data[at] == '"';
    }
    *string = '\0';
}

void kv_ini_quote(kv_buffer *out, const char *string)
{
    kv_bytes text = kv_bytes_of(string);
    if (!strpbrk(string, "\";#") && kv_text_trim(text).size == text.size) {
        kv_buffer_add(out, text.data, text.size);
        return;
    }
    kv_buffer_add_byte(out, '"');
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] == '"')
            kv_buffer_add_byte(out, '"');
        kv_buffer_add_byte(out, text.data[at]);
    }
    kv_buffer_add_byte(out, '"');
}
