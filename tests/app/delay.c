/* Late input, on a simulated display and simulated loads. */
#include <stdlib.h>

#include "app/timing.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

static const int64_t period_ns = 16666666;

enum { MS = 1000000, REFRESH_MHZ = 60000, FRAMES = 36000, SEEDS = 8 };

typedef int64_t load(int frame, uint64_t *seed);

typedef struct board {
    load *cost_ns;
    int64_t driver_ns; /* A flip must be asked for this long before its vblank. */
    uint64_t seed;
    kv_timing timing;
    kv_display_status display;
    int frame, missed;
} board;

static board board_with(load *cost_ns, uint64_t seed, bool reads_late)
{
    return (board){
        .cost_ns = cost_ns,
        .driver_ns = MS / 2,
        .seed = seed,
        .timing.reads_late = reads_late,
        .display = { .refresh_mhz = REFRESH_MHZ, .vblanks = 1, .vblank_ns = period_ns },
    };
}

/* Returns the last frame's lag. Waking is up to 0.3 ms late. */
static int64_t run(board *self, int frames)
{
    kv_display_status *display = &self->display;
    while (frames--) {
        int64_t now_ns = kv_timing_start_at_vblank(&self->timing, display, display->vblank_ns);
        now_ns += random_between(&self->seed, 0, 3 * MS / 10);
        self->timing.input_ns = now_ns;
        now_ns += self->cost_ns(self->frame++, &self->seed);
        display->flip_pending = true;
        kv_timing_note_present(&self->timing, display, now_ns);

        uint64_t vblank = (uint64_t)((now_ns + self->driver_ns) / period_ns + 1);
        self->missed += (int)(vblank - display->vblanks - 1);
        display->flip_pending = false;
        display->flips++;
        display->vblanks = vblank;
        display->vblank_ns = (int64_t)vblank * period_ns;
        kv_timing_note_dispatch(&self->timing, display);
    }
    return display->vblank_ns - self->timing.input_ns;
}

static int64_t steady(int frame, uint64_t *seed)
{
    (void)frame;
    return random_between(seed, 18 * MS / 10, 22 * MS / 10);
}

static int64_t with_spikes(uint64_t *seed, int one_in, int most_ms)
{
    bool spike = random_between(seed, 1, one_in) == 1;
    return spike ? random_between(seed, 3 * MS, most_ms * MS) : steady(0, seed);
}

static int64_t often_spiky(int frame, uint64_t *seed)
{
    (void)frame;
    return with_spikes(seed, 30, 8);
}

static int64_t seldom_spiky(int frame, uint64_t *seed)
{
    (void)frame;
    return with_spikes(seed, 700, 15);
}

static int64_t overrunning(int frame, uint64_t *seed)
{
    (void)frame;
    return with_spikes(seed, 200, 40);
}

static int64_t spiky_by_the_clock(int frame, uint64_t *seed)
{
    return frame % 600 == 599 ? 10 * MS : steady(frame, seed);
}

/* Every twenty seconds. The frame after it has four ticks to catch up. */
static int64_t loading_levels(int frame, uint64_t *seed)
{
    if (frame % 1200 == 600)
        return 300 * MS;
    return steady(frame, seed) * (frame % 1200 == 601 ? 4 : 1);
}

static int64_t throttled(int frame, uint64_t *seed)
{
    return steady(frame, seed) * (frame >= 1000 && frame < 3000 ? 4 : 1);
}

static int64_t nearly_full(int frame, uint64_t *seed)
{
    return 13 * MS + steady(frame, seed);
}

START_TEST(a_tick_of_2_ms_is_shown_within_6_ms_of_its_input)
{
    board late = board_with(steady, 1, true), early = board_with(steady, 1, false);
    run(&late, 300);
    run(&early, 300);
    ck_assert_int_le(kv_timing_median_lag_us(&late.timing), 6000);
    ck_assert_int_ge(kv_timing_median_lag_us(&early.timing), 16300);
    run(&late, FRAMES);
    ck_assert_int_eq(late.missed, 0);
}
END_TEST

static load *const hard_loads[] = {
    often_spiky, seldom_spiky, overrunning, spiky_by_the_clock, throttled, nearly_full,
};

START_TEST(under_one_more_frame_in_1000_is_missed)
{
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        board late = board_with(hard_loads[_i], seed, true);
        board early = board_with(hard_loads[_i], seed, false);
        run(&late, FRAMES);
        run(&early, FRAMES);
        ck_assert_int_lt(late.missed - early.missed, FRAMES / 1000);
    }
}
END_TEST

START_TEST(small_spikes_are_allowed_for_and_no_more)
{
    board late = board_with(often_spiky, 1, true);
    ck_assert_int_lt(run(&late, FRAMES), 13 * MS);
}
END_TEST

START_TEST(a_miss_backs_off_at_once_and_loads_are_soon_forgotten)
{
    board late = board_with(loading_levels, 1, true);
    for (int level = 0; level < 5; level++) {
        ck_assert_int_lt(run(&late, 600), 6 * MS);
        run(&late, 1);
        ck_assert_int_gt(run(&late, 1), 16 * MS);
        ck_assert_int_gt(run(&late, 20), 13 * MS);
        ck_assert_int_lt(run(&late, 100), 6 * MS);
        run(&late, 478);
    }
}
END_TEST

START_TEST(a_throttled_cpu_costs_one_frame_and_is_forgotten_in_time)
{
    board late = board_with(throttled, 1, true);
    ck_assert_int_gt(run(&late, 3000), 10 * MS);
    ck_assert_int_lt(run(&late, 4400), 6 * MS);
    ck_assert_int_eq(late.missed, 1);
}
END_TEST

START_TEST(a_driver_that_needs_its_flips_early_is_found_out)
{
    board late = board_with(steady, 1, true);
    late.driver_ns = 6 * MS;
    run(&late, FRAMES);
    ck_assert_int_lt(late.missed, FRAMES / 1000);
    ck_assert_int_lt(kv_timing_median_lag_us(&late.timing), 14000);
}
END_TEST

START_TEST(a_third_buffer_is_kept_full_and_its_lag_is_told)
{
    kv_timing timing = { .reads_late = true, .delay.wait_ns = 10 * MS };
    kv_display_status display = { .refresh_mhz = REFRESH_MHZ, .flip_ahead = true };
    for (int64_t now_ns = period_ns; now_ns < 100 * period_ns; now_ns += period_ns) {
        display.flips++;
        display.vblank_ns = now_ns;
        display.flip_pending = false;
        kv_timing_note_dispatch(&timing, &display);
        ck_assert_int_eq(kv_timing_start_at_vblank(&timing, &display, now_ns), now_ns);
        timing.input_ns = now_ns;
        display.flip_pending = true;
        kv_timing_note_present(&timing, &display, now_ns + MS);
    }
    ck_assert_int_lt(abs(kv_timing_median_lag_us(&timing) - 33333), 333);
}
END_TEST

START_TEST(the_median_is_within_1_percent_at_any_size)
{
    ck_assert_int_eq(kv_timing_median_lag_us(&(kv_timing){ 0 }), 0);
    for (int64_t us = 1; us <= INT32_MAX; us += us / 3 + 1) {
        kv_timing timing = { .input_ns = 1 };
        kv_display_status display = { .refresh_mhz = REFRESH_MHZ };
        const int64_t lags_us[] = { us * 1000, us, 0 };
        for (size_t i = 0; i < KV_COUNT(lags_us); i++) {
            display.flip_pending = true;
            kv_timing_note_present(&timing, &display, 1);
            display.flips++;
            display.vblank_ns = 1 + lags_us[i] * 1000;
            kv_timing_note_dispatch(&timing, &display);
        }
        ck_assert_int_le(llabs(kv_timing_median_lag_us(&timing) - us), us / 100);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_tick_of_2_ms_is_shown_within_6_ms_of_its_input);
    tcase_add_loop_test(tests, under_one_more_frame_in_1000_is_missed, 0, KV_COUNT(hard_loads));
    tcase_add_test(tests, small_spikes_are_allowed_for_and_no_more);
    tcase_add_test(tests, a_miss_backs_off_at_once_and_loads_are_soon_forgotten);
    tcase_add_test(tests, a_throttled_cpu_costs_one_frame_and_is_forgotten_in_time);
    tcase_add_test(tests, a_driver_that_needs_its_flips_early_is_found_out);
    tcase_add_test(tests, a_third_buffer_is_kept_full_and_its_lag_is_told);
    tcase_add_test(tests, the_median_is_within_1_percent_at_any_size);
}
