#include <kmsvga/surface.h>

#include <limits.h>
#include <math.h>

#include "runtime/surface.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

static void assert_rect(kvga_rect actual, kvga_rect expected)
{
    ck_assert_mem_eq(&actual, &expected, sizeof actual);
}

START_TEST(intersection_survives_extreme_coordinates)
{
    kvga_rect huge = { INT_MAX - 5, INT_MIN, INT_MAX, INT_MAX };
    assert_rect(kvga_rect_intersect(huge, (kvga_rect){ 0, -9, INT_MAX, 99 }),
                (kvga_rect){ INT_MAX - 5, -9, 5, 8 });
    ck_assert(!kvga_rect_overlaps((kvga_rect){ 0, 0, 4, 4 }, (kvga_rect){ 4, 0, 4, 4 }));
    ck_assert(!kvga_rect_overlaps((kvga_rect){ 2, 2, -1, 4 }, (kvga_rect){ 0, 0, 9, 9 }));
}
END_TEST

START_TEST(sine_matches_libm_at_every_angle)
{
    double worst = 0;
    for (int angle = 0; angle < 65536; angle++)
        worst = fmax(worst, fabs(kvga_sin((kvga_angle)angle) - 65536 * sin(angle * M_PI / 32768)));
    ck_assert_double_le(worst, 2);
    ck_assert_int_eq(kvga_cos(0), KVGA_FIXED_ONE);
    ck_assert_int_eq(kvga_sin(3 * KVGA_QUARTER_TURN), -KVGA_FIXED_ONE);
}
END_TEST

START_TEST(direction_matches_libm)
{
    uint64_t seed = 1;
    double worst = 0;
    for (int i = 0; i < 20000; i++) {
        int x = random_between(&seed, INT_MIN, INT_MAX) >> i % 31;
        int y = random_between(&seed, INT_MIN, INT_MAX) >> i % 29;
        worst = fmax(worst, fabs(remainder(kvga_atan2(y, x) - atan2(y, x) * 32768 / M_PI, 65536)));
    }
    ck_assert_double_le(worst, 1);
}
END_TEST

START_TEST(a_view_moves_the_origin_and_keeps_the_clip)
{
    uint8_t pixels[10 * 8];
    kvga_surface whole = { pixels, 10, 8, .clip = { 3, 0, 4, 5 }, .key = 7 };
    kvga_surface view = kvga_surface_view(&whole, (kvga_rect){ 2, 1, 99, 3 });
    ck_assert_ptr_eq(kvga_surface_row(&view, 1), pixels + 22);
    ck_assert_int_eq(view.w, 8);
    ck_assert_int_eq(view.key, 7);
    assert_rect(kv_drawable(&view), (kvga_rect){ 1, 0, 4, 3 });
}
END_TEST

START_TEST(an_empty_clip_is_not_mistaken_for_none)
{
    uint8_t pixels[4 * 4];
    kvga_surface clipped = kvga_surface_clip(&(kvga_surface){ pixels, 4, 4 }, (kvga_rect){ 0 });
    ck_assert_int_eq(kv_drawable(&clipped).w, 0);
    kvga_surface view = kvga_surface_view(&clipped, (kvga_rect){ 1, 1, 2, 2 });
    ck_assert_int_eq(kv_drawable(&view).w, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, intersection_survives_extreme_coordinates);
    tcase_add_test(tests, sine_matches_libm_at_every_angle);
    tcase_add_test(tests, direction_matches_libm);
    tcase_add_test(tests, a_view_moves_the_origin_and_keeps_the_clip);
    tcase_add_test(tests, an_empty_clip_is_not_mistaken_for_none);
}
