/* What the readers of palettes in text share: lines, words, and the colours found so far. */
#pragma once

#include "base/text.h"
#include "runtime/formats/read/decoder.h"

enum { KV_NOT_A_NUMBER = -1 };

kv_lines kv_palette_lines(kv_bytes file);

/* Moves to the next line that is not blank. */
bool kv_palette_next_line(kv_lines *lines);

/* Takes a word off the line. It is empty at the end. */
kv_bytes kv_palette_word(kv_bytes *line);

static inline kv_bytes kv_palette_first_word(kv_bytes line)
{
    return kv_palette_word(&line);
}

/* Whether it starts with a comment's sign, other than '#', which may start a colour too. */
bool kv_palette_is_remark(kv_bytes line);

/* Whether it is what a spreadsheet leaves in a cell that failed, such as #REF! or #N/A. */
bool kv_is_spreadsheet_error(kv_bytes word);

/* Whether it is six or eight hexadecimal digits, perhaps after '#' or "0x". */
bool kv_is_long_hex_color(kv_bytes word);

#define kv_fail_too_many_colors(error)                                                             \
    kv_fail(error, KVGA_ERROR_LIMIT, "more than the limit of %d colours", KVGA_COLORS)
