#include "tests/peers/stage_views.h"

SDL_Surface *sdl_page, *sdl_sprites[ART_MAX_SPRITES];
BITMAP *allegro_page, *allegro_sprites[ART_MAX_SPRITES];
RLE_SPRITE *allegro_rles[ART_MAX_SPRITES];

void share_page(void)
{
    sdl_page = sdl_view(&stage.page);
    allegro_page = allegro_view(&stage.page);
}

void share_sprites(void)
{
    share_page();
    for (int n = 0; n < stage.sprite_count; n++) {
        kvga_surface sprite = stage.sprites[n];
        if (stage.flags & KVGA_BLIT_MIRROR_X) {
            sprite = blank_surface(sprite.w, sprite.h);
            kvga_blit(&sprite, 0, 0, &stage.sprites[n], KVGA_BLIT_MIRROR_X);
            sprite.key = stage.sprites[n].key;
        }
        sdl_sprites[n] =
            stage.flags == KVGA_BLIT_COPY ? sdl_view(&sprite) : sdl_rle_sprite(&sprite);
        allegro_sprites[n] = allegro_sprite(&sprite);
        allegro_rles[n] = allegro_rle_sprite(&sprite);
    }
}
