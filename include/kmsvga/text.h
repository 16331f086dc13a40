/* Bitmap fonts and UTF-8 text. */
#ifndef KMSVGA_TEXT_H
#define KMSVGA_TEXT_H

#include <kmsvga/surface.h>

KVGA_BEGIN_API

typedef struct kvga_glyph_code {
    uint32_t code_point;
    uint32_t glyph;
} kvga_glyph_code;

/* Describes glyphs of one size, and does not own them. */
typedef struct kvga_font {
    int w, h;
    int count;
    /* Glyph after glyph, row after row, (w + 7) / 8 bytes a row, with the leftmost pixel in bit 7.
     */
    const uint8_t *bits;
    /* Sorted by code point. NULL means that the glyphs are in the order of code page 437. */
    const kvga_glyph_code *codes;
    size_t code_count;
    uintptr_t reserved[8];
} kvga_font;

/* Built in, with all of code page 437. To change a glyph, copy the struct and its bits. */
extern const kvga_font kvga_font_8x8, kvga_font_8x14, kvga_font_8x16;

/* The number of the glyph that shows a code point, or -1 if the font has none. Without `codes`,
 * U+0001 to U+001F are the pictures at those places, as are the pictures' own code points. */
int kvga_font_glyph(const kvga_font *font, uint32_t code_point);

/* Draws text on a clear background, with its top left corner at (x, y). A newline (LF or
 * CRLF) starts a row below. A character that the font lacks, or a byte that is not UTF-8, shows as
 * '?', or as a space if the font lacks that too. */
void kvga_text(const kvga_surface *target, int x, int y, const kvga_font *font, const char *text,
               uint8_t color);

/* Draws the first row of the text with its characters upright and evenly spaced along a line. The
 * first has its top left corner at (x0, y0), and the last at (x1, y1). */
void kvga_text_along(const kvga_surface *target, int x0, int y0, int x1, int y1,
                     const kvga_font *font, const char *text, uint8_t color);

/* The rectangle that kvga_text would cover from (0, 0). A newline at the very end adds no row. */
kvga_rect kvga_text_bounds(const kvga_font *font, const char *text);

KVGA_END_API

#endif
