/* A bar chart of speed ratios, in SVG. */
#pragma once

#include "base/error.h"

typedef struct chart_bar {
    const char *label;
    double ratio;
    const char *note; /* Follows the ratio; may be NULL. */
} chart_bar;

typedef struct chart {
    const char *title, *subtitle;
    const chart_bar *bars;
    int count;
} chart;

bool chart_save(const chart *picture, const char *path, kvga_error *error);
