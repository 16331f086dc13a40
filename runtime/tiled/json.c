/* Turns JSON into a document. */
#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "runtime/tiled/document.h"

enum { MAX_DEPTH = 256 };

typedef struct parser {
    kv_buffer *document;
    kv_bytes rest;
    int line;
    const uint8_t *line_start;
    kv_buffer key, string;
    int depth;
} parser;

/* 0 at the end. */
static int peek(const parser *p)
{
    return p->rest.size ? p->rest.data[0] : 0;
}

static void advance(parser *p, size_t count)
{
    p->rest = kv_bytes_after(p->rest, count);
}

static bool take(parser *p, char expected)
{
    bool found = peek(p) == expected;
    advance(p, found);
    return found;
}

static void skip_space(parser *p)
{
    for (int c = peek(p); c > 0 && c <= ' '; c = peek(p)) {
        advance(p, 1);
        if (c == '\n') {
            p->line++;
            p->line_start = p->rest.data;
        }
    }
}

static bool take_mark(parser *p, char mark)
{
    skip_space(p);
    return take(p, mark);
}

/* Negative if there are not four hexadecimal digits. */
static int32_t take_utf16(parser *p)
{
    enum { DIGITS = 4 };
    int64_t unit =
        p->rest.size < DIGITS ? -1 : kv_digits_value(kv_bytes_first(p->rest, DIGITS), 16);
    advance(p, unit < 0 ? 0 : DIGITS);
    return (int32_t)unit;
}

static void add_utf8(kv_buffer *out, uint32_t code_point)
{
    static const uint8_t leads[] = { 0, 0xc0, 0xe0, 0xf0 };
    int following = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    kv_buffer_add_byte(out, leads[following] | code_point >> 6 * following);
    while (following-- > 0)
        kv_buffer_add_byte(out, 0x80 | (code_point >> 6 * following & 0x3f));
}

/* After the backslash. */
static bool take_escape(parser *p, kv_buffer *out)
{
    enum { HIGH_HALF = 0xd800, LOW_HALF = 0xdc00, HALF_BITS = 10, HALVES = 1 << HALF_BITS };
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = memchr(letters, peek(p), sizeof letters - 1);
    if (letter) {
        advance(p, 1);
        kv_buffer_add_byte(out, meanings[letter - letters]);
        return true;
    }
    if (!take(p, 'u'))
        return false;
    int32_t code = take_utf16(p);
    if (code < 0 || (code & -HALVES) == LOW_HALF)
        return false;
    if ((code & -HALVES) == HIGH_HALF) {
        if (!take(p, '\\') || !take(p, 'u'))
            return false;
        int32_t low = take_utf16(p);
        if ((low & -HALVES) != LOW_HALF)
            return false;
        code = 0x10000 + (code - HIGH_HALF) * HALVES + (low - LOW_HALF);
    }
    add_utf8(out, code);
    return true;
}

static bool take_string(parser *p, kv_buffer *out)
{
    out->size = 0;
    if (!take_mark(p, '"'))
        return false;
    for (;;) {
        size_t plain = kv_text_span_until(p->rest, "\"\\");
        kv_buffer_add(out, p->rest.data, plain);
        advance(p, plain);
        if (take(p, '"'))
            return !out->failed;
        if (!take(p, '\\') || !take_escape(p, out))
            return false;
    }
}

static bool take_digits(parser *p)
{
    const uint8_t *start = p->rest.data;
    while (peek(p) >= '0' && peek(p) <= '9')
        advance(p, 1);
    return p->rest.data > start;
}

static bool take_number(parser *p)
{
    take(p, '-');
    if (!take_digits(p) || (take(p, '.') && !take_digits(p)))
        return false;
    if (!take(p, 'e') && !take(p, 'E'))
        return true;
    if (!take(p, '-'))
        take(p, '+');
    return take_digits(p);
}

/* A layer's cells are most of a map, so they stay text. */
static void take_more_numbers(parser *p)
{
    parser ahead = *p;
    while (take_mark(&ahead, ',')) {
        skip_space(&ahead);
        if (!take_number(&ahead))
            return;
        p->rest = ahead.rest;
        p->line = ahead.line;
        p->line_start = ahead.line_start;
    }
}

static bool take_name(parser *p, const char *name)
{
    bool found = kv_bytes_start_with(p->rest, name);
    advance(p, found ? strlen(name) : 0);
    return found;
}

static bool add(parser *p, kv_place parent, kv_node_kind kind, kv_bytes text)
{
    kv_document_add(p->document, parent, kind, kv_buffer_text(&p->key), text);
    return !p->document->failed;
}

static bool take_value(parser *p, kv_place parent, bool in_list);

/* After the bracket. */
static bool take_children(parser *p, kv_place parent, kv_node_kind kind)
{
    kv_place place = (kv_place)p->document->size;
    if (++p->depth > MAX_DEPTH || !add(p, parent, kind, kv_bytes_of("")))
        return false;
    kv_node_at(p->document, place)->line = p->line;
    bool is_list = kind == KV_NODE_LIST;
    for (bool first = true; !take_mark(p, is_list ? ']' : '}'); first = false) {
        p->key.size = 0;
        if (!first && !take(p, ','))
            return false;
        if (!is_list && !(take_string(p, &p->key) && take_mark(p, ':')))
            return false;
        if (!take_value(p, place, is_list))
            return false;
    }
    p->depth--;
    return true;
}

static bool take_value(parser *p, kv_place parent, bool in_list)
{
    skip_space(p);
    if (take(p, '{'))
        return take_children(p, parent, KV_NODE_OBJECT);
    if (take(p, '['))
        return take_children(p, parent, KV_NODE_LIST);
    if (peek(p) == '"')
        return take_string(p, &p->string) &&
               add(p, parent, KV_NODE_STRING, kv_buffer_bytes(&p->string));
    if (take_name(p, "null"))
        return add(p, parent, KV_NODE_NULL, kv_bytes_of(""));

    const uint8_t *start = p->rest.data;
    if (!take_name(p, "true") && !take_name(p, "false")) {
        if (!take_number(p))
            return false;
        if (in_list)
            take_more_numbers(p);
    }
    return add(p, parent, KV_NODE_WORD, (kv_bytes){ start, p->rest.data - start });
}

bool kv_json_parse(kv_buffer *document, kv_bytes text, int first_line, kvga_error *error)
{
    parser p = { document, text, first_line, text.data };
    bool whole = take_value(&p, KV_ROOT, false);
    free(p.key.data);
    free(p.string.data);
    if (whole && p.rest.size == 0)
        return true;
    if (document->failed || p.key.failed || p.string.failed)
        return kv_fail_memory(error);
    if (p.depth > MAX_DEPTH)
        return kv_fail(error, KVGA_ERROR_LIMIT, "line %d: values are nested too deeply", p.line);
    bool ends_early = !whole && (p.rest.size == 0 || text.data[text.size - 1] != '}');
    return kv_fail(error, KVGA_ERROR_FORMAT, "line %d, column %td: this is not valid JSON%s",
                   p.line, p.rest.data - p.line_start + 1,
                   ends_early ? "; it seems to be truncated" : "");
}
