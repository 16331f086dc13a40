/* One scan line: from video memory to DAC indices. */
#pragma once

#include <kmsvga/vga.h>

#include "runtime/vga/registers.h"

typedef struct kv_line {
    uint32_t counter; /* The CRTC's address counter at its first column. */
    int row_scan;     /* How far down its cell it is. */
    int skip;         /* The pixels of the first column that panning hides. */
} kv_line;

/* Writes the first `w` pixels, of at most the picture's width. */
void kv_line_draw(const kvga_vga *vga, uint8_t *out, int w, kv_line line);

/* A font has 256 glyphs in plane 2, each with room for the tallest cell. */
enum { KV_FONT_PLANE = 2, KV_GLYPH_ROOM = 32, KV_FONT_GLYPHS = 256 };

/* The text modes' part of kv_line_draw. It writes whole columns. */
void kv_text_line_draw(const kvga_vga *vga, uint8_t *out, const kv_cell *cells, int count,
                       kv_line line);
