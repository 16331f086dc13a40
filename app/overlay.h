/* What we draw over a game's picture: in black and white, which are the same in every format. */
#pragma once

#include <kmsvga/frame.h>
#include <kmsvga/surface.h>

#include "base/array.h"

/* A picture with no gap between its rows. */
typedef struct kv_overlay {
    uint8_t *pixels;
    int w, h, pixel_size;
    const kvga_palette *palette; /* Only where it is indexed. */
    bool text_at_top;
} kv_overlay;

/* In a left corner, on as many lines as it needs. */
void kv_overlay_text(const kv_overlay *target, const char *text);

void kv_overlay_sight(const kv_overlay *target, kvga_point at);

typedef KV_ARRAY(uint8_t) kv_frame_copy;

/* Points a valid frame to a copy, and returns that to draw on. With no memory, it has no area. */
kv_overlay kv_overlay_copy(kv_frame_copy *copy, kvga_frame *frame);

/* Points the frame to a copy that has the text on it, unless there is no memory for one. */
void kv_overlay_frame(kv_frame_copy *copy, kvga_frame *frame, const char *text);
