/* The VGA's text modes, with no need of ports: a grid of cells, a cursor and a font. Start with
 * kvga_vga_set_bios_mode(vga, 3, &error). Columns and rows count from 0 at the top left of the page
 * that is shown. Every call clips, and a graphics mode has no cells. */
#ifndef KMSVGA_TEXT_MODE_H
#define KMSVGA_TEXT_MODE_H

#include <kmsvga/text.h>
#include <kmsvga/vga.h>

KVGA_BEGIN_API

typedef struct kvga_text_cell {
    uint8_t glyph;     /* Its number in code page 437. */
    uint8_t attribute; /* 16 times the background colour, plus the foreground colour. */
} kvga_text_cell;

/* The columns and rows, at (0, 0); an empty rectangle in a graphics mode. */
kvga_rect kvga_vga_text_area(const kvga_vga *vga);

/* Writes UTF-8 text. A newline (LF or CRLF) starts a row below, at the same column. A character
 * that code page 437 lacks, or a byte that is not UTF-8, shows as '?'. */
void kvga_vga_print(kvga_vga *vga, int column, int row, const char *text, uint8_t attribute);

void kvga_vga_fill_cells(kvga_vga *vga, kvga_rect area, kvga_text_cell cell);

/* All zero for a place that is off the screen. */
kvga_text_cell kvga_vga_get_cell(const kvga_vga *vga, int column, int row);

/* Shows the cursor in that cell. A place that is off the screen, such as (-1, -1), hides it. */
void kvga_vga_set_cursor(kvga_vga *vga, int column, int row);

/* A mode starts with blinking on: bit 7 of an attribute makes the glyph blink, which leaves eight
 * background colours. With it off there are 16. */
void kvga_vga_set_blinking(kvga_vga *vga, bool on);

/* Copies a font into video memory, and makes the cells as high as it is: kvga_font_8x8 gives 50
 * rows. It fails in a graphics mode, and for a font that is larger than 8x32. */
bool kvga_vga_set_font(kvga_vga *vga, const kvga_font *font, kvga_error *error);

KVGA_END_API

#endif
