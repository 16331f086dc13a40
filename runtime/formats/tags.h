/* What an artist has named: tags, as animations that a sprite can play, and slices. */
#pragma once

#include <kmsvga/asset.h>

/* Completes the animation of each tag, and adds the one of all the pictures. */
bool kv_tags_animate(kvga_asset *asset, int tick_rate_mhz, kvga_error *error);

/* Copies the pictures' surfaces into the animations again, after their keys have changed. */
void kv_tags_refresh(kvga_asset *asset);

/* Frees the slices too. */
void kv_tags_free(kvga_asset *asset);
