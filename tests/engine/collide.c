#include <kmsvga/cpu.h>

#include <limits.h>
#include <stdlib.h>

#include "tests/engine/reference.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

/* Counts both answers, to show that the random cases give plenty of each. */
static int answers[2];

static void expect(bool actual, bool expected, int seed)
{
    if (actual != expected)
        ck_abort_msg("case %d with %s: expected %d", seed, kvga_cpu_name(kvga_cpu_current()),
                     expected);
    answers[expected]++;
}

static void assert_both_answers_were_common(void)
{
    ck_assert_int_gt(kv_min(answers[false], answers[true]), 200);
    answers[false] = answers[true] = 0;
}

static bool is_opaque(const kvga_scene *scene, const kvga_sprite *sprite, int x, int y)
{
    return reference_sprite_color(scene, sprite, x, y) != CLEAR;
}

static bool share_a_pixel(const kvga_scene *scene, const kvga_sprite *a, const kvga_sprite *b)
{
    kvga_rect area = kvga_rect_intersect(kvga_sprite_box(scene, a), kvga_sprite_box(scene, b));
    for (int y = area.y; y < area.y + area.h; y++)
        for (int x = area.x; x < area.x + area.w; x++)
            if (is_opaque(scene, a, x, y) && is_opaque(scene, b, x, y))
                return true;
    return false;
}

START_TEST(pixel_collisions_match_the_reference_at_every_tier)
{
    for (int seed = 0; seed < 600; seed++) {
        test_scene *t = test_scene_create(seed);
        for (const kvga_sprite *a = t->sprites; a < t->sprites + t->scene->sprite_count; a++) {
            for (const kvga_sprite *b = t->sprites; b <= a; b++) {
                bool expected = share_a_pixel(t->scene, a, b);
                for (kvga_cpu_tier tier = 0; tier < KVGA_CPU_TIERS; tier++)
                    if (kvga_cpu_limit(tier) == tier)
                        expect(kvga_sprites_collide(t->scene, a, b, KVGA_BY_PIXEL), expected, seed);
            }
        }
        test_scene_destroy(t);
    }
    assert_both_answers_were_common();
}
END_TEST

START_TEST(a_box_is_the_hitbox_or_encloses_the_picture)
{
    kvga_scene scene = { .camera = { 100, 200 } };
    uint8_t pixels[6 * 4] = { 0 };
    kvga_surface image = { pixels, 6, 4, .key = 1 };
    kvga_sprite sprite = { &image, .x = 10, .y = 20, .transform.pivot = { 1, 2 },
                           .on_screen = true };
    kvga_rect box = kvga_sprite_box(&scene, &sprite);
    ck_assert_mem_eq(&box, (&(kvga_rect){ 109, 218, 6, 4 }), sizeof box);

    sprite.transform.scale_x = 2 * KVGA_FIXED_ONE;
    for (int angle = 0; angle < 4 * KVGA_QUARTER_TURN; angle += 1024) {
        sprite.transform.angle = angle;
        box = kvga_sprite_box(&scene, &sprite);
        for (int y = 200; y < 240; y++)
            for (int x = 90; x < 130; x++)
                if (is_opaque(&scene, &sprite, x, y))
                    ck_assert(kvga_rect_overlaps(box, (kvga_rect){ x, y, 1, 1 }));
    }

    sprite.hitbox = (kvga_rect){ -1, 0, 2, 3 };
    box = kvga_sprite_box(&scene, &sprite);
    ck_assert_mem_eq(&box, (&(kvga_rect){ 109, 220, 2, 3 }), sizeof box);
}
END_TEST

/* The flags under a box. With a sprite, only where both it and the tile are opaque. */
static kvga_tile_flags flags_in(const test_scene *t, kvga_rect box, const kvga_sprite *sprite)
{
    kvga_tile_flags flags = 0;
    for (int y = box.y; y < box.y + box.h; y++)
        for (int x = box.x; x < box.x + box.w; x++)
            if (!sprite || is_opaque(t->scene, sprite, x, y))
                flags |= reference_flags(t, 0, x, y, sprite);
    return flags;
}

START_TEST(sprites_meet_tiles_as_in_the_reference)
{
    for (int seed = 0; seed < 400; seed++) {
        test_scene *t = test_scene_create(seed);
        const kvga_layer *layer = &t->scene->layers[0];
        for (const kvga_sprite *s = t->sprites; s < t->sprites + t->scene->sprite_count; s++) {
            kvga_rect box = kvga_sprite_box(t->scene, s);
            kvga_tile_flags flags = flags_in(t, box, NULL);
            ck_assert_int_eq(kvga_layer_flags(layer, box), flags);
            expect(kvga_sprite_hits_tiles(t->scene, s, layer, KVGA_TILE_USER, KVGA_BY_BOX),
                   flags & KVGA_TILE_USER, seed);
            expect(kvga_sprite_hits_tiles(t->scene, s, layer, KVGA_TILE_USER, KVGA_BY_PIXEL),
                   flags_in(t, box, s) & KVGA_TILE_USER, seed);
        }
        test_scene_destroy(t);
    }
    assert_both_answers_were_common();
}
END_TEST

/* Whether a step to the coordinate `to` crosses the edge of a cell. */
static bool enters_cell(int to, int direction, int cell_size)
{
    return (to + (direction < 0)) % cell_size == 0;
}

/* Walks the line one pixel at a time. */
static kvga_sweep walk(const test_scene *t, kvga_rect box, int dx, int dy)
{
    kvga_point scroll = t->scene->layers[0].scroll;
    const kvga_tileset_desc *cell = &t->layers[0].desc;
    int step_x = dx < 0 ? -1 : 1, step_y = dy < 0 ? -1 : 1;
    kvga_tile_flags stops_y = KVGA_TILE_SOLID | (dy > 0 ? KVGA_TILE_PLATFORM : 0);
    kvga_sweep s = { 0 };
    for (int i = 1, j = 1; i <= abs(dx) || j <= abs(dy);) {
        kvga_rect edge = { box.x + s.dx, box.y + s.dy, box.w, box.h };
        if (i <= abs(dx) && (j > abs(dy) || i * abs(dy) <= j * abs(dx))) {
            edge = (kvga_rect){ dx < 0 ? edge.x - 1 : edge.x + box.w, edge.y, 1, box.h };
            s.hit_x |= enters_cell(edge.x + scroll.x, dx, cell->tile_w) &&
                       flags_in(t, edge, NULL) & KVGA_TILE_SOLID;
            s.dx += s.hit_x ? 0 : step_x;
            i++;
        } else {
            edge = (kvga_rect){ edge.x, dy < 0 ? edge.y - 1 : edge.y + box.h, box.w, 1 };
            s.hit_y |= enters_cell(edge.y + scroll.y, dy, cell->tile_h) &&
                       flags_in(t, edge, NULL) & stops_y;
            s.dy += s.hit_y ? 0 : step_y;
            j++;
        }
    }
    return s;
}

START_TEST(sweeps_match_a_walk_pixel_by_pixel)
{
    for (int seed = 0; seed < 300; seed++) {
        test_scene *t = test_scene_create(seed);
        uint64_t state = seed;
        for (int i = 0; i < 20; i++) {
            int n[6];
            for (int j = 0; j < 6; j++)
                n[j] = random_between(&state, -60, 60);
            kvga_rect box = { n[0], n[1], 1 + abs(n[2]) / 3, 1 + abs(n[3]) / 3 };
            int dx = i % 7 == 0 ? 0 : n[4], dy = i % 5 == 0 ? 0 : n[5];
            kvga_sweep expected = walk(t, box, dx, dy);
            kvga_sweep actual = kvga_layer_sweep(&t->scene->layers[0], box, dx, dy);
            expect(actual.dx == expected.dx && actual.dy == expected.dy, true, seed);
            expect(actual.hit_x, expected.hit_x, seed);
            expect(actual.hit_y, expected.hit_y, seed);
        }
        test_scene_destroy(t);
    }
    assert_both_answers_were_common();
}
END_TEST

START_TEST(no_speed_tunnels_through_a_wall)
{
    kvga_tile tiles[] = { { .flags = 0 }, { .flags = KVGA_TILE_SOLID } };
    kvga_cell cells[] = { 0, 1, 0 };
    kvga_layer layer = { kvga_tileset_create(&(kvga_tileset_desc){ .tiles = tiles, 2 }, NULL),
                         cells, 3, 1, .edge_y = KVGA_EDGE_CLAMP };
    kvga_sweep sweep = kvga_layer_sweep(&layer, (kvga_rect){ -5000, 0, 1, 1 }, INT_MAX, INT_MIN);
    ck_assert(sweep.hit_x && !sweep.hit_y);
    ck_assert_int_eq(sweep.dx, 5015);
    ck_assert_int_eq(sweep.dy, -KVGA_SWEEP_MAX);

    ck_assert_int_eq(kvga_layer_flags(&layer, (kvga_rect){ -9, INT_MIN, INT_MAX, INT_MAX }),
                     KVGA_TILE_SOLID);
    ck_assert_ptr_eq(kvga_layer_cell(&layer, 31, -99), &cells[1]);
    ck_assert_ptr_null(kvga_layer_cell(&layer, -1, 0));
    kvga_tileset_destroy(layer.tileset);
}
END_TEST

enum { CROWD = 150 };

static int check_pairs(kvga_engine *engine, uint32_t groups_a, uint32_t groups_b,
                       kvga_precision precision)
{
    static uint8_t times_found[CROWD][CROWD];
    memset(times_found, 0, sizeof times_found);
    kvga_pairs found;
    ck_assert(kvga_engine_find_pairs(engine, groups_a, groups_b, precision, &found, NULL));
    for (size_t i = 0; i < found.count; i++)
        times_found[found.pairs[i].a][found.pairs[i].b]++;

    const kvga_scene *scene = kvga_engine_scene(engine);
    for (int i = 0; i < scene->sprite_count; i++) {
        for (int j = 0; j < scene->sprite_count; j++) {
            const kvga_sprite *a = &scene->sprites[i], *b = &scene->sprites[j];
            bool qualifies = a->groups & groups_a && b->groups & groups_b &&
                             (i < j || !(b->groups & groups_a && a->groups & groups_b));
            if (times_found[i][j] != (qualifies && kvga_sprites_collide(scene, a, b, precision)))
                ck_abort_msg("sprites %d and %d were found %d times", i, j, times_found[i][j]);
        }
    }
    return (int)found.count;
}

START_TEST(pairs_are_those_of_a_double_loop)
{
    int found = 0;
    for (int seed = 0; seed < 400; seed++) {
        test_scene *t = test_scene_create(seed);
        found += check_pairs(t->engine, 1, 1 + seed % 3, KVGA_BY_PIXEL);
        test_scene_destroy(t);
    }
    ck_assert_int_gt(found, 50);
}
END_TEST

START_TEST(pairs_are_found_among_boxes_of_every_size_and_place)
{
    static kvga_sprite sprites[CROWD];
    kvga_engine *engine = kvga_engine_create(NULL);
    *kvga_engine_scene(engine) = (kvga_scene){ .sprites = sprites, .sprite_count = CROWD };
    for (int seed = 0; seed < 60; seed++) {
        static const int middles[] = { 0, INT_MIN + 99, INT_MAX - 99 };
        uint64_t state = seed;
        for (kvga_sprite *s = sprites; s < sprites + CROWD; s++) {
            int largest = INT_MAX >> random_between(&state, (s - sprites) % 10 ? 25 : 0, 30);
            s->x = middles[seed % 3] + random_between(&state, -99, 99);
            s->y = middles[seed % 3] + random_between(&state, -99, 99);
            s->hitbox.w = random_between(&state, 0, largest);
            s->hitbox.h = random_between(&state, 0, largest);
            s->groups = random_between(&state, 0, 7);
        }
        ck_assert_int_gt(check_pairs(engine, 1 + seed % 4, 1 + seed % 5, KVGA_BY_BOX), 0);
    }
    kvga_engine_destroy(engine);
}
END_TEST

/* These took from seconds to years, so a fault shows as the suite's time-out. */
START_TEST(a_far_pivot_or_a_huge_scale_costs_little)
{
    uint8_t pixels[16 * 16] = { 1 };
    kvga_surface dot = { pixels, 16, 16 }, blank = { (uint8_t[16 * 16]){ 0 }, 16, 16 };
    kvga_tile tile = { dot, .flags = KVGA_TILE_SOLID };
    kvga_tileset *tileset =
        kvga_tileset_create(&(kvga_tileset_desc){ .tiles = &tile, .tile_count = 1 }, NULL);
    kvga_layer layer = { tileset, &(kvga_cell){ 0 }, 1, 1, KVGA_EDGE_WRAP, KVGA_EDGE_WRAP };
    kvga_scene scene = { 0 };

    for (int angle = 1000; angle < 4 * KVGA_QUARTER_TURN; angle += 17001) {
        kvga_sprite far = { &blank, .transform = { .angle = angle, .pivot = { INT_MAX - 9, 0 } } };
        kvga_rect box = kvga_sprite_box(&scene, &far);
        ck_assert(box.w <= 32 && box.h <= 32);
        ck_assert(!kvga_sprite_hits_tiles(&scene, &far, &layer, KVGA_TILE_SOLID, KVGA_BY_PIXEL));

        kvga_sprite huge = { &blank, .transform = {
                                         .angle = angle, .scale_x = INT_MAX, .scale_y = INT_MAX } };
        ck_assert(!kvga_sprite_hits_tiles(&scene, &huge, &layer, KVGA_TILE_SOLID, KVGA_BY_PIXEL));
        ck_assert(!kvga_sprites_collide(&scene, &huge, &huge, KVGA_BY_PIXEL));
        huge.image = &dot;
        ck_assert(kvga_sprite_hits_tiles(&scene, &huge, &layer, KVGA_TILE_SOLID, KVGA_BY_PIXEL));
        ck_assert(kvga_sprites_collide(&scene, &huge, &huge, KVGA_BY_PIXEL));
    }
    kvga_tileset_destroy(tileset);
}
END_TEST

START_TEST(the_box_of_a_sprite_with_a_far_pivot_holds_all_its_pixels)
{
    uint8_t pixels[8 * 8];
    memset(pixels, 1, sizeof pixels);
    kvga_surface block = { pixels, 8, 8 };
    kvga_scene scene = { 0 };
    for (int angle = 1000; angle < 4 * KVGA_QUARTER_TURN; angle += 3001) {
        kvga_sprite far = { &block, .transform = { .angle = angle, .pivot = { 1 << 30, -77777 } } };
        kvga_rect box = kvga_sprite_box(&scene, &far);
        int inside = 0;
        for (int y = box.y - 8; y < box.y + box.h + 8; y++)
            for (int x = box.x - 8; x < box.x + box.w + 8; x++) {
                bool opaque = is_opaque(&scene, &far, x, y);
                ck_assert(!opaque || kvga_rect_overlaps(box, (kvga_rect){ x, y, 1, 1 }));
                inside += opaque;
            }
        ck_assert_int_gt(inside, 50);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_far_pivot_or_a_huge_scale_costs_little);
    tcase_add_test(tests, the_box_of_a_sprite_with_a_far_pivot_holds_all_its_pixels);
    tcase_add_test(tests, pixel_collisions_match_the_reference_at_every_tier);
    tcase_add_test(tests, a_box_is_the_hitbox_or_encloses_the_picture);
    tcase_add_test(tests, sprites_meet_tiles_as_in_the_reference);
    tcase_add_test(tests, sweeps_match_a_walk_pixel_by_pixel);
    tcase_add_test(tests, no_speed_tunnels_through_a_wall);
    tcase_add_test(tests, pairs_are_those_of_a_double_loop);
    tcase_add_test(tests, pairs_are_found_among_boxes_of_every_size_and_place);
}
