#include <kmsvga/blit.h>
#include <kmsvga/text.h>

#include <limits.h>
#include <string.h>

#include "runtime/draw/canvas.h"
#include "runtime/draw/glyph.h"

enum { BYTE = 8, BATCH = 128 };

/* What stays the same through one call. */
typedef struct pen {
    kv_canvas canvas;
    const kvga_font *font;
    ptrdiff_t pitch, glyph_size; /* In bytes. */
    uint8_t color;
} pen;

static pen pen_of(const kvga_surface *target, const kvga_font *font, uint8_t color)
{
    ptrdiff_t pitch = (font->w - 1) / BYTE + 1;
    return (pen){ kv_canvas_of(target), font, pitch, pitch * font->h, color };
}

/* Moves past one character, and gives its bits. NULL if the font lacks both it and '?'. */
static const uint8_t *next_glyph(const pen *p, const char **text)
{
    int glyph = kv_glyph_for(p->font, kv_utf8_next(text));
    return glyph < 0 ? NULL : p->font->bits + glyph * p->glyph_size;
}

static void draw_bits(const pen *p, int x, int y, int ink_w, const uint8_t *bits)
{
    kvga_rect area = { x, y, ink_w, p->font->h };
    if (!bits || !kv_canvas_clip(&p->canvas, &area))
        return;
    uint8_t *to = kv_canvas_at(&p->canvas, area.x, area.y);
    bits += (area.y - y) * p->pitch;
    for (int done = 0, w; done < area.w; done += w) {
        unsigned column = area.x - x + done;
        int skip = column % BYTE;
        w = kv_min(BYTE - skip, area.w - done);
        kv_blit_kernels.stencil(to + done, p->canvas.stride, bits + column / BYTE, p->pitch,
                                (kv_size){ w, area.h }, skip, p->color);
    }
}

/* (x, y) is the pen's place, with the font's `top` added. */
static void draw_glyph(const pen *p, int64_t x, int y, int glyph)
{
    const kvga_font *font = p->font;
    if (glyph < 0)
        return;
    kvga_glyph_metrics metrics = font->metrics ? font->metrics[glyph] : (kvga_glyph_metrics){ 0 };
    int left = kv_clamp(x + metrics.left, INT_MIN, INT_MAX);
    int w = font->metrics ? kv_min(metrics.w, font->w) : font->w;
    if (font->images) {
        kvga_surface ink = font->images[glyph];
        ink.stride = kv_stride(&ink);
        ink.w = kv_min(ink.w, w);
        kv_canvas_blit(&p->canvas, left, y, &ink, KVGA_BLIT_KEYED);
    } else {
        draw_bits(p, left, y, w, font->bits + glyph * p->glyph_size);
    }
}

/* Lists up to `most` glyphs, stopping at the row's end or at a character with no glyph. */
static int list_glyphs(const pen *p, const char **text, const uint8_t **glyphs, int most)
{
    /* Without a table, printable ASCII needs no search. */
    unsigned plain = p->font->codes || p->font->count < KV_ASCII_END ? 0 : KV_ASCII_END - ' ';
    const uint8_t *bits = p->font->bits;
    ptrdiff_t glyph_size = p->glyph_size;
    const char *at = *text;
    int count = 0;
    for (; count < most; count++) {
        uint8_t byte = *at;
        if (KV_LIKELY((unsigned)(byte - ' ') < plain)) {
            glyphs[count] = bits + byte * glyph_size;
            at++;
            continue;
        }
        const char *next = at;
        if (kv_ends_row(at) || !(glyphs[count] = next_glyph(p, &next)))
            break;
        at = next;
    }
    *text = at;
    return count;
}

/* Draws as many glyphs together as lie wholly inside the clip's sides, and returns how many. */
static int draw_batch(const pen *p, int x, int y, const char **text)
{
    const kv_canvas *canvas = &p->canvas;
    int top = kv_max(y, canvas->top);
    int h = (int)(kv_min64((int64_t)y + p->font->h, canvas->bottom) - top);
    if (p->font->w != BYTE || x < canvas->left || h < BYTE)
        return 0;

    const uint8_t *glyphs[BATCH];
    int count = list_glyphs(p, text, glyphs, kv_min((canvas->right - x) / BYTE, BATCH));
    if (count < KV_GLYPH_RUN) {
        for (int i = 0; i < count; i++)
            draw_bits(p, x + i * BYTE, y, BYTE, glyphs[i]);
        return count;
    }
    for (int i = 0; top > y && i < count; i++)
        glyphs[i] += top - y;
    kv_blit_kernels.glyphs(kv_canvas_at(canvas, x, top), canvas->stride, glyphs, count, h,
                           p->color);
    return count;
}

/* Returns where it stopped: at the row's end, or at the clip's right side. */
static const char *draw_row(const pen *p, int64_t x, int y, const char *text)
{
    int w = p->font->w;
    for (; x + w <= p->canvas.left && !kv_ends_row(text); x += w)
        kv_utf8_next(&text);
    while (x < p->canvas.right && !kv_ends_row(text)) {
        int count = draw_batch(p, (int)x, y, &text);
        if (count == 0)
            draw_bits(p, (int)x, y, w, next_glyph(p, &text));
        x += kv_max(count, 1) * w;
    }
    return text;
}

/* The same for glyphs that have their own widths or colours. Any of them may lean back. */
static const char *draw_spaced_row(const pen *p, int64_t x, int y, const char *text)
{
    for (int previous = -1; !kv_ends_row(text);) {
        int glyph = kv_glyph_for(p->font, kv_next_character(&text));
        x += kv_kerning(p->font, previous, glyph);
        draw_glyph(p, x, y, glyph);
        x += kv_advance(p->font, glyph);
        previous = glyph;
    }
    return text;
}

/* NULL after the last row. A newline at the very end starts none. */
static const char *next_row(const char *text)
{
    const char *newline = *text == '\n' ? text : strchr(text, '\n');
    return newline && newline[1] ? newline + 1 : NULL;
}

void kvga_text(const kvga_surface *target, int x, int y, const kvga_font *font, const char *text,
               uint8_t color)
{
    if (font->w <= 0 || font->h <= 0)
        return;
    pen p = pen_of(target, font, color);
    bool is_spaced = font->metrics || font->kerning_count || font->images;
    for (int64_t top = (int64_t)y + font->top; text && top < p.canvas.bottom;
         top += kv_line_h(font)) {
        if (top + font->h > p.canvas.top)
            text = (is_spaced ? draw_spaced_row : draw_row)(&p, x, (int)top, text);
        text = next_row(text);
    }
}

/* The characters up to the row's end. */
static int64_t row_length(const char *text)
{
    int64_t length = 0;
    for (; !kv_ends_row(text); length++)
        kv_utf8_next(&text);
    return length;
}

static int64_t row_width(const kvga_font *font, const char *text)
{
    int64_t w = 0;
    for (uint32_t previous = 0; !kv_ends_row(text);) {
        uint32_t code_point = kv_next_character(&text);
        w += kv_font_measure(font, previous, code_point);
        previous = code_point;
    }
    return w;
}

kvga_rect kvga_text_bounds(const kvga_font *font, const char *text)
{
    int64_t w = 0, rows = 0;
    for (; text && *text; text = next_row(text), rows++)
        w = kv_max64(w, row_width(font, text));
    return (kvga_rect){ .w = kv_clamp(w, 0, INT_MAX),
                        .h = kv_clamp(rows * kv_line_h(font), 0, INT_MAX) };
}

/* `step` of `steps` of the way from one coordinate to another, to the nearest pixel. */
static int between(int from, int to, int step, int steps)
{
    int64_t distance = (int64_t)to - from;
    int64_t part = steps ? ((distance < 0 ? -distance : distance) * step + steps / 2) / steps : 0;
    return (int)(distance < 0 ? from - part : from + part);
}

void kvga_text_along(const kvga_surface *target, int x0, int y0, int x1, int y1,
                     const kvga_font *font, const char *text, uint8_t color)
{
    pen p = pen_of(target, font, color);
    int last = kv_clamp(row_length(text) - 1, -1, INT_MAX - 1);
    for (int i = 0; i <= last; i++) {
        int y = kv_clamp((int64_t)between(y0, y1, i, last) + font->top, INT_MIN, INT_MAX);
        draw_glyph(&p, between(x0, x1, i, last), y, kv_glyph_for(font, kv_utf8_next(&text)));
    }
}
