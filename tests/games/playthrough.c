/* The game's pilot plays it to the end through the pads, and the recording is then played back.
 * With PLAYTHROUGH=FILE the recording is kept, to be watched with KMSVGA_REPLAY. */
#include <string.h>

#include "input/replay/replay.h"
#include "tests/games/cabinet.h"

enum { LONGEST_GAME = 30 * 60 * KIT_SECOND };

/* Starts, plays, and signs the score BAA. */
static uint8_t choose_pad(kit_cabinet *cabinet)
{
    if (cabinet->screen == KIT_SCREEN_PLAY)
        return the_game.pilot(cabinet->game, 0);
    if (cabinet->screen_ticks % 2 == 0 || cabinet->screen == KIT_SCREEN_ENDING)
        return 0;
    bool picking = cabinet->screen == KIT_SCREEN_ENTRY && cabinet->entry.place.initials[0] == 'A';
    return picking ? KVGA_PAD_UP : KVGA_PAD_B1;
}

static kit_place play_and_record(const char *path)
{
    kit_cabinet *cabinet = open_cabinet();
    kv_recorder *recorder = kv_recorder_create(path, kvga_app_seed(cabinet->kit.app), NULL);
    kvga_input input = { 0 };
    bool ok = recorder;
    for (int tick = 0; ok && tick < LONGEST_GAME && cabinet->screen != KIT_SCREEN_SCORES; tick++) {
        input.pads[0] = kit_pad_after(input.pads[0].held, choose_pad(cabinet));
        ok = kvga_app_frame(cabinet->kit.app) && kv_recorder_add(recorder, &input, NULL);
        kit_cabinet_tick(cabinet, input.pads);
    }
    ck_assert(kv_recorder_close(recorder, NULL) && ok);
    ck_assert_int_eq(cabinet->outcome, KIT_WON);
    ck_assert_int_ge(cabinet->table.newest, 0);
    kit_place place = cabinet->table.places[cabinet->table.newest];
    close_cabinet(cabinet);
    return place;
}

static void assert_table_has(const kit_table *table, kit_place place)
{
    int found = 0;
    for (int i = 0; i < KIT_PLACES; i++)
        found +=
            table->places[i].score == place.score && strcmp(table->places[i].initials, "BAA") == 0;
    ck_assert_int_eq(found, 1);
}

START_TEST(the_game_can_be_won_and_the_win_replays)
{
    const char *kept = getenv("PLAYTHROUGH");
    const char *path = kept ? kept : scratch_path("win.replay");
    kit_place place = play_and_record(path);

    setenv("KMSVGA_REPLAY", path, 1);
    kit_cabinet *cabinet = open_cabinet();
    while (kvga_app_frame(cabinet->kit.app))
        kit_cabinet_tick(cabinet, kvga_app_input(cabinet->kit.app)->pads);
    ck_assert_int_eq(cabinet->outcome, KIT_WON);
    assert_table_has(&cabinet->table, place);
    close_cabinet(cabinet);

    unsetenv("KMSVGA_REPLAY");
    cabinet = open_cabinet();
    assert_table_has(&cabinet->table, place);
    close_cabinet(cabinet);
}
END_TEST

START_TEST(a_paused_game_stands_still)
{
    const kvga_pad start[KVGA_PLAYERS] = { { .extra.pressed = KVGA_EXTRA_START } };
    const kvga_pad right[KVGA_PLAYERS] = { { .held = KVGA_PAD_RIGHT } };
    kit_cabinet *cabinet = open_cabinet();
    kit_cabinet_tick(cabinet, start);
    kit_cabinet_tick(cabinet, start);
    ck_assert_int_eq(cabinet->screen, KIT_SCREEN_PAUSE);

    void *before = malloc(the_game.state_size);
    memcpy(before, cabinet->game, the_game.state_size);
    for (int tick = 0; tick < KIT_SECOND; tick++)
        kit_cabinet_tick(cabinet, right);
    ck_assert(memcmp(before, cabinet->game, the_game.state_size) == 0);
    kit_cabinet_tick(cabinet, start);
    kit_cabinet_tick(cabinet, right);
    ck_assert(memcmp(before, cabinet->game, the_game.state_size) != 0);
    free(before);
    close_cabinet(cabinet);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_game_can_be_won_and_the_win_replays);
    tcase_add_test(tests, a_paused_game_stands_still);
}
