#include <kmsvga/blit.h>
#include <kmsvga/text.h>

#include <limits.h>
#include <string.h>

#include "base/divide.h"
#include "runtime/draw/canvas.h"
#include "runtime/draw/glyph.h"

enum {
    BYTE = 8,
    BATCH = 128,
    BATCH_W = KV_TEXT_W - 2 * BYTE, /* So a batch of narrow glyphs fits the kernel whole. */
    PRINTABLE = '~' - ' ' + 1,
};

/* What stays the same through one call. */
typedef struct pen {
    kv_canvas canvas;
    const kvga_font *font;
    ptrdiff_t glyph_size; /* In bytes. */
    /* How many characters from the space on need no search, and their part of the font's table. */
    unsigned plain;
    const kvga_glyph_code *plain_codes;
    uint8_t color;
} pen;

KV_INLINE pen pen_of(const kvga_surface *target, const kvga_font *font, uint8_t color)
{
    ptrdiff_t pitch = (font->w - 1) / BYTE + 1;
    pen p = { kv_canvas_of(target), font, pitch * font->h, .color = color };
    if (!font->codes) {
        p.plain = font->count < KV_ASCII_END ? 0 : PRINTABLE;
        return p;
    }
    /* Only control characters come before the space, and tables tend to have none or all. */
    size_t space = font->code_count > ' ' && font->codes[' '].code_point == ' ' ? ' ' : 0;
    while (space < font->code_count && font->codes[space].code_point < ' ')
        space++;
    p.plain_codes = font->codes + space;
    p.plain = font->code_count - space < PRINTABLE ? font->code_count - space : PRINTABLE;
    return p;
}

/* Moves past one character, and gives its bits. NULL for a blank. */
static const uint8_t *next_glyph(const pen *p, const char **text)
{
    int glyph = kv_glyph_for(p->font, kv_utf8_next(text));
    return glyph < 0 ? NULL : p->font->bits + glyph * p->glyph_size;
}

/* Draws glyphs side by side from (x, y). Of a single one, only w columns may be wanted. */
static void draw_glyphs(const pen *p, int x, int y, const uint8_t *const *glyphs, int count, int w)
{
    kvga_rect area = { x, y, count * w, p->font->h };
    if (!kv_canvas_clip(&p->canvas, &area))
        return;
    kv_glyphs text = { glyphs,           count,      p->font->w,
                       p->font->h,       x - area.x, .top = area.y - y,
                       .color = p->color };
    kv_text_kernel *kernel =
        text.w > KV_TEXT_W || area.w > KV_TEXT_W ? kv_blit_kernels.stencil : kv_blit_kernels.text;
    kernel(kv_canvas_at(&p->canvas, area.x, area.y), p->canvas.stride, (kv_size){ area.w, area.h },
           &text);
}

/* Lists up to `most` glyphs, stopping at the row's end or at a character with no glyph. */
KV_INLINE int list_glyphs(const pen *p, const char **text, const uint8_t **glyphs, int most,
                          bool has_codes)
{
    const pen own = *p; /* Which the list cannot alias. */
    const uint8_t *bits = own.font->bits, **next = glyphs;
    uint32_t glyph_count = kv_max(own.font->count, 0);
    const char *at = *text;
    for (; next < glyphs + most; next++) {
        uint8_t byte = *at;
        size_t index = byte - (size_t)' ';
        if (KV_LIKELY(index < own.plain &&
                      (!has_codes || (own.plain_codes[index].code_point == byte &&
                                      own.plain_codes[index].glyph < glyph_count)))) {
            *next = bits + (has_codes ? own.plain_codes[index].glyph : byte) * own.glyph_size;
            at++;
            continue;
        }
        const char *after = at;
        if (kv_ends_row(at) || !(*next = next_glyph(p, &after)))
            break;
        at = after;
    }
    *text = at;
    return (int)(next - glyphs);
}

/* How many glyphs from x to draw together. Each has a column inside the clip. */
static int batch_size(const pen *p, int x)
{
    int w = p->font->w;
    if (x < p->canvas.left && w == BYTE)
        return 1;
    unsigned room = (unsigned)kv_min64((int64_t)p->canvas.right - x, BATCH_W);
    if (w == BYTE) /* Whole ones need no packing, so one that is cut off goes alone. */
        return kv_max((int)room / BYTE, 1);
    return kv_min((int)((room - 1) / w) + 1, BATCH);
}

/* Returns where it stopped: at the row's end, or at the clip's right side. */
static const char *draw_row(const pen *p, int64_t x, int y, const char *text)
{
    int w = p->font->w;
    for (; x + w <= p->canvas.left && !kv_ends_row(text); x += w)
        kv_utf8_next(&text);
    while (x < p->canvas.right && !kv_ends_row(text)) {
        const uint8_t *glyphs[BATCH];
        int most = batch_size(p, (int)x), count;
        if (p->font->codes)
            count = list_glyphs(p, &text, glyphs, most, true);
        else
            count = list_glyphs(p, &text, glyphs, most, false);
        if (count > 0)
            draw_glyphs(p, (int)x, y, glyphs, count, w);
        else
            kv_utf8_next(&text);
        x += kv_max(count, 1) * w;
    }
    return text;
}

/* The columns that a glyph's ink may take, from the pen. */
typedef struct ink_columns {
    int left, w;
} ink_columns;

KV_INLINE ink_columns ink_of(const kvga_font *font, int glyph)
{
    if (!font->metrics)
        return (ink_columns){ 0, font->w };
    return (ink_columns){ font->metrics[glyph].left, kv_min(font->metrics[glyph].w, font->w) };
}

/* (x, y) is the pen's place, with the font's `top` added. */
static void draw_glyph(const pen *p, int64_t x, int y, int glyph)
{
    const kvga_font *font = p->font;
    if (glyph < 0)
        return;
    ink_columns columns = ink_of(font, glyph);
    int left = kv_clamp(x + columns.left, INT_MIN, INT_MAX), w = columns.w;
    if (font->images) {
        kvga_surface ink = font->images[glyph];
        ink.stride = kv_stride(&ink);
        ink.w = kv_min(ink.w, w);
        kv_canvas_blit(&p->canvas, left, y, &ink, KVGA_BLIT_KEYED);
    } else {
        const uint8_t *bits = font->bits + glyph * p->glyph_size;
        draw_glyphs(p, left, y, &bits, 1, w);
    }
}

/* Glyphs that have their own widths, waiting to be drawn together. */
typedef struct batch {
    const uint8_t *bits[BATCH];
    int lefts[BATCH], widths[BATCH];
    int count;
    int left, right; /* What they cover of the clip. */
} batch;

static void draw_batch(const pen *p, int y, batch *b)
{
    kvga_rect area = { b->left, y, b->right - b->left, p->font->h };
    if (b->count > 0 && kv_canvas_clip(&p->canvas, &area)) {
        for (int i = 0; i < b->count; i++)
            b->lefts[i] -= area.x;
        kv_glyphs text = { b->bits,  b->count,  p->font->w, p->font->h, 0,
                           b->lefts, b->widths, area.y - y, p->color };
        kv_blit_kernels.text(kv_canvas_at(&p->canvas, area.x, area.y), p->canvas.stride,
                             (kv_size){ area.w, area.h }, &text);
    }
    b->count = 0;
}

/* Adds a glyph no wider than KV_TEXT_W, after drawing the others if there is no room for it. */
KV_INLINE void add_to_batch(const pen *p, int y, batch *b, int64_t x, int w, int glyph)
{
    if (w <= 0 || x >= p->canvas.right || x + w <= p->canvas.left)
        return;
    int left = kv_max((int)x, p->canvas.left), right = (int)kv_min64(x + w, p->canvas.right);
    if (b->count == BATCH || kv_max(right, b->right) - kv_min(left, b->left) > KV_TEXT_W)
        draw_batch(p, y, b);
    b->left = b->count ? kv_min(left, b->left) : left;
    b->right = b->count ? kv_max(right, b->right) : right;
    b->bits[b->count] = p->font->bits + glyph * p->glyph_size;
    b->lefts[b->count] = (int)x;
    b->widths[b->count++] = w;
}

/* draw_row for glyphs that have their own widths or colours. Any of them may lean back. */
static const char *draw_spaced_row(const pen *p, int64_t x, int y, const char *text)
{
    const kvga_font *font = p->font;
    bool together = !font->images && font->w <= KV_TEXT_W;
    batch b;
    b.count = b.left = b.right = 0;
    for (int previous = -1; !kv_ends_row(text);) {
        int glyph = kv_glyph_for(font, kv_next_character(&text));
        if (font->kerning_count)
            x += kv_kerning(font, previous, glyph);
        if (glyph >= 0) {
            ink_columns ink = ink_of(font, glyph);
            if (together)
                add_to_batch(p, y, &b, x + ink.left, ink.w, glyph);
            else
                draw_glyph(p, x, y, glyph);
        }
        x += kv_advance(font, glyph);
        previous = glyph;
    }
    draw_batch(p, y, &b);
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
    if (steps == 0)
        return from;
    int64_t part = kv_divide((int64_t)kv_magnitude(distance) * step + steps / 2, steps);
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
