/* Formatted text, wrapped and aligned in a box. */
#include <kmsvga/text.h>

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/draw/wrap.h"

enum { USUAL_TEXT_SIZE = 1024, FAR = INT_MAX / 2 };

/* Far outside any surface, but with room for an outline's offsets. */
static int aligned(int start, int room, int64_t length, kvga_align align)
{
    int64_t spare = room - length;
    int64_t offset = align == KVGA_ALIGN_END ? spare : align == KVGA_ALIGN_CENTER ? spare / 2 : 0;
    return kv_clamp(start + offset, -FAR, FAR);
}

typedef void row_painter(const kvga_surface *target, kvga_point at, const kvga_text_style *style,
                         const char *row);

static void draw_surround(const kvga_surface *target, kvga_point at, const kvga_text_style *style,
                          const char *row)
{
    static const kvga_point sides[] = { { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 } };
    kvga_font shapes = *style->font;
    shapes.images = NULL;
    if (style->shadow)
        kvga_text(target, at.x + 1, at.y + 1, &shapes, row, style->shadow);
    for (size_t i = 0; style->outline && i < KV_COUNT(sides); i++)
        kvga_text(target, at.x + sides[i].x, at.y + sides[i].y, &shapes, row, style->outline);
}

static void draw_ink(const kvga_surface *target, kvga_point at, const kvga_text_style *style,
                     const char *row)
{
    const kvga_font *font = style->font;
    const uint8_t *colors = style->row_colors;
    if (!colors) {
        kvga_text(target, at.x, at.y, font, row, style->color);
        return;
    }
    for (int first = 0, end = 0; first < font->h; first = end) {
        while (end < font->h && colors[end] == colors[first])
            end++;
        kvga_rect band = { 0, at.y + font->top + first, target->w, end - first };
        kvga_surface clipped = kvga_surface_clip(target, band);
        kvga_text(&clipped, at.x, at.y, font, row, colors[first]);
    }
}

/* The bytes of as many of the row's characters as are left to type, which it counts off. */
static size_t type_out(kv_bytes row, int *left)
{
    const char *start = (const char *)row.data, *end = start;
    for (; end < start + row.size && *left > 0; --*left)
        kv_utf8_next(&end);
    return (size_t)(end - start);
}

static int count_rows(const kvga_font *font, const char *text, int room, int most)
{
    int count = 0;
    for (; *text && count < most; count++)
        kv_take_row(&text, room, kv_font_measure, font);
    return count;
}

static kvga_printed lay_out(const kvga_surface *target, kvga_rect box, const kvga_text_style *style,
                            char *text, row_painter *paint)
{
    const kvga_font *font = style->font;
    int line_h = kv_line_h(font), step = kv_clamp((int64_t)line_h + style->line_gap, 1, FAR);
    int room = box.w > 0 ? box.w : INT_MAX;
    int rows = box.h > 0 ? 1 + kv_max(box.h - line_h, 0) / step : INT_MAX;
    int top = box.y;
    if (style->align_y != KVGA_ALIGN_START) {
        int64_t h = (int64_t)(count_rows(font, text, room, rows) - 1) * step + line_h;
        top = aligned(box.y, kv_max(box.h, 0), h, style->align_y);
    }

    kvga_printed printed = { { aligned(box.x, kv_max(box.w, 0), 0, style->align_x), top },
                             .is_typed = true };
    int left = style->typed;
    const char *rest = text;
    for (int64_t y = top; *rest && rows > 0; y += step, rows--) {
        char *start = text + (rest - text);
        kv_text_row row = kv_take_row(&rest, room, kv_font_measure, font);
        kvga_point at = { aligned(box.x, kv_max(box.w, 0), row.w, style->align_x),
                          kv_clamp(y, -FAR, FAR) };
        size_t typed = row.text.size;
        if (style->typed)
            typed = type_out(row.text, &left);
        printed.is_typed &= typed == row.text.size;
        if (target) {
            char kept = start[typed];
            start[typed] = '\0';
            paint(target, at, style, start);
            start[typed] = kept;
        }
        if (row.w > printed.bounds.w) {
            printed.bounds.x = at.x;
            printed.bounds.w = row.w;
        }
        printed.bounds.h = kv_clamp(y + line_h - top, 0, INT_MAX);
    }
    printed.length = (size_t)(rest - text);
    return printed;
}

kvga_printed kvga_print(const kvga_surface *target, kvga_rect box, const kvga_text_style *style,
                        const char *format, ...)
{
    kvga_text_style resolved = style ? *style : (kvga_text_style){ 0 };
    resolved.font = resolved.font ? resolved.font : &kvga_font_8x8;

    char usual[USUAL_TEXT_SIZE], *text = usual;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    if (length >= USUAL_TEXT_SIZE) {
        va_start(arguments, format);
        length = vasprintf(&text, format, arguments);
        va_end(arguments);
    }
    if (length < 0)
        return (kvga_printed){ { box.x, box.y } };

    /* All of it first, or one row's would cover the ink of the row above. */
    if (target && (resolved.outline || resolved.shadow))
        lay_out(target, box, &resolved, text, draw_surround);
    kvga_printed printed = lay_out(target, box, &resolved, text, draw_ink);
    if (text != usual)
        free(text);
    return printed;
}
