/* The launcher draws in true colour, since each game's picture brings a palette of its own. */
#pragma once

#include <kmsvga/frame.h>
#include <kmsvga/geometry.h>
#include <kmsvga/text.h>

#include "base/error.h"

enum { SCREEN_W = 640, SCREEN_H = 480 };
enum { WHOLE = 256 }; /* Shares, such as of one colour in a mix, are counted out of this. */

enum {
    INK_BRIGHT = 0xffffff,
    INK_GOLD = 0xffc840,
    INK_SOFT = 0xb8bce0,
    INK_DIM = 0x7478a8,
    INK_ALARM = 0xff7868,
    INK_NIGHT = 0x07061a,
};

typedef struct rgb_canvas {
    kvga_rgb *pixels;
    int w, h;
} rgb_canvas;

typedef struct text_style {
    const kvga_font *font;
    int scale;
    kvga_rgb top, bottom; /* The letters shade from one to the other. */
} text_style;

bool canvas_init(rgb_canvas *canvas, int w, int h, kvga_error *error);
void canvas_finish(rgb_canvas *canvas);

/* Makes it black, and gives its memory back until it is next drawn on. */
void canvas_forget(const rgb_canvas *canvas);

static inline kvga_rgb rgb_mix(kvga_rgb from, kvga_rgb to, int share)
{
    const uint32_t outer = 0xff00ff, green = 0x00ff00, rest = WHOLE - share;
    return (((from & outer) * rest + (to & outer) * share) / WHOLE & outer) |
           (((from & green) * rest + (to & green) * share) / WHOLE & green);
}

/* These clip. */
void canvas_shade(const rgb_canvas *canvas, kvga_rect area, kvga_rgb top, kvga_rgb bottom);
void canvas_fill(const rgb_canvas *canvas, kvga_rect area, kvga_rgb color);
void canvas_veil(const rgb_canvas *canvas, kvga_rect area, kvga_rgb color, int share);
void canvas_stretch(const rgb_canvas *canvas, kvga_rect place, const rgb_canvas *picture,
                    int brightness);

/* Mirrors the rows above `area` into it, fading as on a polished floor. */
void canvas_reflect(const rgb_canvas *canvas, kvga_rect area);

/* One row of UTF-8 in any script, which ends in dots where it would run into the right margin, or
 * out of its width or its area. */
void canvas_text(const rgb_canvas *canvas, int x, int y, text_style style, const char *text);
void canvas_text_within(const rgb_canvas *canvas, int x, int y, int w, text_style style,
                        const char *text);
void canvas_text_amid(const rgb_canvas *canvas, kvga_rect area, text_style style, const char *text);
void canvas_text_centred(const rgb_canvas *canvas, int y, text_style style, const char *text);

/* Breaks the text between words and at newlines, into as many rows as fit. */
void canvas_paragraph(const rgb_canvas *canvas, kvga_rect area, text_style style, const char *text);
int canvas_paragraph_h(kvga_rect area, text_style style, const char *text);

int text_width(text_style style, const char *text);
bool canvas_text_fits(const rgb_canvas *canvas, text_style style, const char *text);

/* Chunky letters, which can still be read on a screen of 240 lines. */
static inline text_style text_bold(kvga_rgb color)
{
    return (text_style){ &kvga_font_8x8, 2, color, color };
}

static inline text_style text_small(kvga_rgb color)
{
    return (text_style){ &kvga_font_8x16, 1, color, color };
}

static inline text_style text_heading(void)
{
    return (text_style){ &kvga_font_8x16, 2, INK_BRIGHT, INK_GOLD };
}
