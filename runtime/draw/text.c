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
    uint32_t glyph_count;
    /* How many characters from the space on need no search, and their part of the font's table. */
    unsigned plain;
    const kvga_glyph_code *plain_codes;
    uint8_t color;
} pen;

KV_INLINE pen pen_of(const kvga_surface *target, const kvga_font *font, uint8_t color)
{
    ptrdiff_t pitch = (font->w - 1) / BYTE + 1;
    pen p = { kv_canvas_of(target), font, pitch * font->h, kv_max(font->count, 0), .color = color };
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

/* `area` is inside the clip. */
KV_INLINE void run_kernel(const pen *p, kvga_rect area, const kv_glyphs *text)
{
    bool fits = text->w <= KV_TEXT_W && area.w <= KV_TEXT_W;
    kv_text_kernel *kernel = fits ? kv_blit_kernels.text : kv_blit_kernels.stencil;
    kernel(kv_canvas_at(&p->canvas, area.x, area.y), p->canvas.stride, (kv_size){ area.w, area.h },
           text);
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
    run_kernel(p, area, &text);
}

/* False if the byte is not a whole character, or its glyph must be searched for. */
KV_INLINE bool find_plain(const pen *p, uint8_t byte, bool has_codes, uint32_t *glyph)
{
    size_t index = byte - (size_t)' ';
    if (index >= p->plain)
        return false;
    *glyph = has_codes ? p->plain_codes[index].glyph : byte;
    return !has_codes || (p->plain_codes[index].code_point == byte && *glyph < p->glyph_count);
}

/* Lists up to `most` glyphs, stopping at the row's end or at a character with no glyph. */
KV_INLINE int list_glyphs(const pen *p, const char **text, const uint8_t **glyphs, int most,
                          bool has_codes)
{
    const pen own = *p; /* Which the list cannot alias. */
    const uint8_t *bits = own.font->bits, **next = glyphs;
    const char *at = *text;
    for (; next < glyphs + most; next++) {
        uint32_t glyph;
        if (KV_LIKELY(find_plain(&own, *at, has_codes, &glyph))) {
            *next = bits + glyph * own.glyph_size;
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

/* (x, y) is the pen's place, with the font's `top` added. */
static void draw_glyph(const pen *p, int64_t x, int y, int glyph)
{
    const kvga_font *font = p->font;
    if (glyph < 0)
        return;
    int w = font->w;
    if (font->metrics) {
        x += font->metrics[glyph].left;
        w = kv_min(font->metrics[glyph].w, w);
    }
    int left = kv_clamp(x, INT_MIN, INT_MAX);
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

/* draw_row for any font. */
static const char *draw_row_singly(const pen *p, int64_t x, int y, const char *text)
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

/* Glyphs of a proportional font, to be drawn together. Columns count from where the pen was before
 * the first, and so they fit an int. */
typedef struct batch {
    kv_spaced_glyph glyphs[BATCH];
    int count;
    int left, right; /* What they cover. */
    int advance;
    int previous; /* The last character's glyph, which lasts from one batch to the next. */
} batch;

/* Takes up to `most` characters. */
KV_INLINE void list_spaced(const pen *p, const char **text, batch *b, int most, bool has_codes,
                           bool kerns)
{
    const pen own = *p; /* Which the list cannot alias. */
    const kvga_font font = *p->font;
    const char *at = *text;
    kv_spaced_glyph *next = b->glyphs;
    int x = 0, left = INT_MAX, right = INT_MIN;
    for (; most > 0; most--) {
        uint32_t glyph;
        if (KV_LIKELY(find_plain(&own, *at, has_codes, &glyph))) {
            at++;
        } else if (kv_ends_row(at)) {
            break;
        } else {
            const char *after = at;
            glyph = kv_glyph_for(p->font, kv_utf8_next(&after));
            at = after;
            if (glyph >= own.glyph_count) {
                x += kv_advance(&font, -1);
                b->previous = -1;
                continue;
            }
        }
        if (kerns) {
            x += kv_kerning(p->font, b->previous, (int)glyph);
            b->previous = (int)glyph;
        }
        const kvga_glyph_metrics *metrics = &font.metrics[glyph];
        kv_spaced_glyph added = { font.bits + glyph * own.glyph_size, x + metrics->left,
                                  metrics->w };
        x += metrics->advance;
        if (KV_UNLIKELY((unsigned)added.w > (unsigned)font.w))
            added.w = added.w < 0 ? 0 : font.w;
        *next++ = added;
        left = kv_min(left, added.left);
        right = kv_max(right, added.left + added.w);
    }
    *text = at;
    b->count = (int)(next - b->glyphs);
    b->left = left;
    b->right = right;
    b->advance = x;
}

/* Leaves out the glyphs that have no column from `left` up to `right`. */
static void crop_batch(batch *b, int left, int right)
{
    int kept = 0;
    for (int i = 0; i < b->count; i++)
        if (b->glyphs[i].left < right && b->glyphs[i].left + b->glyphs[i].w > left)
            b->glyphs[kept++] = b->glyphs[i];
    b->count = kept;
}

static void draw_batch(const pen *p, int64_t x, int y, batch *b)
{
    int left = kv_clamp(x + b->left, p->canvas.left, INT_MAX);
    int right = kv_clamp(x + b->right, 0, p->canvas.right);
    kvga_rect area = { left, y, right - left, p->font->h };
    if (b->count == 0 || !kv_canvas_clip(&p->canvas, &area))
        return;
    int start = (int)(x - area.x);
    if (area.w < b->right - b->left)
        crop_batch(b, -start, area.w - start);
    kv_glyphs text = { NULL,  b->count,  p->font->w, p->font->h,
                       start, b->glyphs, area.y - y, p->color };
    run_kernel(p, area, &text);
}

/* draw_row for a proportional font. Any glyph may lean back, so it goes on to the row's end. */
static const char *draw_spaced_row(const pen *p, int64_t x, int y, const char *text)
{
    int most = kv_min(KV_TEXT_W / p->font->w, BATCH);
    batch b;
    b.previous = -1;
    for (; !kv_ends_row(text); x += b.advance) {
        if (p->font->kerning_count)
            list_spaced(p, &text, &b, most, p->font->codes, true);
        else if (p->font->codes)
            list_spaced(p, &text, &b, most, true, false);
        else
            list_spaced(p, &text, &b, most, false, false);
        draw_batch(p, x, y, &b);
    }
    return text;
}

typedef const char *row_drawer(const pen *p, int64_t x, int y, const char *text);

static row_drawer *drawer_for(const kvga_font *font)
{
    if (!font->metrics && !font->kerning_count && !font->images)
        return draw_row;
    if (font->metrics && !font->images && font->w <= KV_TEXT_W)
        return draw_spaced_row;
    return draw_row_singly;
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
    row_drawer *draw = drawer_for(font);
    for (int64_t top = (int64_t)y + font->top; text && top < p.canvas.bottom;
         top += kv_line_h(font)) {
        if (top + font->h > p.canvas.top)
            text = draw(&p, x, (int)top, text);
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
