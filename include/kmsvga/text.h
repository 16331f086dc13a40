/* Bitmap fonts and UTF-8 text. */
#ifndef KMSVGA_TEXT_H
#define KMSVGA_TEXT_H

#include <kmsvga/surface.h>

KVGA_BEGIN_API

typedef struct kvga_glyph_code {
    uint32_t code_point;
    uint32_t glyph;
} kvga_glyph_code;

/* How a glyph of a proportional font sits, in pixels. */
typedef struct kvga_glyph_metrics {
    int16_t left;    /* From the pen to its cell's left side. */
    int16_t w;       /* The columns of its cell that may hold ink. */
    int16_t advance; /* From the pen to the next glyph's. */
} kvga_glyph_metrics;

/* Adds to the advance of one glyph when another follows it. */
typedef struct kvga_kerning {
    uint16_t first, second;
    int16_t amount;
} kvga_kerning;

/* Describes glyphs in cells of one size, and does not own them. Zeroed fields are defaults. */
typedef struct kvga_font {
    int w, h;
    int count;
    /* Glyph after glyph, row after row, (w + 7) / 8 bytes a row, with the leftmost pixel in bit 7.
     */
    const uint8_t *bits;
    /* Sorted by code point. NULL means that the glyphs are in the order of code page 437. */
    const kvga_glyph_code *codes;
    size_t code_count;

    const kvga_glyph_metrics *metrics; /* One for each glyph. Default: each advances by `w`. */
    const kvga_kerning *kernings;      /* Sorted by first glyph, and then by second. */
    size_t kerning_count;
    /* One for each glyph, of its cell's size, for a font of many colours. They are drawn keyed, in
     * their own colours, and `bits` then serves for outlines and shadows. */
    const kvga_surface *images;
    /* From the top of a row to the top of its cells: negative where accents stand above the row. */
    int16_t top;
    int16_t line_h; /* From one row to the next. Default: `h`. */
    uintptr_t reserved[3];
} kvga_font;

/* Built in, with all of code page 437. To change a glyph, copy the struct and its bits. */
extern const kvga_font kvga_font_8x8, kvga_font_8x14, kvga_font_8x16;

/* The number of the glyph that shows a code point, or -1 if the font has none. Without `codes`,
 * U+0001 to U+001F are the pictures at those places, as are the pictures' own code points. */
int kvga_font_glyph(const kvga_font *font, uint32_t code_point);

/* Draws text on a clear background, with its top left corner at (x, y). A newline (LF or
 * CRLF) starts a row below. A character that the font lacks, or a byte that is not UTF-8, shows as
 * '?', or as a space if the font lacks that too. A font of many colours ignores `color`. */
void kvga_text(const kvga_surface *target, int x, int y, const kvga_font *font, const char *text,
               uint8_t color);

/* Draws the first row of the text with its characters upright and evenly spaced along a line. The
 * first has its top left corner at (x0, y0), and the last at (x1, y1). */
void kvga_text_along(const kvga_surface *target, int x0, int y0, int x1, int y1,
                     const kvga_font *font, const char *text, uint8_t color);

/* The rectangle that kvga_text would take from (0, 0), by the glyphs' advances. A newline at the
 * very end adds no row. */
kvga_rect kvga_text_bounds(const kvga_font *font, const char *text);

typedef enum kvga_align { KVGA_ALIGN_START, KVGA_ALIGN_CENTER, KVGA_ALIGN_END } kvga_align;

/* Zeroed fields are defaults, so a black outline or shadow needs an index other than 0: 16 in the
 * default palette, or one from kvga_palette_add. */
typedef struct kvga_text_style {
    const kvga_font *font; /* Default: kvga_font_8x8. */
    uint8_t color;
    uint8_t outline; /* The colour of the pixels beside, above and below the ink. Default: none. */
    uint8_t shadow;  /* The colour of those below and to the right of the ink. Default: none. */
    const uint8_t *row_colors; /* Instead of `color`: one for each of the font's `h` rows. */
    kvga_align align_x, align_y;
    int line_gap; /* Further pixels between rows. */
    /* Only so many characters are drawn, each where it will stay, as by a typewriter. Default: all;
     * kvga_exactly(0) is none. */
    int typed;
    uintptr_t reserved[6];
} kvga_text_style;

typedef struct kvga_printed {
    kvga_rect bounds; /* Of the rows that fit, typed or not. */
    size_t length;    /* The bytes of text that they hold. The next page starts there. */
    bool is_typed;    /* All of their characters are drawn. */
} kvga_printed;

/* Formats text as printf does, and draws it aligned in a box. A row breaks at a newline, and
 * otherwise after the last word that fits. Rows that do not fit are left out, but never the first.
 * A box's width or height of 0 sets no limit, and the text is then aligned on its x or y. With a
 * NULL target, it only measures. Text of over 1 KB allocates, and is not drawn if that fails. */
__attribute__((format(printf, 4, 5))) kvga_printed kvga_print(const kvga_surface *target,
                                                              kvga_rect box,
                                                              const kvga_text_style *style,
                                                              const char *format, ...);

KVGA_END_API

#endif
