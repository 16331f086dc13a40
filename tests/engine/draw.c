#include <kmsvga/cpu.h>

#include <limits.h>
#include <stdlib.h>

#include "runtime/surface.h"
#include "tests/engine/reference.h"
#include "tests/support/guard.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

enum { SCENES = 3000 };

static const kvga_raster no_raster;

static void check_scene(int seed, const guarded *memory)
{
    uint64_t state = seed;
    kvga_surface target = { .w = random_between(&state, 1, SCENE_W) };
    target.h = random_between(&state, 1, SCENE_H);
    size_t size = (size_t)target.w * target.h;
    target.pixels = memory->bytes + (seed % 2 ? SCENE_W * SCENE_H - size : 0);
    if (seed % 5 == 0)
        target.clip = (kvga_rect){ 3, 2, target.w - 5, target.h };

    test_scene *t = test_scene_create(seed);
    uint8_t before[SCENE_W * SCENE_H], expected[SCENE_W * SCENE_H];
    random_bytes(&state, before, size);
    memcpy(expected, before, size);
    kvga_rect area = kv_drawable(&target);
    for (int y = area.y; y < area.y + area.h; y++)
        for (int x = area.x; x < area.x + area.w; x++)
            expected[y * target.w + x] = reference_pixel(t, x, y, before[y * target.w + x]);

    for (kvga_cpu_tier tier = 0; tier < KVGA_CPU_TIERS; tier++) {
        if (kvga_cpu_limit(tier) != tier)
            continue;
        memcpy(target.pixels, before, size);
        kvga_engine_draw(t->engine, &target, t->raster);
        if (memcmp(target.pixels, expected, size) != 0)
            ck_abort_msg("scene %d differs with %s", seed, kvga_cpu_name(tier));
    }
    test_scene_destroy(t);
}

START_TEST(random_scenes_match_the_reference_at_every_tier)
{
    guarded memory[] = { guarded_create(SCENE_W * SCENE_H, GUARD_BEFORE),
                         guarded_create(SCENE_W * SCENE_H, GUARD_AFTER) };
    for (int seed = 0; seed < SCENES; seed++)
        check_scene(seed, &memory[seed % 2]);
    guarded_destroy(&memory[0]);
    guarded_destroy(&memory[1]);
}
END_TEST

/* A zoom is drawn in pieces, and a row is sampled in chunks. */
START_TEST(effects_match_the_reference_on_a_large_target)
{
    enum { W = 600, H = 210 };
    static uint8_t pixels[H][W];
    for (int seed = 0, checked = 0; checked < 24; seed++) {
        test_scene *t = test_scene_create(seed);
        kvga_layer *layer = &t->scene->layers[0];
        if (layer->line_count > 0 && !layer->lines && layer->edge_x && layer->edge_y) {
            t->raster.count = 0;
            t->scene->viewport = (kvga_rect){ 0 };
            layer->window = (kvga_rect){ 0 };
            memset(pixels, 0, sizeof pixels);
            kvga_engine_draw(t->engine, &(kvga_surface){ pixels[0], W, H }, no_raster);
            for (int i = 0; i < W * H; i += 7)
                if (pixels[i / W][i % W] != reference_pixel(t, i % W, i / W, 0))
                    ck_abort_msg("scene %d differs at %d, %d", seed, i % W, i / W);
            checked++;
        }
        test_scene_destroy(t);
    }
}
END_TEST

static int extreme(uint64_t *state)
{
    static const int values[] = { INT_MIN, INT_MIN + 9, -1, 0, 1, INT_MAX - 9, INT_MAX };
    return values[random_between(state, 0, KV_COUNT(values) - 1)];
}

static void push_to_extremes(kvga_scene *scene, uint64_t state)
{
    kvga_layer *l = &scene->layers[0];
    kvga_sprite *s = &scene->sprites[0];
    int *numbers[] = {
        &scene->camera.x,
        &scene->camera.y,
        &scene->viewport.x,
        &scene->viewport.w,
        &scene->viewport.y,
        &scene->viewport.h,
        &scene->sprite_mask.x,
        &scene->sprite_mask.w,
        &scene->sprite_mask.y,
        &scene->sprite_mask.h,
        &l->offset_area.x,
        &l->offset_area.y,
        &l->scroll.x,
        &l->scroll.y,
        &l->lag_x,
        &l->window.x,
        &l->window.w,
        &l->mosaic,
        &l->transform.pivot.x,
        &l->transform.pivot.y,
        &l->transform.scale_x,
        &s->x,
        &s->y,
        &s->transform.pivot.x,
        &s->transform.scale_y,
        &s->hitbox.x,
    };
    for (size_t i = 0; i < KV_COUNT(numbers); i++)
        if (random_next(&state) % 3 == 0)
            *numbers[i] = extreme(&state);
}

/* The sanitizers watch the arithmetic. */
START_TEST(extreme_numbers_draw_nothing_outside_the_clip)
{
    enum { W = 40, H = 20 };
    for (int seed = 0; seed < 1000; seed++) {
        test_scene *t = test_scene_create(seed);
        push_to_extremes(t->scene, seed);
        uint8_t pixels[H][W] = { 0 };
        kvga_surface target = { pixels[0], W, H, .clip = { 1, 1, W - 2, H - 2 } };
        kvga_engine_draw(t->engine, &target, t->raster);
        int outside = 0;
        for (int i = 0; i < W; i++)
            outside |= pixels[0][i] | pixels[H - 1][i] | pixels[i % H][0] | pixels[i % H][W - 1];
        ck_assert_int_eq(outside, 0);
        test_scene_destroy(t);
    }
}
END_TEST

static kvga_engine *engine;
static kvga_scene *scene;

static void set_up(void)
{
    engine = kvga_engine_create(NULL);
    scene = kvga_engine_scene(engine);
}

static void tear_down(void)
{
    kvga_tileset_destroy(scene->layers[0].tileset);
    kvga_engine_destroy(engine);
}

/* Colours are letters, and what is not drawn on stays a dot. */
static void assert_drawn(int w, const char *expected)
{
    char pixels[64] = "";
    memset(pixels, '.', strlen(expected));
    kvga_engine_draw(engine, &(kvga_surface){ (uint8_t *)pixels, w, (int)strlen(expected) / w },
                     no_raster);
    ck_assert_str_eq(pixels, expected);
}

static void show_cell(kvga_cell *cell, const kvga_tile *tiles, int tile_count)
{
    static uint8_t sheet[] = "abefcdgh";
    kvga_tileset_desc desc = { 2, 2, { sheet, 4, 2 }, tiles, tile_count };
    scene->layers[0] = (kvga_layer){ kvga_tileset_create(&desc, NULL), cell, 1, 1 };
}

START_TEST(tiles_come_from_a_sheet_and_turn)
{
    kvga_cell cell = 1;
    show_cell(&cell, NULL, 0);
    assert_drawn(3, "ef.gh.");
    cell = KVGA_CELL_TURN_RIGHT;
    assert_drawn(2, "cadb");
    cell = KVGA_CELL_TURN_LEFT;
    assert_drawn(2, "bdac");
    cell = 2;
    assert_drawn(2, "....");

    cell = 0;
    scene->layers[0].transform = (kvga_transform){ { 1, 1 }, KVGA_QUARTER_TURN };
    assert_drawn(2, "cadb");
    scene->layers[0].transform = (kvga_transform){ .scale_x = 2 * KVGA_FIXED_ONE };
    assert_drawn(5, "aabb.ccdd.");
}
END_TEST

START_TEST(effects_join_up_across_a_wide_target)
{
    enum { W = 1500 };
    kvga_cell cell = 0;
    show_cell(&cell, NULL, 0);
    scene->layers[0].edge_x = KVGA_EDGE_WRAP;
    scene->layers[0].mosaic = 3;
    uint8_t row[W], expected[W];
    for (int x = 0; x < W; x++)
        expected[x] = 'a' + x / 3 % 2;
    kvga_engine_draw(engine, &(kvga_surface){ row, W, 1 }, no_raster);
    ck_assert_mem_eq(row, expected, W);
}
END_TEST

START_TEST(offsets_move_only_the_pixels_of_their_area)
{
    enum { W = 600, LEFT = 511 }; /* The area straddles two of the pieces that a row is drawn in. */
    kvga_cell cell = 0;
    show_cell(&cell, NULL, 0);
    scene->layers[0].edge_x = KVGA_EDGE_WRAP;
    scene->layers[0].offsets = (kvga_pixel_offset[]){ { 0, 1 }, { -1, 1 }, { 0, -1 } };
    scene->layers[0].offset_area = (kvga_rect){ LEFT, 0, 3, 1 };
    uint8_t row[W];
    memset(row, '.', W);
    kvga_engine_draw(engine, &(kvga_surface){ row, W, 1 }, no_raster);
    ck_assert_mem_eq(row + LEFT - 1, "add.a", 5);
}
END_TEST

/* Such a tile is prepared, where the tier gains by that. */
START_TEST(large_sparse_tiles_are_drawn_like_any_others)
{
    enum { SIZE = 64, AREA = SIZE * SIZE, W = 150 };
    static uint8_t sheet[2 * AREA], expected[W * W], actual[W * W];
    uint64_t state = 1;
    for (int i = 0; i < 20; i++)
        sheet[random_between(&state, 0, AREA - 1)] = (uint8_t)(1 + i);
    memset(sheet + AREA, 99, AREA);
    kvga_cell cells[9] = { 1 };
    for (int i = 1; i < 9; i++)
        cells[i] = (i - 1) * KVGA_MAX_TILES;

    for (kvga_cpu_tier tier = 0; tier < KVGA_CPU_TIERS; tier++) {
        if (kvga_cpu_limit(tier) != tier)
            continue;
        kvga_tileset_desc desc = { SIZE, SIZE, { sheet, SIZE, 2 * SIZE } };
        kvga_layer *layer = &scene->layers[0];
        kvga_tileset_destroy(layer->tileset);
        *layer = (kvga_layer){ kvga_tileset_create(&desc, NULL), cells, 3, 3, .scroll = { 9, 20 } };
        memset(actual, 0, sizeof actual);
        kvga_engine_draw(engine, &(kvga_surface){ actual, W, W }, no_raster);
        layer->column_scroll = (const int[3]){ 0 }; /* An effect draws from the atlas. */
        kvga_engine_draw(engine, &(kvga_surface){ expected, W, W }, no_raster);
        ck_assert(memcmp(actual, expected, sizeof actual) == 0);
    }
}
END_TEST

START_TEST(a_tile_in_front_covers_all_but_the_topmost_sprites)
{
    show_cell((kvga_cell[]){ 0, 1 }, &(kvga_tile){ .in_front = true }, 1);
    scene->layers[0].columns = 2;
    scene->sprites = &(kvga_sprite){ &(kvga_surface){ (uint8_t[]){ "XYZ" }, 3, 1 } };
    scene->sprite_count = 1;
    assert_drawn(4, "abZf");
    scene->sprites->behind = KVGA_SPRITE_TOPMOST;
    assert_drawn(4, "XYZf");
}
END_TEST

START_TEST(the_mask_cuts_only_masked_sprites)
{
    kvga_surface image = { (uint8_t[]){ "XYZ" }, 3, 1 };
    scene->sprites = (kvga_sprite[]){ { &image, .masked = true }, { &image, .y = 1 } };
    scene->sprite_count = 2;
    assert_drawn(3, "XYZXYZ");
    scene->sprite_mask = (kvga_rect){ 1, 0, 1, 2 };
    assert_drawn(3, "X.ZXYZ");
}
END_TEST

START_TEST(ticks_advance_tiles_and_sprites)
{
    kvga_cell cell = 0;
    show_cell(&cell, &(kvga_tile){ .frames = (kvga_tile_frame[]){ { 0, 1 }, { 1, 2 } }, 2 }, 1);
    uint8_t letters[] = "XY";
    kvga_surface frames[] = { { letters, 1, 1 }, { letters + 1, 1, 1 } };
    kvga_animation once = { frames, 2, .frame_ticks = 2, .once = true };
    scene->sprites = &(kvga_sprite){ .x = 1, .age = 99 };
    scene->sprite_count = 1;

    const char *const expected[] = { "aX", "eX", "eY", "aY", "eY", "eY" };
    for (int tick = 0; tick < 6; tick++) {
        kvga_sprite_play(scene->sprites, &once);
        assert_drawn(2, expected[tick]);
        ck_assert_int_eq(kvga_sprite_finished(scene->sprites), tick >= 4);
        kvga_engine_tick(engine);
    }
}
END_TEST

START_TEST(one_line_holds_16384_sprites)
{
    enum { COUNT = 16384 };
    static kvga_sprite sprites[COUNT];
    static uint8_t row[COUNT + 1], expected[COUNT + 1];
    kvga_surface image = { (uint8_t[]){ 1, 2 }, 2, 1 };
    for (int i = 0; i < COUNT; i++) {
        sprites[i] = (kvga_sprite){ &image, .x = i };
        expected[i] = 1;
    }
    expected[COUNT] = 2;
    scene->sprites = sprites;
    scene->sprite_count = COUNT;
    kvga_engine_draw(engine, &(kvga_surface){ row, COUNT + 1, 1 }, no_raster);
    ck_assert(memcmp(row, expected, sizeof row) == 0);
}
END_TEST

START_TEST(perspective_follows_similar_triangles)
{
    enum { ONE = KVGA_FIXED_ONE };
    kvga_layer_line lines[8];
    kvga_perspective eye = { 1000 * ONE, 2000 * ONE, 15 * ONE, .center = 100 };

    /* Facing east, 7.5 rows down: 200 ahead, 2 to a pixel, from north to south. */
    kvga_perspective_lines(lines, 8, &eye);
    ck_assert_mem_eq(&lines[7], (&(kvga_layer_line){ 1200 * ONE, 1801 * ONE, 0, 2 * ONE }),
                     sizeof *lines);

    eye.heading = 3 * KVGA_QUARTER_TURN;
    eye.horizon = 7;
    eye.focal_length = 50;
    kvga_perspective_lines(lines, 1, &eye);
    ck_assert_mem_eq(&lines[0], (&(kvga_layer_line){ 801 * ONE, 1900 * ONE, 2 * ONE, 0 }),
                     sizeof *lines);
}
END_TEST

START_TEST(bad_tilesets_are_refused)
{
    kvga_error error;
    ck_assert(!kvga_tileset_create(&(kvga_tileset_desc){ -1, 8 }, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "-1x8");
    ck_assert(!kvga_tileset_create(&(kvga_tileset_desc){ 1, 1, { NULL, 100, 100 } }, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "10000 tiles");

    kvga_tile tiles[2] = { [1] = { .frames = &(kvga_tile_frame){ 2, 1 }, .frame_count = 1 } };
    ck_assert(!kvga_tileset_create(&(kvga_tileset_desc){ .tiles = tiles, 2 }, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "tile 1: frame 0 shows tile 2");
    tiles[1].frame_count = 0;
    ck_assert(!kvga_tileset_create(&(kvga_tileset_desc){ 4096, 4096, .tiles = tiles, 2 }, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "pixels");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, random_scenes_match_the_reference_at_every_tier);
    tcase_add_test(tests, effects_match_the_reference_on_a_large_target);
    tcase_add_test(tests, large_sparse_tiles_are_drawn_like_any_others);
    tcase_add_test(tests, extreme_numbers_draw_nothing_outside_the_clip);
    tcase_add_test(tests, tiles_come_from_a_sheet_and_turn);
    tcase_add_test(tests, effects_join_up_across_a_wide_target);
    tcase_add_test(tests, offsets_move_only_the_pixels_of_their_area);
    tcase_add_test(tests, a_tile_in_front_covers_all_but_the_topmost_sprites);
    tcase_add_test(tests, the_mask_cuts_only_masked_sprites);
    tcase_add_test(tests, ticks_advance_tiles_and_sprites);
    tcase_add_test(tests, one_line_holds_16384_sprites);
    tcase_add_test(tests, perspective_follows_similar_triangles);
    tcase_add_test(tests, bad_tilesets_are_refused);
}
