#include "tests/engine/scenes.h"

#include <stdlib.h>

#include "tests/support/random.h"
#include "tests/support/suite.h"

static uint64_t state;

static int between(int low, int high)
{
    return random_between(&state, low, high);
}

static bool one_in(int odds)
{
    return between(1, odds) == 1;
}

static kvga_point point_within(int reach)
{
    int x = between(-reach, reach);
    return (kvga_point){ x, between(-reach, reach) };
}

static kvga_rect some_rect(void)
{
    kvga_point corner = point_within(10);
    int w = between(0, SCENE_W);
    return (kvga_rect){ corner.x, corner.y, w, between(0, SCENE_H) };
}

static const kvga_blend *the_blend(void)
{
    static kvga_blend blend;
    static bool made;
    if (!made)
        random_bytes(&(uint64_t){ 1 }, &blend, sizeof blend);
    made = true;
    return &blend;
}

static void choose_colors(const kvga_remap **remap, const kvga_blend **blend)
{
    *remap = one_in(6) ? &the_blend()->source[between(0, 255)] : NULL;
    *blend = one_in(8) ? the_blend() : NULL;
}

/* Empty, sparse, ragged or full. */
static kvga_surface make_picture(uint8_t *pixels, int w, int h)
{
    static const uint32_t opaque_in_64[] = { 0, 1, 32, 64 };
    kvga_surface picture = { pixels, w, h, .stride = one_in(2) ? 0 : PICTURE_SIZE };
    picture.key = one_in(3) ? between(1, 255) : 0;
    uint32_t share = opaque_in_64[between(0, 3)];
    for (int y = 0; y < h; y++) {
        for (int x = 0; x < w; x++) {
            uint32_t bits = random_next(&state);
            kvga_surface_row(&picture, y)[x] = bits % 64 < share ? bits >> 8 | 1 : picture.key;
        }
    }
    return picture;
}

static kvga_fixed some_scale(void)
{
    kvga_fixed scale = between(KVGA_FIXED_ONE / 3, 3 * KVGA_FIXED_ONE);
    return one_in(3) ? 0 : one_in(6) ? -scale : scale;
}

static kvga_transform some_transform(void)
{
    kvga_transform transform = { point_within(12) };
    transform.angle = one_in(3) ? between(0, 3) * KVGA_QUARTER_TURN : between(0, UINT16_MAX);
    transform.scale_x = some_scale();
    transform.scale_y = some_scale();
    return transform;
}

static void make_tile(layer_parts *parts, int number)
{
    kvga_tile *tile = &parts->tiles[number];
    int w = parts->desc.tile_w, h = parts->desc.tile_h;
    if (parts->overhangs && one_in(2)) {
        w = between(1, 12);
        h = between(1, 12);
        tile->offset = point_within(3);
    }
    tile->image = make_picture(parts->pixels[number], w, h);
    tile->flags = one_in(2) ? 0 : between(0, 7);
    tile->in_front = one_in(8);
    tile->frames = parts->frames[number];
    tile->frame_count = one_in(4) ? between(1, SCENE_FRAMES) : 0;
    for (int i = 0; i < tile->frame_count; i++) {
        parts->frames[number][i].tile = between(0, SCENE_TILES - 1);
        parts->frames[number][i].ticks = between(0, 4);
    }
}

static kvga_tileset *make_tileset(layer_parts *parts)
{
    static const int sizes[] = { 8, 8, 16, 16, 32, 1, 5, 24 };
    kvga_tileset_desc *desc = &parts->desc;
    *desc = (kvga_tileset_desc){ .tiles = parts->tiles, .tile_count = SCENE_TILES };
    parts->overhangs = one_in(4);
    desc->no_flips = one_in(4);
    desc->tile_w = parts->overhangs ? between(5, 9) : sizes[between(0, KV_COUNT(sizes) - 1)];
    desc->tile_h = parts->overhangs ? between(5, 9)
                   : desc->no_flips ? between(1, 20)
                                    : desc->tile_w;
    for (int number = 0; number < SCENE_TILES; number++)
        make_tile(parts, number);
    kvga_tileset *tileset = kvga_tileset_create(desc, NULL);
    ck_assert_ptr_nonnull(tileset);
    return tileset;
}

/* Slanted ones, and runs of level ones that make a zoom or a scroll. */
static void make_lines(kvga_layer_line *lines)
{
    kvga_fixed per_row = 0;
    for (int i = 0; i < SCENE_H; i++) {
        if (i > 0 && lines[i - 1].dy == 0 && !one_in(8)) {
            lines[i] = lines[i - 1];
            lines[i].y += per_row;
            continue;
        }
        kvga_point start = point_within(99 * KVGA_FIXED_ONE);
        kvga_point step = point_within(one_in(20) ? INT32_MAX : 3 * KVGA_FIXED_ONE);
        if (one_in(6))
            step = (kvga_point){ KVGA_FIXED_ONE, KVGA_FIXED_ONE };
        lines[i] = (kvga_layer_line){ start.x, start.y, step.x, one_in(4) ? 0 : step.y };
        per_row = step.y % (3 * KVGA_FIXED_ONE);
    }
}

static void add_effects(kvga_layer *layer, layer_parts *parts)
{
    if (one_in(2))
        layer->transform = some_transform();
    if (one_in(3))
        layer->transform.angle = 0;
    make_lines(parts->lines);
    layer->lines = one_in(3) ? parts->lines : NULL;
    layer->line_count = between(0, SCENE_H);
    for (int i = 0; i < SCENE_CELLS; i++)
        parts->column_scroll[i] = between(-40, 40);
    layer->column_scroll = one_in(3) ? parts->column_scroll : NULL;
    layer->mosaic = one_in(4) ? between(0, 12) : 0;
    layer->offset_area = some_rect();
    layer->offsets = one_in(2) ? parts->offsets : NULL;
    for (int i = 0; layer->offsets && i < layer->offset_area.w * layer->offset_area.h; i++) {
        kvga_point offset = point_within(one_in(20) ? INT16_MAX : 20);
        parts->offsets[i] = (kvga_pixel_offset){ offset.x, offset.y };
    }
}

static void make_layer(kvga_layer *layer, layer_parts *parts)
{
    layer->tileset = make_tileset(parts);
    layer->cells = parts->cells;
    layer->columns = between(1, SCENE_CELLS);
    layer->rows = between(1, SCENE_CELLS);
    for (int i = 0; i < layer->columns * layer->rows; i++) {
        parts->cells[i] = one_in(10) ? between(0, KVGA_CELL_TILE) : between(0, SCENE_TILES);
        parts->cells[i] |= between(0, 7) * KVGA_MAX_TILES;
    }
    layer->edge_x = between(KVGA_EDGE_CLEAR, KVGA_EDGE_CLAMP);
    layer->edge_y = between(KVGA_EDGE_CLEAR, KVGA_EDGE_CLAMP);
    if (one_in(5)) { /* Such a table wraps by masks. */
        layer->edge_x = layer->edge_y = KVGA_EDGE_WRAP;
        layer->columns = 1 << (layer->columns / 3);
        layer->rows = 1 << (layer->rows / 3);
    }
    layer->hidden = one_in(12);
    layer->right_to_left = one_in(2);
    layer->bottom_to_top = one_in(2);
    layer->scroll = point_within(one_in(10) ? 1 << 30 : 30);
    layer->lag_x = one_in(2) ? between(-KVGA_FIXED_ONE, KVGA_FIXED_ONE) : 0;
    layer->lag_y = one_in(2) ? between(-KVGA_FIXED_ONE, KVGA_FIXED_ONE) : 0;
    if (one_in(5))
        layer->window = some_rect();
    choose_colors(&layer->remap, &layer->blend);
    if (one_in(3))
        add_effects(layer, parts);
}

static void make_pictures(kvga_sprite *sprite, sprite_parts *parts)
{
    int count = one_in(4) ? between(1, SCENE_FRAMES) : 0;
    for (int i = 0; i < kv_max(count, 1); i++) {
        bool usual = one_in(3);
        int w = usual ? 16 : between(1, PICTURE_SIZE);
        parts->frames[i] = make_picture(parts->pixels[i], w, usual ? 16 : between(1, PICTURE_SIZE));
        parts->ticks_by_frame[i] = between(0, 4);
    }
    parts->animation = (kvga_animation){ parts->frames, count, between(0, 3) };
    parts->animation.ticks_by_frame = one_in(2) ? parts->ticks_by_frame : NULL;
    parts->animation.once = one_in(2);
    sprite->image = one_in(12) ? NULL : parts->frames;
    sprite->animation = count || one_in(8) ? &parts->animation : NULL;
    sprite->age = between(0, 12);
}

static void make_sprite(kvga_sprite *sprite, sprite_parts *parts)
{
    make_pictures(sprite, parts);
    sprite->x = between(-20, SCENE_W - 20);
    sprite->y = between(-20, SCENE_H - 10);
    if (one_in(3))
        sprite->transform = some_transform();
    else if (one_in(2))
        sprite->transform.pivot = point_within(8);
    sprite->mirror_x = one_in(3);
    sprite->mirror_y = one_in(3);
    sprite->on_screen = one_in(3);
    sprite->hidden = one_in(12);
    sprite->behind = one_in(12) ? between(KVGA_MAX_LAYERS, 255) : between(0, SCENE_LAYERS);
    if (one_in(8))
        sprite->behind = KVGA_SPRITE_TOPMOST;
    sprite->masked = one_in(2);
    sprite->color_offset = one_in(6) ? between(0, 255) : 0;
    choose_colors(&sprite->remap, &sprite->blend);
    sprite->groups = between(0, 3);
    if (one_in(5))
        sprite->hitbox = some_rect();
}

static void make_raster(test_scene *t)
{
    t->raster = (kvga_raster){ t->changes, one_in(2) ? 0 : between(0, SCENE_CHANGES) };
    for (int i = 0, row = -2; i < SCENE_CHANGES; i++) {
        kvga_raster_change *change = &t->changes[i];
        change->row = row += between(-1, 5);
        change->target = between(KVGA_RASTER_PITCH, KVGA_RASTER_LAYER_Y);
        change->index = between(0, 1);
        change->value = between(-40, 40);
    }
}

test_scene *test_scene_create(uint64_t seed)
{
    state = seed;
    test_scene *t = calloc(1, sizeof *t);
    ck_assert_ptr_nonnull(t);
    t->engine = kvga_engine_create(NULL);
    kvga_scene *scene = t->scene = kvga_engine_scene(t->engine);

    if (one_in(3))
        scene->viewport = some_rect();
    scene->camera = point_within(16);
    scene->backdrop = one_in(4) ? between(1, 255) : 0;
    if (one_in(3))
        scene->sprite_mask = some_rect();
    scene->ticks = random_next(&state);
    for (int i = 0; i < SCENE_LAYERS; i++)
        if (i == 0 || one_in(3))
            make_layer(&scene->layers[i], &t->layers[i]);
    scene->sprites = t->sprites;
    scene->sprite_count = between(0, SCENE_SPRITES);
    for (int i = 0; i < scene->sprite_count; i++)
        make_sprite(&t->sprites[i], &t->pictures[i]);
    make_raster(t);
    return t;
}

void test_scene_destroy(test_scene *t)
{
    for (int i = 0; i < SCENE_LAYERS; i++)
        kvga_tileset_destroy(t->scene->layers[i].tileset);
    kvga_engine_destroy(t->engine);
    free(t);
}
