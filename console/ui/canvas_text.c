/* Lettering on a canvas. */
#include "console/ui/canvas.h"
#include "console/ui/letter.h"
#include "runtime/draw/wrap.h"

enum { MARGIN = 16, LEFTMOST_DOT = 0x8000 };

static const char dots[] = "...";

static int line_h(text_style style)
{
    return style.font->h * style.scale;
}

/* A letter from a taller font has smaller dots. */
static int dot_size(text_style style, const letter_shape *shape)
{
    return kv_max(line_h(style) / shape->h, 1);
}

static int advance(text_style style, const letter_shape *shape)
{
    return shape->is_mark ? 0 : shape->w * dot_size(style, shape);
}

static int measure(const void *lettering, uint32_t previous, uint32_t code_point)
{
    (void)previous;
    const text_style *style = lettering;
    letter_shape shape = letter_for(style->font, code_point);
    return advance(*style, &shape);
}

static kv_text_row fit(text_style style, const char *text, int room)
{
    return kv_fit_row(text, room, measure, &style);
}

int text_width(text_style style, const char *text)
{
    return fit(style, text, INT32_MAX).w;
}

static void paint_dot(const rgb_canvas *canvas, int x, int y, int size, kvga_rgb color)
{
    if (size > 1)
        canvas_fill(canvas, (kvga_rect){ x, y, size, size }, color);
    else if (x >= 0 && x < canvas->w && y >= 0 && y < canvas->h)
        canvas->pixels[y * canvas->w + x] = color;
}

static void paint_letter(const rgb_canvas *canvas, int left, int top, text_style style,
                         const letter_shape *shape)
{
    int size = dot_size(style, shape);
    for (int row = 0; row < shape->h; row++) {
        if (!shape->rows[row])
            continue;
        int y = top + row * line_h(style) / shape->h;
        kvga_rgb color = rgb_mix(style.top, style.bottom, row * WHOLE / shape->h);
        uint16_t rest = shape->rows[row];
        for (int x = left; rest; x += size, rest = (uint16_t)(rest << 1))
            if (rest & LEFTMOST_DOT)
                paint_dot(canvas, x, y, size, color);
    }
}

static void paint(const rgb_canvas *canvas, int x, int y, text_style style, kv_bytes text)
{
    const text_style shadow = { style.font, style.scale, INK_NIGHT, INK_NIGHT };
    /* On a screen of 240 lines, a dot of two pixels must not straddle two of them. */
    if (style.scale == 2) {
        x &= ~1;
        y &= ~1;
    }
    const char *at = (const char *)text.data, *end = at + text.size;
    for (int left = x; at < end;) {
        letter_shape shape = letter_for(style.font, kv_utf8_next(&at));
        int size = dot_size(style, &shape);
        left = shape.is_mark ? left : x;
        paint_letter(canvas, left + size, y + size, shadow, &shape);
        paint_letter(canvas, left, y, style, &shape);
        x += advance(style, &shape);
    }
}

static void paint_cut_short(const rgb_canvas *canvas, kvga_rect row, text_style style,
                            const char *text)
{
    kv_text_row start = fit(style, text, row.w - text_width(style, dots));
    paint(canvas, row.x, row.y, style, start.text);
    paint(canvas, row.x + start.w, row.y, style, kv_bytes_of(dots));
}

void canvas_text_within(const rgb_canvas *canvas, int x, int y, int w, text_style style,
                        const char *text)
{
    kv_bytes start = fit(style, text, w).text;
    if (text[start.size] == '\0')
        paint(canvas, x, y, style, start);
    else
        paint_cut_short(canvas, (kvga_rect){ x, y, w }, style, text);
}

void canvas_text(const rgb_canvas *canvas, int x, int y, text_style style, const char *text)
{
    canvas_text_within(canvas, x, y, canvas->w - MARGIN - x, style, text);
}

void canvas_text_amid(const rgb_canvas *canvas, kvga_rect area, text_style style, const char *text)
{
    int inset = kv_max((area.w - text_width(style, text)) / 2, 0);
    canvas_text_within(canvas, area.x + inset, area.y + (area.h - line_h(style)) / 2,
                       area.w - inset, style, text);
}

void canvas_text_centred(const rgb_canvas *canvas, int y, text_style style, const char *text)
{
    kvga_rect row = { MARGIN, y, canvas->w - 2 * MARGIN, line_h(style) };
    canvas_text_amid(canvas, row, style, text);
}

bool canvas_text_fits(const rgb_canvas *canvas, text_style style, const char *text)
{
    return text_width(style, text) <= canvas->w - 2 * MARGIN;
}

static int row_h(text_style style)
{
    return line_h(style) + style.scale;
}

int canvas_paragraph_h(kvga_rect area, text_style style, const char *text)
{
    int h = 0;
    for (; *text && h + row_h(style) <= area.h; h += row_h(style))
        kv_take_row(&text, area.w, measure, &style);
    return h;
}

void canvas_paragraph(const rgb_canvas *canvas, kvga_rect area, text_style style, const char *text)
{
    for (int rows = area.h / row_h(style); rows > 0 && *text; rows--) {
        const char *all = text;
        kv_text_row row = kv_take_row(&text, area.w, measure, &style);
        if (rows == 1 && *text)
            paint_cut_short(canvas, area, style, all);
        else
            paint(canvas, area.x, area.y, style, row.text);
        area.y += row_h(style);
    }
}
