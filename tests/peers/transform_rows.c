/* Rows for scaled and rotated sprites. */
#include <libyuv.h>

#include "tests/peers/stage_views.h"

/* Each library samples in its own way. With one colour a sprite, they differ only at edges. */
static const leeway edges = { .share = 0.5 };

static kvga_surface scaled;
static SDL_Surface *sdl_scaled;

static void share_flat_sprites(void)
{
    for (int n = 0; n < stage.sprite_count; n++) {
        const kvga_surface *sprite = &stage.sprites[n];
        uint8_t color = 1 + n % 127 + (sprite->key < 128 ? 128 : 0); /* Neither 0 nor the key. */
        for (int i = 0; i < sprite->w * sprite->h; i++)
            sprite->pixels[i] = sprite->pixels[i] == sprite->key ? sprite->key : color;
    }
    share_sprites();
}

static void yuv_scale_one(const kvga_surface *sprite, kvga_rect area)
{
    ScalePlane(sprite->pixels, sprite->w, sprite->w, sprite->h, scaled.pixels, scaled.w, area.w,
               area.h, kFilterNone);
    SDL_BlitSurface(sdl_scaled, &(SDL_Rect){ 0, 0, area.w, area.h }, sdl_page,
                    &(SDL_Rect){ area.x, area.y });
}

EACH_DRAW(yuv_scale, yuv_scale_one(&stage.sprites[n], area))
EACH_DRAW(allegro_scale, stretch_sprite(allegro_page, allegro_sprites[n], x, y, area.w, area.h))
EACH_DRAW(allegro_rotate,
          pivot_sprite(allegro_page, allegro_sprites[n], x + area.w / 2, y + area.h / 2,
                       stage.sprites[n].w / 2, stage.sprites[n].h / 2, itofix(stage_angle(i))))

static void scale(candidate *peers)
{
    share_flat_sprites();
    int w = 0, h = 0;
    for (int i = 0; i < stage.draw_count; i++) {
        w = kv_max(w, stage.draws[i].area.w);
        h = kv_max(h, stage.draws[i].area.h);
    }
    scaled = blank_surface(w, h);
    sdl_scaled = sdl_view(&scaled);
    require(SDL_SetColorKey(sdl_scaled, SDL_TRUE, stage.sprites->key) == 0, "an SDL colour key");
    peers[0] = (candidate){ "libyuv, then SDL2 keyed", yuv_scale, edges };
    peers[1] = (candidate){ "Allegro", allegro_scale, edges };
}

static void rotate(candidate *peers)
{
    share_flat_sprites();
    peers[0] = (candidate){ "Allegro", allegro_rotate, edges };
}

const bench_row transform_rows[] = {
    { "shrink", scale },           { "reduce", scale },
    { "enlarge", scale },          { "rotate", rotate },
    { "scale77", scale },          { "scale13x27_up", scale },
    { "scale100x60_down", scale }, { "scale100x60_small", scale },
    { "rotate32", rotate },        { "rotate13x27", rotate },
    { "rotate100x60", rotate },    { 0 },
};
