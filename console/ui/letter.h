/* The dots that stand for a character: our own font's where it has them, or else Unifont's. */
#pragma once

#include <kmsvga/text.h>

enum { LETTER_MAX_H = 16 };

typedef struct letter_shape {
    int w, h;
    uint16_t rows[LETTER_MAX_H]; /* The leftmost dot is the top bit. */
    bool is_mark;                /* It lies over the letter before it. */
} letter_shape;

/* The font is at most 8 dots wide. Something is shown for every character. */
letter_shape letter_for(const kvga_font *font, uint32_t code_point);
