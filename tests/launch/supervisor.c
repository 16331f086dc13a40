#include "console/launcher/supervisor.h"

#include "tests/support/suite.h"

enum { TICK_MS = 50, IDLE_MS = 120000, BLANK_MS = 900000, HANG_MS = 10000, HOUR_MS = 3600000 };
enum { NEVER = -1 };

static const observation quiet;

static game_supervisor kiosk(bool single)
{
    return (game_supervisor){ .rules = { single, IDLE_MS, BLANK_MS, HANG_MS } };
}

static order step(game_supervisor *self, observation seen)
{
    seen.now_ms = self->now_ms + TICK_MS;
    return supervisor_step(self, &seen);
}

/* How long it takes, seeing always the same, to give its next order, which must be this one. */
static int time_to(order expected, game_supervisor *self, observation seen, int limit_ms)
{
    for (int elapsed_ms = TICK_MS; elapsed_ms <= limit_ms; elapsed_ms += TICK_MS) {
        order given = step(self, seen);
        if (given != ORDER_NONE) {
            ck_assert_int_eq(given, expected);
            return elapsed_ms;
        }
    }
    return NEVER;
}

static game_supervisor playing(bool single)
{
    game_supervisor self = kiosk(single);
    ck_assert_int_eq(step(&self, (observation){ .chosen = !single, .touched = true }), ORDER_START);
    return self;
}

static void see_out(game_supervisor *self, game_ending ending)
{
    ck_assert_int_eq(step(self, (observation){ .gone = true }), ORDER_TAKE_BACK);
    ck_assert_int_eq(self->ending, ending);
}

static const struct {
    observation seen;
    int after_ms;
    game_ending ending;
} endings[] = {
    { { .state = GAME_EXITED }, TICK_MS, ENDING_FINISHED },
    { { .state = GAME_FAILED }, TICK_MS, ENDING_CRASHED },
    { { .state = GAME_STOPPED }, TICK_MS, ENDING_STOPPED },
    { { .servicing = true }, TICK_MS, ENDING_LEFT },
    { { .leave_held = true, .silent = true }, SUPERVISOR_LEAVE_MS, ENDING_LEFT },
    { { .silent = true, .touched = true }, HANG_MS, ENDING_HUNG },
    { { 0 }, IDLE_MS, ENDING_IDLE },
};

START_TEST(each_ending_comes_on_time_and_leads_to_the_menu)
{
    game_supervisor self = playing(false);
    ck_assert_int_eq(time_to(ORDER_TERMINATE, &self, endings[_i].seen, HOUR_MS),
                     endings[_i].after_ms);
    see_out(&self, endings[_i].ending);
    ck_assert_int_eq(time_to(ORDER_START, &self, quiet, HOUR_MS), NEVER);
}

START_TEST(a_busy_player_is_never_interrupted)
{
    game_supervisor self = playing(_i);
    while (self.now_ms < HOUR_MS) {
        int almost_idle_ms = IDLE_MS - HANG_MS - SUPERVISOR_LEAVE_MS;
        ck_assert_int_eq(time_to(ORDER_NONE, &self, quiet, almost_idle_ms), NEVER);
        ck_assert_int_eq(time_to(ORDER_NONE, &self, (observation){ .leave_held = true },
                                 SUPERVISOR_LEAVE_MS - TICK_MS),
                         NEVER);
        ck_assert_int_eq(
            time_to(ORDER_NONE, &self, (observation){ .silent = true }, HANG_MS - TICK_MS), NEVER);
        ck_assert_int_eq(step(&self, (observation){ .touched = true }), ORDER_NONE);
    }
}

START_TEST(with_no_idle_time_not_even_the_blank_ends_a_game)
{
    game_supervisor self = playing(_i);
    self.rules.idle_ms = self.rules.hang_ms = 0;
    ck_assert_int_eq(time_to(ORDER_NONE, &self, (observation){ .silent = true }, HOUR_MS), NEVER);
    ck_assert_int_eq(self.phase, PHASE_PLAYING);
}

START_TEST(a_game_that_stays_is_killed_and_then_given_up)
{
    game_supervisor self = playing(false);
    ck_assert_int_eq(step(&self, (observation){ .state = GAME_EXITED }), ORDER_TERMINATE);
    ck_assert_int_eq(time_to(ORDER_KILL, &self, quiet, HOUR_MS), SUPERVISOR_GRACE_MS);
    for (int ms = TICK_MS; ms < SUPERVISOR_GRACE_MS; ms += TICK_MS)
        ck_assert_int_eq(step(&self, quiet), ORDER_KILL);
    ck_assert_int_eq(step(&self, quiet), ORDER_TAKE_BACK);
}

START_TEST(the_menu_attracts_then_blanks_then_wakes)
{
    game_supervisor self = kiosk(false);
    time_to(ORDER_NONE, &self, quiet, SUPERVISOR_ATTRACT_MS - TICK_MS);
    ck_assert(!supervisor_attracts(&self));
    time_to(ORDER_NONE, &self, quiet, BLANK_MS - SUPERVISOR_ATTRACT_MS);
    ck_assert(supervisor_attracts(&self));
    ck_assert_int_eq(self.phase, PHASE_MENU);
    step(&self, quiet);
    ck_assert_int_eq(self.phase, PHASE_BLANK);
    step(&self, (observation){ .touched = true });
    ck_assert_int_eq(self.phase, PHASE_MENU);
    ck_assert(!supervisor_attracts(&self));
}

static int delay_after(game_supervisor *self, observation seen)
{
    ck_assert_int_eq(step(self, seen), ORDER_TERMINATE);
    see_out(self, self->ending);
    return time_to(ORDER_START, self, quiet, HOUR_MS);
}

START_TEST(a_single_game_restarts_with_back_off)
{
    static const int delays_ms[] = { 1000, 2000, 4000, 8000, 16000, 30000, 30000 };
    const observation failure = { .state = _i ? GAME_FAILED : GAME_EXITED };
    game_supervisor self = playing(true);
    for (size_t i = 0; i < KV_COUNT(delays_ms); i++)
        ck_assert_int_eq(delay_after(&self, failure), delays_ms[i]);
    time_to(ORDER_NONE, &self, quiet, SUPERVISOR_STEADY_MS);
    ck_assert_int_eq(delay_after(&self, failure), 1000);
    ck_assert_int_eq(delay_after(&self, failure), 2000);
    ck_assert_int_eq(delay_after(&self, (observation){ .state = GAME_EXITED, .touched = true }),
                     1000);
}

START_TEST(an_abandoned_single_game_restarts_once_and_then_rests)
{
    game_supervisor self = playing(true);
    step(&self, (observation){ .touched = true });
    ck_assert_int_eq(time_to(ORDER_TERMINATE, &self, quiet, HOUR_MS), IDLE_MS);
    see_out(&self, ENDING_IDLE);
    ck_assert_int_eq(time_to(ORDER_START, &self, quiet, HOUR_MS), SUPERVISOR_FIRST_DELAY_MS);
    time_to(ORDER_TERMINATE, &self, quiet, HOUR_MS);
    ck_assert_int_eq(self.now_ms - self.touch_ms, BLANK_MS);
    see_out(&self, ENDING_IDLE);
    ck_assert_int_eq(time_to(ORDER_START, &self, quiet, HOUR_MS), NEVER);
    ck_assert_int_eq(self.phase, PHASE_BLANK);
    step(&self, (observation){ .touched = true });
    ck_assert_int_eq(step(&self, quiet), ORDER_START);
}

START_TEST(a_single_game_waits_for_the_operator)
{
    game_supervisor self = kiosk(true);
    ck_assert_int_eq(time_to(ORDER_START, &self, (observation){ .servicing = true }, IDLE_MS),
                     NEVER);
    ck_assert_int_eq(step(&self, quiet), ORDER_START);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_ending_comes_on_time_and_leads_to_the_menu, 0,
                        KV_COUNT(endings));
    tcase_add_loop_test(tests, a_busy_player_is_never_interrupted, false, true + 1);
    tcase_add_loop_test(tests, with_no_idle_time_not_even_the_blank_ends_a_game, false, true + 1);
    tcase_add_test(tests, a_game_that_stays_is_killed_and_then_given_up);
    tcase_add_test(tests, the_menu_attracts_then_blanks_then_wakes);
    tcase_add_loop_test(tests, a_single_game_restarts_with_back_off, false, true + 1);
    tcase_add_test(tests, an_abandoned_single_game_restarts_once_and_then_rests);
    tcase_add_test(tests, a_single_game_waits_for_the_operator);
}
