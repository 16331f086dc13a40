/* Twenty minutes of random input, for the sanitizers to watch. */
#include "tests/games/cabinet.h"
#include "tests/support/random.h"

START_TEST(random_input_visits_every_screen)
{
    enum { MINUTE = 60 * KIT_SECOND, TICKS = 20 * MINUTE };
    kit_cabinet *cabinet = open_cabinet();
    kvga_pad pads[KVGA_PLAYERS] = { 0 };
    uint64_t seed = 1;
    int ticks_on[KIT_SCREEN_ENTRY + 1] = { 0 };
    for (int tick = 0; tick < TICKS && kvga_app_frame(cabinet->kit.app); tick++) {
        /* Now and then everyone walks away, and the attract mode runs. */
        bool away = tick / MINUTE % 10 == 0;
        for (kvga_pad *pad = pads; pad < pads + KVGA_PLAYERS; pad++) {
            uint8_t held = random_between(&seed, 0, 12) ? pad->held : (uint8_t)random_next(&seed);
            *pad = kit_pad_after(pad->held, away ? 0 : held);
            pad->extra.pressed =
                !away && random_between(&seed, 0, 20000) == 0 ? KVGA_EXTRA_START : 0;
        }
        /* No monkey earns a place in the table. */
        if (tick % (3 * MINUTE) == 0 && cabinet->screen == KIT_SCREEN_PLAY)
            cabinet->kit.scores[0] = cabinet->kit.scores[1] = KIT_TOP_SCORE;
        kit_cabinet_tick(cabinet, pads);
        ticks_on[cabinet->screen]++;
    }
    ck_assert_uint_eq(kvga_app_ticks(cabinet->kit.app), TICKS);
    for (size_t screen = 0; screen < KV_COUNT(ticks_on); screen++)
        ck_assert_msg(ticks_on[screen] > 0, "screen %zu was never shown", screen);
    close_cabinet(cabinet);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_set_timeout(tests, 900);
    tcase_add_test(tests, random_input_visits_every_screen);
}
