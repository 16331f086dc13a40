/* Averages a picture's pixels in squares as they arrive, in any order, and then fits the result to
 * a box. */
#pragma once

#include <kmsvga/asset.h>

#include <stdio.h>

#include "console/ui/canvas.h"

/* It starts zeroed, but for the box. */
typedef struct picture_shrinker {
    int box_w, box_h;
    int fitted_w, fitted_h;
    int factor; /* The side of a square. */
    int w, h;   /* In squares. */
    uint64_t *sums;
    kvga_argb *row; /* Room for a decoder to put a row in. */
} picture_shrinker;

/* Chooses the fitted size for a picture as it is stored. */
bool shrinker_plan(picture_shrinker *self, int64_t w, int64_t h, kvga_error *error);

/* Gets ready for pixels. A decoder may give fewer than are stored. */
bool shrinker_start(picture_shrinker *self, int w, int h, kvga_error *error);

/* Takes the pixels in `row` as those of row y, from column x on and `step` columns apart. */
void shrinker_add_row(picture_shrinker *self, int y, int x, int step);

bool shrinker_draw(picture_shrinker *self, rgb_canvas *picture, kvga_error *error);
void shrinker_finish(picture_shrinker *self);

/* Each plans, starts, and adds all rows. */
bool shrink_png(picture_shrinker *self, FILE *file, kvga_error *error);
bool shrink_jpeg(picture_shrinker *self, FILE *file, kvga_error *error);
