/* GNU Unifont, for the letters that our own fonts lack. Its file is searched for one glyph at a
 * time, so it costs nothing until such a letter is shown. For one thread only. */
#pragma once

#include "base/bytes.h"

enum { UNIFONT_H = 16 };

typedef struct unifont_glyph {
    uint32_t code_point;
    int w;                    /* 8 or 16. */
    uint16_t rows[UNIFONT_H]; /* The leftmost dot is the top bit. */
} unifont_glyph;

/* NULL if the font lacks it, or is not there. It lasts until the next call. */
const unifont_glyph *unifont_find(uint32_t code_point);

/* Names a file to use where the system has none, or NULL, and forgets what was not found. */
void unifont_offer(const char *path);

/* A line of a .hex file, such as "0041:0000000018242442427E424242420000". */
bool unifont_parse(kv_bytes line, unifont_glyph *glyph);
