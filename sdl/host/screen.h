/* The host's copy of the program's picture, with the cursor on it. */
#pragma once

#include "base/array.h"
#include "sdl/link.h"

/* It starts zeroed. */
typedef struct sdl_screen {
    kvga_frame frame; /* Its width is 0 until there is a picture. */
    kvga_palette palette;
    KV_ARRAY(uint8_t) pixels;

    kvga_rect covered; /* By the cursor. */
    uint8_t under[LINK_CURSOR_SIZE][LINK_CURSOR_SIZE * sizeof(uint32_t)];
} sdl_screen;

/* The caller holds the link's lock. `pointer` is NULL where no cursor is to show. */
bool sdl_screen_update(sdl_screen *self, sdl_link *link, const kvga_point *pointer,
                       kvga_error *error);

/* Black, until there is a picture. */
const kvga_frame *sdl_screen_frame(const sdl_screen *self);

void sdl_screen_finish(sdl_screen *self);
