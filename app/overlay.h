/* What we draw over a game's picture: in black and white, which are the same in every format. */
#pragma once

#include <kmsvga/palette.h>
#include <kmsvga/surface.h>

/* A picture with no gap between its rows. */
typedef struct overlay {
    uint8_t *pixels;
    int w, h, pixel_size;
    const kvga_palette *palette; /* Only where it is indexed. */
} overlay;

/* In the bottom left corner, on as many lines as it needs. */
void overlay_text(const overlay *target, const char *text);

void overlay_sight(const overlay *target, kvga_point at);
