/* A room seen from above: a Tiled map, Aseprite sprites, a font, a name and a dialogue box. */
#include <kmsvga/kmsvga.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { W = 320, H = 180, MAX_NAME = 8, SPRITES = 100, ALL_TYPED = 1000 };
enum { HERO, CAT, WALKERS, FONT = WALKERS, ASSETS }; /* The walkers are also the first sprites. */

typedef struct artwork {
    kvga_map *map;
    kvga_asset *of[ASSETS];
    const kvga_map_layer *room, *things;
    uint8_t white, black, gold;
} artwork;

static const char *const files[] = { "art/hero.aseprite", "art/cat.aseprite", "art/font.bdf" };
static artwork art;
static kvga_scene *scene;
static kvga_sprite sprites[SPRITES] = { { .x = 200, .y = 190 }, { .x = 150, .y = 120 } };
static kvga_point facing[WALKERS] = { { 0, -1 }, { 1, 0 } };
static char name[MAX_NAME + 1], speech[1024];
static int order[SPRITES], page_start, typed, whim;

static bool load(artwork *to, kvga_error *error)
{
    kvga_map *map = to->map = kvga_map_load(kvga_beside_program("art/room.tmx").text, NULL, error);
    if (!map)
        return false;
    for (int i = 0; i < ASSETS; i++) {
        to->of[i] = kvga_asset_load(kvga_beside_program(files[i]).text, NULL, error);
        if (!to->of[i] || !kvga_asset_share(to->of[i], &map->palette, &map->color_count, error))
            return false;
    }
    to->white = kvga_palette_add(&map->palette, &map->color_count, 0xfbf3dc);
    to->black = kvga_palette_add(&map->palette, &map->color_count, 0x000000);
    to->gold = kvga_palette_add(&map->palette, &map->color_count, 0xf8c84a);
    to->room = kvga_map_find_layer(map, "Room");
    to->things = kvga_map_find_layer(map, "Things");
    *error = (kvga_error){ KVGA_ERROR_FORMAT, "room.tmx needs a Room layer, and up to 98 Things" };
    return to->room && to->things && to->things->object_count <= SPRITES - WALKERS;
}

static void unload(const artwork *old)
{
    kvga_map_destroy(old->map);
    for (int i = 0; i < ASSETS; i++)
        kvga_asset_destroy(old->of[i]);
}

/* If the files do not load, the game keeps the art that it has. */
static bool furnish(kvga_app *app, kvga_error *error)
{
    artwork fresh = { 0 };
    bool ok = load(&fresh, error);
    unload(ok ? &art : &fresh);
    if (!ok)
        return false;
    art = fresh;
    sprites[HERO].animation = sprites[CAT].animation = NULL; /* They went with the old art. */
    *kvga_vga_palette(kvga_app_vga(app)) = art.map->palette;
    kvga_map_show(art.map, scene, W, H);
    scene->sprite_count = WALKERS + art.things->object_count;
    for (int i = 0; i < art.things->object_count; i++) {
        const kvga_map_object *thing = &art.things->objects[i];
        const kvga_map_tile *tile = &art.map->tiles[thing->cell & KVGA_CELL_TILE];
        sprites[WALKERS + i] = (kvga_sprite){ &tile->image, &tile->animation, thing->box.x,
                                              thing->box.y, .behind = art.things->slot };
        sprites[WALKERS + i].hitbox = tile->shape_count ? tile->shapes->box : (kvga_rect){ 0 };
    }
    return true;
}

/* The sprite that a step would bump into, or -1. */
static int obstacle(const kvga_sprite *walker, int dx, int dy)
{
    kvga_sprite moved = { .x = walker->x + dx, .y = walker->y + dy, .hitbox = walker->hitbox };
    for (int i = 0; i < scene->sprite_count; i++)
        if (kvga_sprites_collide(scene, &moved, &sprites[i], KVGA_BY_BOX) &&
            !kvga_sprites_collide(scene, walker, &sprites[i], KVGA_BY_BOX))
            return i;
    return -1;
}

static void walk(int who, kvga_point way)
{
    kvga_sprite *walker = &sprites[who];
    const kvga_slice *feet = kvga_asset_slice(art.of[who], "feet", 0);
    walker->hitbox = feet ? feet->area : (kvga_rect){ 0 };
    walker->behind = art.things->slot;
    kvga_rect box = kvga_sprite_box(scene, walker);
    kvga_sweep step = kvga_layer_sweep(&art.room->layer, box, way.x, way.y);
    walker->x += obstacle(walker, step.dx, 0) < 0 ? step.dx : 0;
    walker->y += obstacle(walker, 0, step.dy) < 0 ? step.dy : 0;
    kvga_point faces = facing[who] = way.x || way.y ? way : facing[who];
    const char *side = faces.x < 0 ? "left" : faces.x > 0 ? "right" : faces.y < 0 ? "up" : "down";
    char tag[16];
    snprintf(tag, sizeof tag, "%s %s", way.x || way.y ? "walk" : "stand", side);
    kvga_sprite_play(walker, kvga_asset_animation(art.of[who], tag));
}

/* A thing has its speech in the property `says`, with an @ for the hero's name. */
static void talk(void)
{
    int other = obstacle(&sprites[HERO], 6 * facing[HERO].x, 6 * facing[HERO].y);
    const char *says = other == CAT ? "Mrrp." : "";
    if (other >= WALKERS)
        says = kvga_property_text(&art.things->objects[other - WALKERS].properties, "says", "");
    int at = (int)strcspn(says, "@"), after = says[at] ? at + 1 : at;
    snprintf(speech, sizeof speech, "%.*s%s%s", at, says, says[at] ? name : "", says + after);
    page_start = typed = 0;
}

/* A keyboard types letters. A pad adds one with right, and turns it with up and down. */
static void ask_name(const kvga_input *input, uint8_t pad)
{
    int length = (int)strlen(name), dx = kvga_pad_dx(pad), dy = kvga_pad_dy(pad);
    for (int i = 0; i < input->key_event_count; i++) {
        kvga_key_event key = input->key_events[i];
        if (key.character < 128 && isalpha(key.character) && length < MAX_NAME)
            name[length++] = (char)toupper(key.character);
        dx -= key.key == KVGA_KEYCODE_BACKSPACE && key.action != KVGA_KEY_UP;
    }
    if (length > 0 && dx < 0)
        length--;
    else if (length > 0 && dy)
        name[length - 1] = (char)('A' + (name[length - 1] - 'A' + 26 + dy) % 26);
    else if (length < MAX_NAME && (dx > 0 || dy))
        name[length++] = 'A';
    name[length] = '\0';
    snprintf(speech, sizeof speech, "Who is there? Type, or spell with the stick.\n\n%s_", name);
    typed = ALL_TYPED;
}

/* Types out a page of the speech in a box. A press finishes the page, or else turns it. */
static void speak(const kvga_surface *page, bool is_pressed)
{
    int top = sprites[HERO].y - scene->camera.y < H / 2 ? H - 52 : 5; /* Clear of the hero. */
    kvga_fill_rect(page, (kvga_rect){ 30, top, W - 60, 47 }, art.black);
    kvga_outline_rect(page, (kvga_rect){ 31, top + 1, W - 62, 45 }, art.gold);
    typed += typed < ALL_TYPED;
    kvga_text_style style = { &art.of[FONT]->font, art.white, .typed = typed };
    kvga_rect inside = { 38, top + 7, W - 82, 33 };
    kvga_printed shown = kvga_print(page, inside, &style, "%s", speech + page_start);
    kvga_text(page, W - 42, top + 33, style.font, shown.is_typed ? "▼" : "", art.gold);
    page_start += is_pressed && shown.is_typed ? (int)shown.length : 0;
    if (is_pressed)
        typed = shown.is_typed ? 0 : ALL_TYPED;
}

static bool play(kvga_app *app, kvga_engine *engine, kvga_error *error)
{
    static const kvga_point whims[8] = { { -1, 0 }, { 1, 0 }, { -1, -1 }, { 1, 1 } }; /* Or sit. */
    kvga_random chance = { kvga_app_seed(app) };
    kvga_camera camera = { W, H, .ease = { 8, 8 } };
    scene = kvga_engine_scene(engine);
    *scene = (kvga_scene){ .sprites = sprites, .sprite_order = order };
    kvga_app_attach_engine(app, engine, KVGA_ENGINE_UNDER);
    bool ok = furnish(app, error), is_named = false;
    while (ok && kvga_app_frame(app)) {
        if (kvga_app_file_changed(app, kvga_beside_program("art").text) && !furnish(app, error))
            kvga_error_report(error);
        kvga_pad pad = kvga_app_pad(app, 0);
        if (!is_named)
            ask_name(kvga_app_input(app), pad.pressed);
        bool is_pressed = pad.pressed & KVGA_PAD_B1 || pad.extra.pressed & KVGA_EXTRA_START;
        is_named |= is_pressed && name[0];
        uint8_t stick = speech[page_start] ? 0 : pad.held;
        walk(HERO, (kvga_point){ kvga_pad_dx(stick), kvga_pad_dy(stick) });
        if (kvga_random_between(&chance, 1, 50) == 1)
            whim = kvga_random_between(&chance, 0, 7);
        walk(CAT, whims[whim]);
        kvga_sprites_sort_by_y(sprites, scene->sprite_count, order);
        camera.bounds = art.map->bounds;
        scene->camera = kvga_camera_follow(&camera, sprites[HERO].x + 8, sprites[HERO].y + 16);

        kvga_surface page = kvga_vga_back_page(kvga_app_vga(app));
        kvga_clear(&page, 0);
        if (speech[page_start])
            speak(&page, is_pressed && is_named);
        else if (is_pressed)
            talk();
        kvga_vga_flip(kvga_app_vga(app));
    }
    return ok;
}

int main(void)
{
    kvga_error error;
    kvga_app_desc desc = { "Room", .mode = { W, H, .aspect = KVGA_FIXED_ONE * 16 / 9 } };
    kvga_engine *engine = kvga_engine_create(&error);
    kvga_app *app = engine ? kvga_app_open(&desc, &error) : NULL;
    bool ok = app && play(app, engine, &error);
    ok &= kvga_app_close(app, &error);
    kvga_engine_destroy(engine);
    unload(&art);
    return ok ? 0 : kvga_error_report(&error);
}
