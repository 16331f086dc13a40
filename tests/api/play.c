/* Random numbers, fixed-point arithmetic, the camera and the order of sprites. */
#include <kmsvga/kmsvga.h>

#include <limits.h>
#include <stdlib.h>

#include "tests/support/random.h"
#include "tests/support/suite.h"

enum { ONE = KVGA_FIXED_ONE };

START_TEST(a_seed_gives_the_numbers_that_it_always_has)
{
    kvga_random random = { 1992 };
    static const int expected[] = { 627, 20, 733, 788, 94, 187 };
    for (size_t i = 0; i < KV_COUNT(expected); i++)
        ck_assert_int_eq(kvga_random_between(&random, -50, 949), expected[i]);
}
END_TEST

START_TEST(draws_are_even_and_keep_to_any_range)
{
    enum { FACES = 6, THROWS = 60000 };
    kvga_random random = { 0 };
    int counts[FACES][FACES] = { 0 }, negatives = 0;
    for (int i = 0; i < THROWS; i++) {
        int first = kvga_random_between(&random, 0, FACES - 1);
        counts[first][kvga_random_between(&random, 0, FACES - 1)]++;
        negatives += kvga_random_between(&random, INT_MIN, INT_MAX) < 0;
    }
    for (int i = 0; i < FACES * FACES; i++)
        ck_assert_int_lt(abs(counts[i / FACES][i % FACES] - THROWS / FACES / FACES), 200);
    ck_assert_int_lt(abs(negatives - THROWS / 2), 600);
    ck_assert_int_eq(kvga_random_between(&random, 7, 3), 7);
    ck_assert_int_ge(kvga_random_between(&random, INT_MAX - 1, INT_MAX), INT_MAX - 1);
}
END_TEST

START_TEST(fixed_arithmetic_rounds_toward_zero_and_saturates)
{
    ck_assert_int_eq(kvga_fixed_multiply(300 * ONE, -5 * ONE / 2), -750 * ONE);
    ck_assert_int_eq(kvga_fixed_multiply(-7, ONE / 2), -3);
    ck_assert_int_eq(kvga_fixed_multiply(300 * ONE, 300 * ONE), INT_MAX);
    ck_assert_int_eq(kvga_fixed_multiply(INT_MIN, INT_MAX), INT_MIN);
    ck_assert_int_eq(kvga_fixed_divide(-750 * ONE, 5 * ONE / 2), -300 * ONE);
    ck_assert_int_eq(kvga_fixed_divide(-1, 3), -21845);
    ck_assert_int_eq(kvga_fixed_divide(INT_MIN, -1), INT_MAX);
    ck_assert_int_eq(kvga_fixed_divide(-1, 0), INT_MIN);
    ck_assert_int_eq(kvga_fixed_divide(0, 0), 0);
}
END_TEST

static void assert_follows(kvga_camera *camera, int x, int y, kvga_point expected)
{
    kvga_point actual = kvga_camera_follow(camera, x, y);
    ck_assert_int_eq(actual.x, expected.x);
    ck_assert_int_eq(actual.y, expected.y);
}

START_TEST(a_camera_centres_its_target_within_bounds)
{
    kvga_camera camera = { 320, 200 };
    assert_follows(&camera, 1000000, -5, (kvga_point){ 999840, -105 });
    assert_follows(&camera, INT_MIN, INT_MAX, (kvga_point){ INT_MIN, INT_MAX - 100 });
    camera.bounds = (kvga_rect){ -64, 0, 1000, 160 };
    assert_follows(&camera, 0, 0, (kvga_point){ -64, -20 });
    assert_follows(&camera, 500, 150, (kvga_point){ 340, -20 });
    assert_follows(&camera, 930, 150, (kvga_point){ 616, -20 });
}
END_TEST

START_TEST(a_camera_rests_while_its_target_is_in_the_zone)
{
    kvga_camera camera = { 320, 200, .zone = { 100, 50, 21, 11 }, .fraction_bits = 4 };
    assert_follows(&camera, 120 * 16, 50 * 16, (kvga_point){ 0, 0 });
    assert_follows(&camera, 125 * 16, 47 * 16, (kvga_point){ 5, -3 });
    assert_follows(&camera, 105 * 16, 57 * 16, (kvga_point){ 5, -3 });
    camera.lead.x = 30 * 16;
    assert_follows(&camera, 105 * 16, 57 * 16, (kvga_point){ 15, -3 });
}
END_TEST

START_TEST(an_eased_camera_jumps_at_first_and_arrives_from_either_side)
{
    kvga_camera camera = { 320, 200, { 0, 0, 1000, 1000 }, .ease = { 10, 10 } };
    assert_follows(&camera, 160, 600, (kvga_point){ 0, 500 });
    assert_follows(&camera, 999, 200, (kvga_point){ 68, 460 });
    for (int tick = 0; tick < 100; tick++)
        kvga_camera_follow(&camera, 999, 200);
    assert_follows(&camera, 999, 200, (kvga_point){ 680, 100 });
}
END_TEST

START_TEST(sprites_are_drawn_by_where_they_stand)
{
    kvga_surface tall = { (uint8_t[]){ "TTTT" }, 1, 4 }, low = { (uint8_t[]){ "ll" }, 1, 2 };
    kvga_surface mark = { (uint8_t[]){ "!" }, 1, 1 };
    kvga_sprite sprites[] = { { &mark, .on_screen = true },
                              { .animation = &(kvga_animation){ &tall, 1 } },
                              { &low, .y = 1 } };
    int order[KV_COUNT(sprites)];
    kvga_engine *engine = kvga_engine_create(NULL);
    *kvga_engine_scene(engine) =
        (kvga_scene){ .sprites = sprites, KV_COUNT(sprites), .sprite_order = order };
    static const char *const expected[] = { "!TTT.", "!TTll", "!llT." };
    for (size_t i = 0; i < KV_COUNT(expected); i++) {
        sprites[2].y = i == 1 ? 3 : 1;
        sprites[1].hitbox = (kvga_rect){ .w = i == 2, .h = i == 2 };
        char column[] = ".....";
        kvga_sprites_sort_by_y(sprites, KV_COUNT(sprites), order);
        kvga_engine_draw(engine, &(kvga_surface){ (uint8_t *)column, 1, 5 }, (kvga_raster){ 0 });
        ck_assert_str_eq(column, expected[i]);
    }
    kvga_engine_destroy(engine);
}
END_TEST

START_TEST(a_crowd_is_sorted_and_ties_keep_their_order)
{
    enum { COUNT = 3000 };
    static kvga_sprite sprites[COUNT];
    static int order[COUNT];
    uint64_t state = 1;
    for (int i = 0; i < COUNT; i++)
        sprites[i].y = random_between(&state, -200, 200);
    kvga_sprites_sort_by_y(sprites, COUNT, order);
    for (int i = 1; i < COUNT; i++) {
        int above = sprites[order[i - 1]].y, below = sprites[order[i]].y;
        ck_assert(above < below || (above == below && order[i - 1] < order[i]));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_seed_gives_the_numbers_that_it_always_has);
    tcase_add_test(tests, draws_are_even_and_keep_to_any_range);
    tcase_add_test(tests, fixed_arithmetic_rounds_toward_zero_and_saturates);
    tcase_add_test(tests, a_camera_centres_its_target_within_bounds);
    tcase_add_test(tests, a_camera_rests_while_its_target_is_in_the_zone);
    tcase_add_test(tests, an_eased_camera_jumps_at_first_and_arrives_from_either_side);
    tcase_add_test(tests, sprites_are_drawn_by_where_they_stand);
    tcase_add_test(tests, a_crowd_is_sorted_and_ties_keep_their_order);
}
