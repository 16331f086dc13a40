/* What we draw over a game's picture: in black and white, which are the same in every format. */
#pragma once

#include <kmsvga/palette.h>
#include <kmsvga/surface.h>

/* A picture with no gap between its rows. */
typedef struct kv_overlay {
    uint8_t *pixels;
    int w, h, pixel_size;
    const kvga_palette *palette; /* Only where it is indexed. */
} kv_overlay;

/* In the bottom left corner, on as many lines as it needs. */
void kv_overlay_text(const kv_overlay *target, const char *text);

void kv_overlay_sight(const kv_overlay *target, kvga_point at);
