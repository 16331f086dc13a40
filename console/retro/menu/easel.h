/* A canvas that takes a game's picture, whatever its size and format. */
#pragma once

#include <kmsvga/scaler.h>

#include "base/buffer.h"
#include "console/ui/canvas.h"

enum { THUMBNAIL_W = 256, THUMBNAIL_H = 192 };

typedef struct picture_easel {
    rgb_canvas canvas;
    kvga_scaler *scaler;
} picture_easel;

bool easel_init(picture_easel *easel, int w, int h, kvga_error *error);

/* It does nothing to one that is zeroed, or has failed or been finished. */
void easel_finish(picture_easel *easel);

/* As large as fits in the picture's own shape, on black. */
void easel_draw(const picture_easel *easel, const kvga_frame *picture);

/* Both are false for a file that is damaged, and in a build without libpng. */
bool easel_draw_png(const picture_easel *easel, kv_bytes png);
bool easel_encode_png(const picture_easel *easel, kv_buffer *png);

kvga_frame easel_frame(const picture_easel *easel);
