/* The stage's page and sprites, as the peers want them. */
#pragma once

#include "tests/peers/views.h"
#include "tools/bench/jobs/stage.h"

extern SDL_Surface *sdl_page, *sdl_sprites[ART_MAX_SPRITES];
extern BITMAP *allegro_page, *allegro_sprites[ART_MAX_SPRITES];
extern RLE_SPRITE *allegro_rles[ART_MAX_SPRITES];

void share_page(void);

/* The page too. Sprites that we mirror as we draw are mirrored for the peers beforehand. */
void share_sprites(void);
