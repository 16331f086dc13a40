#include "console/ui/sheet.h"

#include <stdarg.h>
#include <stdio.h>

enum { HEADING_Y = 16, VALUE_X = SHEET_LEFT + 80, MOST_LINES = 3, PAGE_COLOR = 0x202858 };

void sheet_start(const rgb_canvas *screen, const char *heading)
{
    canvas_shade(screen, (kvga_rect){ 0, 0, SCREEN_W, SCREEN_H }, PAGE_COLOR, INK_NIGHT);
    canvas_text(screen, SHEET_LEFT, HEADING_Y, text_heading(), heading);
}

void sheet_put(sheet_pen *pen, const char *label, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int room = kv_min((SHEET_BOTTOM - pen->y) / SHEET_LINE_H, MOST_LINES);
    if (room < 1)
        return;
    canvas_text(pen->screen, SHEET_LEFT, pen->y, text_small(INK_DIM), label);
    kvga_rect area = { VALUE_X, pen->y, SCREEN_W - VALUE_X - SHEET_LEFT / 2, room * SHEET_LINE_H };
    canvas_paragraph(pen->screen, area, text_small(pen->color), text);
    pen->y += kv_max(canvas_paragraph_h(area, text_small(pen->color), text), SHEET_LINE_H);
}
