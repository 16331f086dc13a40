/* Rows for the sprite engine and the VGA. Of these, packaged libraries can draw only the scenes. */
#include "tests/peers/views.h"
#include "tools/bench/jobs/engine.h"

static SDL_Surface *sdl_page, *sdl_pictures[LAYERS + 1][ART_MAX_SPRITES];
static BITMAP *allegro_page, *allegro_back_tiles[ART_MAX_SPRITES];
static RLE_SPRITE *allegro_pictures[LAYERS + 1][ART_MAX_SPRITES];

static void sdl_picture(int list, int n, int x, int y)
{
    SDL_BlitSurface(sdl_pictures[list][n], NULL, sdl_page, &(SDL_Rect){ x, y });
}

static void allegro_picture(int list, int n, int x, int y)
{
    if (list == 0)
        blit(allegro_back_tiles[n], allegro_page, 0, 0, x, y, world.tile_size, world.tile_size);
    else
        draw_rle_sprite(allegro_page, allegro_pictures[list][n], x, y);
}

static void sdl_scene(void)
{
    world_draw(sdl_picture);
}

static void allegro_scene(void)
{
    world_draw(allegro_picture);
}

static void scene(candidate *peers)
{
    sdl_page = sdl_view(&world.page);
    allegro_page = allegro_view(&world.page);
    for (int n = 0; n < world.pictures[0].count; n++) {
        sdl_pictures[0][n] = sdl_view(&world.pictures[0].sprites[n]);
        allegro_back_tiles[n] = allegro_view(&world.pictures[0].sprites[n]);
    }
    for (int list = 1; list <= LAYERS; list++) {
        for (int n = 0; n < world.pictures[list].count; n++) {
            sdl_pictures[list][n] = sdl_rle_sprite(&world.pictures[list].sprites[n]);
            allegro_pictures[list][n] = allegro_rle_sprite(&world.pictures[list].sprites[n]);
        }
    }
    peers[0] = (candidate){ "SDL2 RLE", sdl_scene };
    peers[1] = (candidate){ "Allegro RLE", allegro_scene };
}

const bench_row engine_rows[] = {
    { "scene32", scene },
    { "scene256", scene },
    { "scene4096", scene },
    { "scene_tiles8", scene },
    { "scene_tiles24", scene },
    { "huge_map", scene },
    { "layer" },
    { "line_scroll" },
    { "column_scroll" },
    { "mosaic" },
    { "zoom_layer" },
    { "zoom_out_layer" },
    { "rotated_layer" },
    { "mode7" },
    { "lens" },
    { "ripple" },
    { "remapped_layer" },
    { "blended_layer" },
    { "collide32" },
    { "collide32_miss" },
    { "pairs_1k" },
    { "pairs_10k" },
    { "vga_planes" },
    { "vga_latch16" },
    { "vga_latch128" },
    { "vga_scan" },
    { "vga_planar" },
    { 0 },
};
