/* The indexed frame: the VGA's picture and the engine, in either order, and then the pointer. */
#include "app/internal.h"

#include <kmsvga/blit.h>
#include <kmsvga/draw.h>

#include "runtime/vga/scan.h"

enum { ARROW_W = 8, ARROW_H = 12 };

/* clang-format off */
static uint8_t arrow_pixels[ARROW_W * ARROW_H] = {
    1, 0, 0, 0, 0, 0, 0, 0,
    1, 1, 0, 0, 0, 0, 0, 0,
    1, 2, 1, 0, 0, 0, 0, 0,
    1, 2, 2, 1, 0, 0, 0, 0,
    1, 2, 2, 2, 1, 0, 0, 0,
    1, 2, 2, 2, 2, 1, 0, 0,
    1, 2, 2, 2, 2, 2, 1, 0,
    1, 2, 2, 2, 2, 2, 2, 1,
    1, 2, 2, 2, 2, 1, 1, 1,
    1, 2, 1, 1, 2, 2, 1, 0,
    1, 1, 0, 1, 2, 2, 1, 0,
    0, 0, 0, 0, 1, 1, 0, 0,
};
/* clang-format on */

const kvga_surface kv_arrow = { arrow_pixels, ARROW_W, ARROW_H };

static void draw_pointer(const kvga_app *app, const kvga_surface *picture,
                         const kvga_palette *palette)
{
    const kvga_pointer *pointer = &app->pointer;
    int x = app->input.mouse.x, y = app->input.mouse.y;
    if (pointer->image.pixels) {
        kvga_blit(picture, kv_clamp((int64_t)x - pointer->hot_spot.x, INT_MIN, INT_MAX),
                  kv_clamp((int64_t)y - pointer->hot_spot.y, INT_MIN, INT_MAX), &pointer->image,
                  KVGA_BLIT_KEYED);
        return;
    }
    kvga_remap colors = { .to = {
                              [KV_ARROW_EDGE] = kvga_palette_nearest(palette, 0x000000),
                              [KV_ARROW_BODY] = kvga_palette_nearest(palette, 0xffffff),
                          } };
    kvga_blit_remapped(picture, x, y, &kv_arrow, KVGA_BLIT_KEYED, &colors);
}

static bool is_clear(const kvga_surface *picture, int y)
{
    static const uint8_t clear[KVGA_VGA_MAX_SIZE];
    return memcmp(kvga_surface_row(picture, y), clear, picture->w) == 0;
}

/* Most of its rows are clear, and those are quicker to pass over than to draw. */
static void lay_on_top(const kvga_surface *picture, const kvga_surface *top)
{
    for (int y = 0; y < top->h; y++) {
        int first = y;
        while (y < top->h && !is_clear(top, y))
            y++;
        if (y == first)
            continue;
        kvga_surface band = { kvga_surface_row(top, first), top->w, y - first };
        kvga_blit(picture, 0, first, &band, KVGA_BLIT_KEYED);
    }
}

/* Where the VGA's picture waits while the engine is drawn. It is empty if that is not to show. */
static kvga_surface top_picture(kvga_app *app, int w, int h)
{
    if (app->engine_show != KVGA_ENGINE_UNDER ||
        !kv_array_reserve(&app->top_picture, (size_t)w * h))
        return (kvga_surface){ app->picture };
    return (kvga_surface){ app->top_picture.items, w, h };
}

static kvga_frame scan_with_engine(kvga_app *app, const kvga_surface *picture)
{
    kvga_raster raster = kvga_vga_raster(app->vga);
    if (app->engine_show == KVGA_ENGINE_OVER) {
        kvga_frame frame = kvga_vga_scan(app->vga, picture);
        kvga_engine_draw(app->engine, picture, raster);
        return frame;
    }

    kvga_surface top = top_picture(app, picture->w, picture->h);
    kvga_frame frame = kvga_vga_scan(app->vga, &top);
    kvga_clear(picture, 0);
    kvga_engine_draw(app->engine, picture, raster);
    lay_on_top(picture, &top);
    frame.pixels = picture->pixels;
    frame.stride = frame.w = picture->w;
    frame.h = picture->h;
    return frame;
}

kvga_frame kv_app_compose(kvga_app *app)
{
    kvga_rect screen = kvga_vga_screen(app->vga);
    kvga_surface picture = { app->picture, screen.w, screen.h };
    /* These are drawn in the mode's own rows, so they cannot go on a picture with finer ones. */
    if (app->engine || app->pointer.visible)
        picture.h = kv_vga_rows(app->vga);
    kvga_frame frame;
    if (app->engine) {
        frame = scan_with_engine(app, &picture);
        kvga_engine_tick(app->engine);
    } else {
        frame = kvga_vga_scan(app->vga, &picture);
    }
    if (app->pointer.visible)
        draw_pointer(app, &picture, frame.palette);
    return frame;
}

void kvga_app_attach_engine(kvga_app *app, kvga_engine *engine, kvga_engine_show show)
{
    app->engine = engine;
    app->engine_show = show;
}

void kvga_app_set_pointer(kvga_app *app, const kvga_pointer *pointer)
{
    app->pointer = *pointer;
}

void kvga_app_move_pointer(kvga_app *app, int x, int y)
{
    kv_hub_move_pointer(app->hub, x, y);
}
