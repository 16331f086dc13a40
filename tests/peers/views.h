/* Our surfaces as the peers want them. SDL's all have the workload's palette, so it copies indices
 * unchanged. */
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <allegro.h>

#include "tests/peers/row.h"
#include "tools/bench/workload.h"

/* These share the surface's pixels. */
SDL_Surface *sdl_view(const kvga_surface *surface);
BITMAP *allegro_view(const kvga_surface *surface);

/* A copy whose key is 0, the only one that Allegro has. */
BITMAP *allegro_sprite(const kvga_surface *sprite);

/* These are keyed and run-length encoded: each library's quickest sprite. */
SDL_Surface *sdl_rle_sprite(const kvga_surface *sprite);
RLE_SPRITE *allegro_rle_sprite(const kvga_surface *sprite);
