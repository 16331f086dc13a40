#include "backends/console/kms/vblank.h"
#include "tests/support/suite.h"

enum { RATE_MHZ = 50000, PERIOD_US = 20000 };

START_TEST(missed_vblanks_are_counted_across_a_wrap)
{
    kv_vblank_counter counter = kv_vblank_counter_make(RATE_MHZ);
    kv_display_status status = { 0 };
    kv_vblank_count(&counter, UINT32_MAX, 0, &status);
    kv_vblank_count(&counter, 2, 3 * PERIOD_US, &status);
    ck_assert_uint_eq(status.flips, 2);
    ck_assert_uint_eq(status.vblanks, 4);
    ck_assert_int_eq(status.refresh_mhz, RATE_MHZ);
}
END_TEST

START_TEST(a_mode_set_does_not_make_the_count_jump)
{
    kv_vblank_counter counter = kv_vblank_counter_make(RATE_MHZ);
    kv_display_status status = { 0 };
    kv_vblank_count(&counter, 10, 0, &status);
    counter.counting = false;
    kv_vblank_count(&counter, 5000, PERIOD_US, &status);
    ck_assert_uint_eq(status.vblanks, 2);
}
END_TEST

START_TEST(an_absurd_rate_is_not_believed)
{
    ck_assert_int_eq(kv_vblank_counter_make(13).refresh_mhz, 0);
    ck_assert_int_eq(kv_vblank_counter_make(INT32_MAX).refresh_mhz, 0);
}
END_TEST

START_TEST(flips_that_complete_at_once_give_a_driver_away)
{
    kv_vblank_counter counter = kv_vblank_counter_make(RATE_MHZ);
    kv_display_status status = { 0 };
    for (int pair = 0; pair < 10; pair++) {
        kv_vblank_count(&counter, 0, pair * 2 * PERIOD_US, &status);
        kv_vblank_count(&counter, 0, pair * 2 * PERIOD_US + 1, &status);
    }
    ck_assert_int_eq(status.refresh_mhz, RATE_MHZ);
    for (int flip = 0; flip < 5; flip++)
        kv_vblank_count(&counter, 0, 20 * PERIOD_US + flip, &status);
    ck_assert_int_eq(status.refresh_mhz, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, missed_vblanks_are_counted_across_a_wrap);
    tcase_add_test(tests, a_mode_set_does_not_make_the_count_jump);
    tcase_add_test(tests, an_absurd_rate_is_not_believed);
    tcase_add_test(tests, flips_that_complete_at_once_give_a_driver_away);
}
