#include <kmsvga/kmsvga.h>

enum { FLOOR = 1, WALL, GEM, HERO }; /* The tiles of tiles.png, as the map numbers them. */

static void walk(kvga_sprite *hero, const kvga_layer *maze, uint8_t pad)
{
    kvga_rect feet = { hero->x + 4, hero->y + 5, 8, 8 };
    kvga_sweep step = kvga_layer_sweep(maze, feet, 2 * kvga_pad_dx(pad), 2 * kvga_pad_dy(pad));
    hero->x += step.dx;
    hero->y += step.dy;
}

static void pick_up(const kvga_sprite *hero, const kvga_layer *maze, kvga_mixer *mixer)
{
    static const kvga_tone ping = { .hz = 990, .decay_ms = 250, .steps = { 0, 5, 12 } };
    kvga_cell *cell = kvga_layer_cell(maze, hero->x + 8, hero->y + 8);
    if (cell && *cell == GEM) {
        *cell = FLOOR;
        kvga_mixer_play_tone(mixer, &ping, NULL);
    }
}

static bool has_gems(const kvga_layer *maze)
{
    for (int i = 0; i < maze->columns * maze->rows; i++)
        if (maze->cells[i] == GEM)
            return true;
    return false;
}

static void play(kvga_app *app, kvga_engine *engine, kvga_map *map)
{
    kvga_vga *vga = kvga_app_vga(app);
    uint8_t white = kvga_palette_add(&map->palette, &map->color_count, 0xffffff);
    *kvga_vga_palette(vga) = map->palette;

    const kvga_layer *maze = &map->layers[0].layer;
    kvga_sprite hero = { .image = &map->tiles[HERO].image, .x = 16, .y = 16 };
    kvga_scene *scene = kvga_engine_scene(engine);
    kvga_map_show(map, scene, 320, 200);
    scene->sprites = &hero;
    scene->sprite_count = 1;
    kvga_app_attach_engine(app, engine, KVGA_ENGINE_UNDER);

    while (kvga_app_frame(app)) {
        walk(&hero, maze, kvga_app_pad(app, 0).held);
        pick_up(&hero, maze, kvga_app_mixer(app));

        kvga_surface page = kvga_vga_back_page(vga);
        kvga_clear(&page, 0);
        kvga_text(&page, 8, 184, &kvga_font_8x8, has_gems(maze) ? "Find the gems" : "You win!",
                  white);
        kvga_vga_flip(vga);
    }
    scene->sprites = NULL;
}

int main(void)
{
    kvga_error error;
    kvga_map *map = kvga_map_load(kvga_beside_program("maze.tmx").text, NULL, &error);
    kvga_engine *engine = map ? kvga_engine_create(&error) : NULL;
    kvga_app *app = engine ? kvga_app_open(&(kvga_app_desc){ .title = "Gems" }, &error) : NULL;
    if (app)
        play(app, engine, map);
    bool ok = app && kvga_app_close(app, &error);
    kvga_engine_destroy(engine);
    kvga_map_destroy(map);
    return ok ? 0 : kvga_error_report(&error);
}
