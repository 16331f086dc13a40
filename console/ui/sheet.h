/* The look of the operator's pages: a heading, and lines with a label before them. */
#pragma once

#include "console/ui/canvas.h"

enum { SHEET_LEFT = 48, SHEET_LINE_H = 17, SHEET_BOTTOM = SCREEN_H - 12 };

typedef struct sheet_pen {
    const rgb_canvas *screen;
    int y;
    kvga_rgb color;
} sheet_pen;

void sheet_start(const rgb_canvas *screen, const char *heading);

/* A long text takes up to three lines. What would pass the bottom is left out. */
KV_PRINTF(3, 4) void sheet_put(sheet_pen *pen, const char *label, const char *format, ...);
