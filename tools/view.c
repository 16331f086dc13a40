#include <kmsvga/kmsvga.h>

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "runtime/formats/write/sheet.h"
#include "tools/command.h"
#include "tools/source.h"

extern const command command_view;

/* The screen is as large as what it shows, within these bounds. */
enum { MIN_W = 320, MIN_H = 200, MAX_W = 720, MAX_H = 480 };
enum { TICKS_A_SECOND = 60, SCROLL_STEP = 4, WHOLE_SET = -1 };

typedef struct file_viewer {
    kvga_surface screen;
    kvga_palette palette;
    kvga_rect content; /* What there is to scroll over. */
    kvga_point camera;
    bool shows_swatches;

    kvga_engine *engine; /* For a map. */

    const kvga_asset *asset;
    kvga_surface sheet; /* Of a set's pictures or a font's glyphs. */
    int page;           /* The one picture to show, or WHOLE_SET for the sheet or the animation. */
} file_viewer;

static bool lay_out_font(file_viewer *viewer, kvga_error *error)
{
    kvga_asset *glyphs = kv_asset_depict(viewer->asset, error);
    bool ok = glyphs && kv_sheet_create(&viewer->sheet, glyphs, error);
    if (ok)
        viewer->palette = glyphs->palette;
    kvga_asset_destroy(glyphs);
    return ok;
}

static bool lay_out_asset(file_viewer *viewer, const kvga_asset *asset, kvga_error *error)
{
    viewer->asset = asset;
    viewer->palette = asset->palette;
    viewer->shows_swatches = asset->kind == KVGA_ASSET_PALETTE;
    viewer->page = WHOLE_SET;
    if (asset->kind == KVGA_ASSET_FONT && !lay_out_font(viewer, error))
        return false;
    if (!viewer->sheet.pixels && asset->count > 1 && !asset->delays_ms &&
        !kv_sheet_create(&viewer->sheet, asset, error))
        return false;
    const kvga_surface *sheet = &viewer->sheet;
    viewer->content = sheet->pixels ? (kvga_rect){ 0, 0, sheet->w, sheet->h } : kv_cell_size(asset);
    return true;
}

static bool create_screen(file_viewer *viewer, kvga_error *error)
{
    int w = kv_clamp(viewer->content.w, MIN_W, MAX_W),
        h = kv_clamp(viewer->content.h, MIN_H, MAX_H);
    viewer->screen = (kvga_surface){ kv_allocate(h, w, error), w, h };
    return viewer->screen.pixels != NULL;
}

static bool set_up(file_viewer *viewer, const source_file *source, kvga_error *error)
{
    const kvga_map *map = source->map;
    if (!map)
        return lay_out_asset(viewer, source->asset, error) && create_screen(viewer, error);

    viewer->palette = map->palette;
    viewer->palette.colors[0] = map->background;
    viewer->content = map->bounds;
    viewer->camera = (kvga_point){ map->bounds.x, map->bounds.y };
    viewer->engine = kvga_engine_create(error);
    if (!viewer->engine || !create_screen(viewer, error))
        return false;
    kvga_engine_scene(viewer->engine)->backdrop = map->backdrop;
    kvga_map_show(map, kvga_engine_scene(viewer->engine), viewer->screen.w, viewer->screen.h);
    return true;
}

/* Keeps the screen inside the content, or centres content that is smaller. */
static int confine(int camera, int start, int content, int screen)
{
    if (content <= screen)
        return start - (screen - content) / 2;
    return kv_clamp(camera, start, start + content - screen);
}

static void steer(file_viewer *viewer, kvga_pad pad)
{
    viewer->camera.x += SCROLL_STEP * kvga_pad_dx(pad.held);
    viewer->camera.y += SCROLL_STEP * kvga_pad_dy(pad.held);
    if (pad.pressed & KVGA_PAD_B3 && !(viewer->asset && viewer->asset->kind != KVGA_ASSET_PICTURES))
        viewer->shows_swatches = !viewer->shows_swatches;
    if (viewer->asset && viewer->asset->count > 1) {
        int step = !!(pad.pressed & KVGA_PAD_B1) - !!(pad.pressed & KVGA_PAD_B2);
        int pages = viewer->asset->count + 1;
        viewer->page = (viewer->page - WHOLE_SET + step + pages) % pages + WHOLE_SET;
    }
}

static void look_at(file_viewer *viewer, kvga_rect content)
{
    viewer->camera.x = confine(viewer->camera.x, content.x, content.w, viewer->screen.w);
    viewer->camera.y = confine(viewer->camera.y, content.y, content.h, viewer->screen.h);
}

static void draw_swatches(const file_viewer *viewer)
{
    enum { ACROSS = 16 };
    const kvga_surface *screen = &viewer->screen;
    int count =
        viewer->asset && viewer->asset->color_count ? viewer->asset->color_count : KVGA_COLORS;
    int w = screen->w / ACROSS, h = screen->h / ACROSS;
    for (int i = 0; i < count; i++)
        kvga_fill_rect(screen, (kvga_rect){ i % ACROSS * w, i / ACROSS * h, w - 1, h - 1 }, i);
}

static void draw_map(file_viewer *viewer)
{
    look_at(viewer, viewer->content);
    kvga_engine_scene(viewer->engine)->camera = viewer->camera;
    kvga_clear(&viewer->screen, 0);
    kvga_engine_draw(viewer->engine, &viewer->screen, (kvga_raster){ 0 });
    kvga_engine_tick(viewer->engine);
}

static void draw_caption(const file_viewer *viewer, const kvga_surface *picture)
{
    char text[64];
    snprintf(text, sizeof text, "%d: %dx%d", viewer->page, picture->w, picture->h);
    kvga_fill_rect(&viewer->screen, kvga_text_bounds(&kvga_font_8x8, text),
                   kvga_palette_nearest(&viewer->palette, 0x000000));
    kvga_text(&viewer->screen, 0, 0, &kvga_font_8x8, text,
              kvga_palette_nearest(&viewer->palette, 0xffffff));
}

static int picture_number(const file_viewer *viewer, uint64_t time_ms)
{
    return viewer->page != WHOLE_SET ? viewer->page : kvga_asset_picture_at(viewer->asset, time_ms);
}

static void draw_picture(file_viewer *viewer, uint64_t time_ms)
{
    const kvga_surface *picture = &viewer->sheet;
    if (viewer->page != WHOLE_SET || !viewer->sheet.pixels)
        picture = &viewer->asset->pictures[picture_number(viewer, time_ms)];

    look_at(viewer, (kvga_rect){ 0, 0, picture->w, picture->h });
    kvga_blit(&viewer->screen, -viewer->camera.x, -viewer->camera.y, picture, KVGA_BLIT_COPY);
    if (viewer->page != WHOLE_SET)
        draw_caption(viewer, picture);
}

static kvga_frame draw(file_viewer *viewer, uint64_t time_ms)
{
    if (viewer->asset && viewer->asset->cycle_count)
        kvga_asset_cycle(viewer->asset, time_ms, &viewer->palette);
    if (viewer->asset && viewer->asset->palettes)
        viewer->palette = viewer->asset->palettes[picture_number(viewer, time_ms)];
    kvga_clear(&viewer->screen, kvga_palette_nearest(&viewer->palette, 0x000000));
    if (viewer->shows_swatches)
        draw_swatches(viewer);
    else if (viewer->asset)
        draw_picture(viewer, time_ms);
    else
        draw_map(viewer);

    /* Art of 320x200 was made for a 4:3 screen. All else gets square pixels. */
    int w = viewer->screen.w, h = viewer->screen.h;
    kvga_fixed aspect = w == MIN_W && h == MIN_H ? 0 : w * KVGA_FIXED_ONE / h;
    return (kvga_frame){ viewer->screen.pixels, w, h, .palette = &viewer->palette,
                         .aspect = aspect };
}

static bool show(file_viewer *viewer, const char *title, kvga_error *error)
{
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .title = title }, error);
    if (!app)
        return false;
    kvga_frame frame = draw(viewer, 0);
    while (kvga_app_present(app, &frame)) {
        steer(viewer, kvga_app_pad(app, 0));
        frame = draw(viewer, kvga_app_ticks(app) * 1000 / TICKS_A_SECOND);
    }
    return kvga_app_close(app, error);
}

static int run(int argc, char **argv)
{
    static const struct option options[] = { SOURCE_OPTIONS, { 0 } };
    source_file source = { .follows_palettes = true };
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;) {
        if (!source_take_option(&source, option, optarg))
            return command_usage(&command_view, NULL);
    }
    if (argc - optind != 1)
        return command_usage(&command_view, "give one file");

    const char *path = argv[optind];
    file_viewer viewer = { 0 };
    kvga_error error;
    bool ok = source_open(&source, path, &error) &&
              (set_up(&viewer, &source, &error) || kv_fail_in(&error, "%s", path)) &&
              show(&viewer, path, &error);
    free(viewer.screen.pixels);
    free(viewer.sheet.pixels);
    kvga_engine_destroy(viewer.engine);
    source_close(&source);
    return ok ? 0 : kvga_error_report(&error);
}

const command command_view = {
    .name = "view",
    .arguments = "[OPTIONS] FILE",
    .summary = "Show a picture, sprite set, palette, font or map",
    .options = SOURCE_HELP "\nThe pad scrolls. B1 and B2 step through a set, B3 shows the palette, "
                           "and Esc quits.\n",
    .run = run,
};
