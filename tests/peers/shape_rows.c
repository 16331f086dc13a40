/* Pixels, lines and shapes. */
#include <SDL2_gfxPrimitives.h>

#include "tests/peers/views.h"
#include "tools/bench/jobs/shapes.h"

/* Libraries differ over which pixels are on an edge. Most of an outline is edge. */
static const leeway polygon_leeway = { .share = 0.15 };
static const leeway outline_leeway = { .share = 0.6 };

static BITMAP *allegro_page;
static SDL_Renderer *renderer;
static const kvga_rgb *colors;

static void sdl_choose_color(uint8_t index)
{
    kvga_rgb rgb = colors[index];
    SDL_SetRenderDrawColor(renderer, rgb >> 16, rgb >> 8, rgb, SDL_ALPHA_OPAQUE);
}

/* As SDL2_gfx wants it: red first in memory. */
static Uint32 gfx_color(uint8_t index)
{
    return SDL_SwapBE32(colors[index] << 8 | SDL_ALPHA_OPAQUE);
}

static void share_page(void)
{
    allegro_page = allegro_view(&shapes.page);
    renderer = SDL_CreateSoftwareRenderer(sdl_view(&shapes.page));
    require(renderer, "SDL's software renderer");
    colors = workload_palette()->colors;
}

static void pixels_allegro(void)
{
    for (int i = 0; i < POSITION_COUNT; i++)
        putpixel(allegro_page, shapes.points[i].x, shapes.points[i].y, shape_color(i));
}

static void pixels(candidate *peers)
{
    share_page();
    peers[0] = (candidate){ "Allegro", pixels_allegro };
}

static void lines_sdl(void)
{
    for (int i = 0; i < SHAPE_COUNT; i++) {
        const kvga_point *ends = &shapes.points[2 * i];
        sdl_choose_color(line_color(i));
        SDL_RenderDrawLine(renderer, ends[0].x, ends[0].y, ends[1].x, ends[1].y);
    }
    SDL_RenderFlush(renderer);
}

static void lines_allegro(void)
{
    for (int i = 0; i < SHAPE_COUNT; i++) {
        const kvga_point *ends = &shapes.points[2 * i];
        fastline(allegro_page, ends[0].x, ends[0].y, ends[1].x, ends[1].y, line_color(i));
    }
}

static void lines(candidate *peers)
{
    /* SDL's default is to turn a line into a list of points first. */
    SDL_SetHint(SDL_HINT_RENDER_LINE_METHOD, "2");
    share_page();
    peers[0] = (candidate){ "SDL2 software renderer", lines_sdl, outline_leeway };
    peers[1] = (candidate){ "Allegro", lines_allegro, outline_leeway };
}

static void discs_allegro(void)
{
    for (int i = 0; i < SHAPE_COUNT; i++) {
        if (shapes.radii.x == shapes.radii.y)
            circlefill(allegro_page, shapes.points[i].x, shapes.points[i].y, shapes.radii.x,
                       shape_color(i));
        else
            ellipsefill(allegro_page, shapes.points[i].x, shapes.points[i].y, shapes.radii.x,
                        shapes.radii.y, shape_color(i));
    }
}

static void discs_gfx(void)
{
    for (int i = 0; i < SHAPE_COUNT; i++)
        filledEllipseColor(renderer, shapes.points[i].x, shapes.points[i].y, shapes.radii.x,
                           shapes.radii.y, gfx_color(shape_color(i)));
    SDL_RenderFlush(renderer);
}

static void discs(candidate *peers)
{
    share_page();
    leeway rim = { .share = 2.0 / kv_min(shapes.radii.x, shapes.radii.y) };
    peers[0] = (candidate){ "Allegro", discs_allegro, rim };
    peers[1] = (candidate){ "SDL2_gfx", discs_gfx, rim };
}

static void rings_allegro(void)
{
    for (int i = 0; i < SHAPE_COUNT; i++) {
        if (shapes.radii.x == shapes.radii.y)
            circle(allegro_page, shapes.points[i].x, shapes.points[i].y, shapes.radii.x,
                   shape_color(i));
        else
            ellipse(allegro_page, shapes.points[i].x, shapes.points[i].y, shapes.radii.x,
                    shapes.radii.y, shape_color(i));
    }
}

static void rings(candidate *peers)
{
    share_page();
    peers[0] = (candidate){ "Allegro", rings_allegro, outline_leeway };
}

static void polygons_allegro(void)
{
    for (int i = 0; i < SHAPE_COUNT; i++)
        polygon(allegro_page, CORNERS, &shapes.points[i * CORNERS].x, shape_color(i));
}

static void polygons_gfx(void)
{
    for (int i = 0; i < SHAPE_COUNT; i++) {
        Sint16 x[CORNERS];
        Sint16 y[CORNERS];
        for (int corner = 0; corner < CORNERS; corner++) {
            x[corner] = shapes.points[i * CORNERS + corner].x;
            y[corner] = shapes.points[i * CORNERS + corner].y;
        }
        filledPolygonColor(renderer, x, y, CORNERS, gfx_color(shape_color(i)));
    }
    SDL_RenderFlush(renderer);
}

static void polygons(candidate *peers)
{
    share_page();
    peers[0] = (candidate){ "Allegro", polygons_allegro, polygon_leeway };
    peers[1] = (candidate){ "SDL2_gfx", polygons_gfx, polygon_leeway };
}

static void flood_allegro(void)
{
    floodfill(allegro_page, 0, 0, flood_color());
}

static void flood(candidate *peers)
{
    share_page();
    peers[0] = (candidate){ "Allegro", flood_allegro };
}

const bench_row shape_rows[] = {
    { "pixel", pixels },
    { "line", lines },
    { "line_short", lines },
    { "line_horizontal", lines },
    { "line_vertical", lines },
    { "circle5", discs },
    { "circle40", discs },
    { "ellipse150x70", discs },
    { "outline_circle40", rings },
    { "outline_ellipse90x25", rings },
    { "polygon6", polygons },
    { "polygon6_large", polygons },
    { "flood_open", flood },
    { "flood_islands", flood },
    { 0 },
};
