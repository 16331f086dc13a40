#include "tests/peers/views.h"

#include <errno.h>

#include "runtime/surface.h"

static SDL_Palette *sdl_palette(void)
{
    static SDL_Palette *palette;
    if (palette)
        return palette;

    palette = SDL_AllocPalette(KVGA_COLORS);
    require(palette, "an SDL palette");
    const kvga_rgb *colors = workload_palette()->colors;
    for (int i = 0; i < KVGA_COLORS; i++) {
        SDL_Color color = { colors[i] >> 16, colors[i] >> 8, colors[i], SDL_ALPHA_OPAQUE };
        SDL_SetPaletteColors(palette, &color, i, 1);
    }
    return palette;
}

SDL_Surface *sdl_view(const kvga_surface *surface)
{
    SDL_Surface *view =
        SDL_CreateRGBSurfaceWithFormatFrom(surface->pixels, surface->w, surface->h, 8,
                                           (int)kv_stride(surface), SDL_PIXELFORMAT_INDEX8);
    require(view && SDL_SetSurfacePalette(view, sdl_palette()) == 0, "an SDL surface");
    return view;
}

SDL_Surface *sdl_rle_sprite(const kvga_surface *sprite)
{
    SDL_Surface *view = sdl_view(sprite);
    require(SDL_SetColorKey(view, SDL_TRUE, sprite->key) == 0 && SDL_SetSurfaceRLE(view, 1) == 0,
            "an SDL sprite");
    return view;
}

BITMAP *allegro_view(const kvga_surface *surface)
{
    if (!system_driver)
        require(install_allegro(SYSTEM_NONE, &errno, NULL) == 0, "Allegro");

    /* Allegro reaches a memory bitmap's pixels only through these pointers. */
    BITMAP *view = create_bitmap_ex(8, surface->w, surface->h);
    require(view, "an Allegro bitmap");
    for (int y = 0; y < surface->h; y++)
        view->line[y] = kvga_surface_row(surface, y);
    return view;
}

BITMAP *allegro_sprite(const kvga_surface *sprite)
{
    kvga_surface copy = blank_surface(sprite->w, sprite->h);
    kvga_blit(&copy, 0, 0, sprite, KVGA_BLIT_KEYED);
    return allegro_view(&copy);
}

RLE_SPRITE *allegro_rle_sprite(const kvga_surface *sprite)
{
    RLE_SPRITE *encoded = get_rle_sprite(allegro_sprite(sprite));
    require(encoded, "an Allegro sprite");
    return encoded;
}
