#include "console/launcher/menu.h"

#include "tests/support/suite.h"

static game_entry games[] = {
    { .title = "a", .key = "a", .file = "/a" },
    { .title = "b", .key = "b", .file = "/b" },
    { .title = "c", .key = "c", .file = "/c" },
};
static game_catalog catalog;
static game_menu menu;

/* As it is when the second game has just ended. */
static void open_menu(void)
{
    catalog = (game_catalog){ .games = { games, KV_COUNT(games) } };
    ck_assert(menu_init(&menu, &catalog, "", NULL));
    menu_settle_on(&menu, &games[1]);
    menu.starting = false;
}

static void close_menu(void)
{
    menu_finish(&menu);
}

static void wait_ticks(int ticks)
{
    for (int i = 0; i < ticks; i++)
        menu_animate(&menu, false);
}

START_TEST(a_tap_of_the_stick_counts_in_any_frame_after_a_game)
{
    wait_ticks(_i);
    ck_assert_int_eq(menu_steer(&menu, &(launcher_controls){ .dx = 1 }), MENU_MOVED);
    ck_assert_ptr_eq(menu_selected(&menu), &games[2]);
}

START_TEST(fire_that_was_meant_for_the_game_does_not_start_it_again)
{
    const launcher_controls fire = { .accept = true };
    wait_ticks(MENU_ZOOM_TICKS - 1);
    ck_assert_int_eq(menu_steer(&menu, &fire), MENU_NOTHING);
    wait_ticks(1);
    ck_assert_int_eq(menu_steer(&menu, &fire), MENU_STARTING);
}

static void restock(int first, int count)
{
    game_catalog former = catalog;
    catalog = (game_catalog){ .games = { games + first, count } };
    menu_restock(&menu, &former);
}

START_TEST(a_game_that_goes_as_it_is_chosen_does_not_start_its_neighbour)
{
    menu.starting = true;
    restock(1, 2);
    ck_assert_ptr_eq(menu_selected(&menu), &games[1]);
    ck_assert(menu_is_done(&menu));
    restock(0, 1);
    ck_assert_ptr_eq(menu_selected(&menu), &games[0]);
    ck_assert(!menu_is_done(&menu));
    restock(0, 0);
    ck_assert_ptr_null(menu_selected(&menu));
    restock(0, 3);
    ck_assert_ptr_eq(menu_selected(&menu), &games[0]);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_menu, close_menu);
    tcase_add_loop_test(tests, a_tap_of_the_stick_counts_in_any_frame_after_a_game, 0,
                        MENU_ZOOM_TICKS + 1);
    tcase_add_test(tests, fire_that_was_meant_for_the_game_does_not_start_it_again);
    tcase_add_test(tests, a_game_that_goes_as_it_is_chosen_does_not_start_its_neighbour);
}
