/* Scanning text where it lies: lines, words and fields. Letter case is ASCII's in every locale. A
 * `set` is a string of bytes, and never holds NUL. */
#pragma once

#include "base/bytes.h"

#define KV_BLANKS " \t"
#define KV_NO_BREAK_SPACE "\xc2\xa0"

/* The arguments for "%.*s". */
#define KV_SHOW(text) (int)(text).size, (const char *)(text).data

/* How many bytes at the start are, or are not, in the set. */
size_t kv_text_span(kv_bytes text, const char *set);
size_t kv_text_span_until(kv_bytes text, const char *set);

/* Without blanks and line endings at either end. No-break spaces go too: they come with text that
 * is pasted from a web page. */
kv_bytes kv_text_trim(kv_bytes text);

/* These three ignore letter case. */
bool kv_text_is(kv_bytes text, const char *word);
bool kv_text_starts_with(kv_bytes text, const char *prefix);
/* Takes the prefix off, if it is there. */
bool kv_text_skip(kv_bytes *text, const char *prefix);

/* Takes off the next word and the separators before it. It is empty only when none is left, so
 * this also walks a list such as "a:b::c". */
kv_bytes kv_text_take_word(kv_bytes *rest, const char *separators);

/* Parts the text at its first separator. If it has none, `before` is all of it. */
bool kv_text_split(kv_bytes text, const char *separators, kv_bytes *before, kv_bytes *after);

/* Makes a string of it. False if that had to be cut short. */
bool kv_text_copy(char *string, size_t size, kv_bytes text);

kv_bytes kv_text_without_byte_order_mark(kv_bytes file);

/* A file's lines, which may end in LF, CRLF or CR. A copy of this is a bookmark. */
typedef struct kv_lines {
    kv_bytes rest;
    kv_bytes line; /* Without its ending. */
    int number;    /* Of that line, from 1. */
} kv_lines;

/* It stands before the first line, and after any byte-order mark. */
kv_lines kv_lines_of(kv_bytes file);

/* False, with an empty line, at the end. */
bool kv_lines_next(kv_lines *lines);

static inline int kv_lower(int letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

static inline int kv_upper(int letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - ('a' - 'A') : letter;
}
