/* The real art that jobs draw: a copy of some from Aphelion, Bramble and Fuse, or the user's own.
 * It is a copy so that the benchmark's work stays the same when a game is repainted. */
#pragma once

#include <kmsvga/asset.h>

#include "base/error.h"

enum {
    ART_MAX_SPRITES = 1024,
    ART_MAX_SIZE = 4096, /* Of a sprite, each way. */
    /* Whole tiles of 8, 16, 24 and 32 pixels fill the scenery. */
    SCENERY_W = 288,
    SCENERY_H = 192,
};

typedef struct sprite_set {
    kvga_surface *sprites;
    int count;
} sprite_set;

/* The asset's pictures stand in for the games' sprites, so it must outlive the jobs. A sheet is cut
 * along its clear rows and columns. What was found is said on stderr. */
bool art_use_sprites(const kvga_asset *asset, bool is_sheet, kvga_error *error);

/* Likewise for the font. */
bool art_use_font(const kvga_asset *asset, kvga_error *error);

/* The rest are for a job's own process, and end it if they fail. */

/* Packed copies, in their own sizes. Colour 0 occurs only where it is the key. */
sprite_set art_sprites(void);

/* A screen of one of Bramble's levels. Layer 0 is opaque, and layer 1 is mostly colour 0. */
kvga_surface art_scenery(int layer);

/* By default, the built-in 8x16. */
const kvga_font *art_font(void);

/* Of all the art that the job has asked for; 0 if there was none. */
uint64_t art_checksum(void);

/* The least view that holds all of a sprite's pixels. It must have some. */
kvga_surface art_trim(const kvga_surface *sprite);

/* The share of a sprite's pixels that are not its key. */
double art_coverage(const kvga_surface *sprite);
