#include "console/launcher/menu/menu.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "os/file.h"
#include "tests/support/suite.h"

static game_catalog catalog;
static game_menu menu;
static launcher_controls controls;
static char state[PATH_MAX], marks_file[PATH_MAX];

/* A stick of its own for each word, whose initials have five games each: "a0" to "a4" and so on. */
static void add_stick(const char *initials)
{
    char path[PATH_MAX];
    for (const char *initial = initials; *initial; initial++) {
        for (int i = 0; i < 5; i++) {
            snprintf(path, sizeof path, "%s/%c%d.ini", scratch_path(initials), *initial, i);
            ck_assert(kv_file_make_parents(path, NULL));
            if (access(path, F_OK) != 0)
                ck_assert(kv_file_write(path, "command = true", strlen("command = true"), NULL));
        }
    }
    ck_assert(catalog_add_folder(&catalog, scratch_path(initials), NULL));
}

static void change_to_stick(const char *initials)
{
    game_catalog former = catalog;
    catalog = (game_catalog){ 0 };
    if (initials[0])
        add_stick(initials);
    menu_restock(&menu, &former);
    catalog_finish(&former);
}

static void open_menu(void)
{
    snprintf(state, sizeof state, "%s", scratch_path("state"));
    snprintf(marks_file, sizeof marks_file, "%s", scratch_path("state/kmsvga/menu.txt"));
    setenv("XDG_STATE_HOME", state, true);
    unlink(marks_file);
    catalog = (game_catalog){ 0 };
    controls = (launcher_controls){ 0 };
    menu_init(&menu, &catalog, false);
}

static void close_menu(void)
{
    menu_finish(&menu);
    catalog_finish(&catalog);
}

static void restart(void)
{
    menu_finish(&menu);
    menu_init(&menu, &catalog, false);
}

static void animate(bool attracting)
{
    menu_animate(&menu, &(menu_moment){ { SCREEN_W, SCREEN_H },
                                        attracting,
                                        .patient = true,
                                        .credits = &(credit_meter){ 0 } });
}

/* Returns the event of the first tick. */
static menu_event hold(uint8_t buttons, int ticks)
{
    menu_event first = MENU_NOTHING;
    for (int i = 0; i < ticks; i++) {
        kvga_input input = { .pads[0] = { .held = buttons, .pressed = i == 0 ? buttons : 0 } };
        controls_read(&controls, &input, &launcher_defaults.service_code);
        menu_event event = menu_steer(&menu, &controls, true);
        first = i == 0 ? event : first;
        animate(false);
    }
    return first;
}

/* U, D, L, R, 1 and 2 are taps, and F holds B2. */
static void press(const char *presses)
{
    static const char letters[] = "UDLR12";
    for (; *presses; presses++) {
        if (*presses == 'F')
            hold(KVGA_PAD_B2, BROWSER_HOLD_TICKS + 5);
        else
            hold(KVGA_PAD_UP >> (strchr(letters, *presses) - letters), 2);
        hold(0, 1);
    }
}

static void play(void)
{
    ck_assert_int_eq(hold(KVGA_PAD_B1, MENU_ZOOM_TICKS), MENU_STARTING);
    ck_assert(menu_is_done(&menu));
    menu_hand_over(&menu);
    menu.starting = false;
    hold(0, MENU_ZOOM_TICKS);
}

#define assert_at(name) ck_assert_str_eq(menu_selected(&menu)->title, name)

static const char *rows(void)
{
    static char text[256];
    int length = 0;
    text[0] = '\0';
    for (int row = 0; row < menu.browser.game.count; row++)
        length += snprintf(text + length, sizeof text - length, "%s%s", row ? " " : "",
                           lists_game(&menu.browser.lists, row)->title);
    return text;
}

static void end_the_second_game(const char *stick)
{
    change_to_stick(stick);
    menu_settle_on(&menu, &catalog.games.items[1]);
    menu.starting = false;
}

START_TEST(a_tap_of_the_stick_counts_in_any_frame_after_a_game)
{
    end_the_second_game("a");
    hold(0, _i);
    ck_assert_int_eq(hold(KVGA_PAD_RIGHT, 1), MENU_MOVED);
    assert_at("a2");
}

START_TEST(fire_that_was_meant_for_the_game_does_not_start_it_again)
{
    end_the_second_game("a");
    hold(0, MENU_ZOOM_TICKS - 1);
    ck_assert_int_eq(hold(KVGA_PAD_B1, 1), MENU_NOTHING);
    ck_assert_int_eq(hold(KVGA_PAD_B1, 1), MENU_STARTING);
}

START_TEST(a_game_that_goes_as_it_is_chosen_does_not_start_its_neighbour)
{
    end_the_second_game("a");
    menu.starting = true;
    change_to_stick("a");
    assert_at("a1");
    ck_assert(menu_is_done(&menu));
    change_to_stick("b");
    assert_at("b0");
    ck_assert(!menu_is_done(&menu));
    change_to_stick("");
    ck_assert_ptr_null(menu_selected(&menu));
    change_to_stick("a");
    assert_at("a0");
}

START_TEST(a_handful_is_one_press_from_playing_and_writes_no_file)
{
    change_to_stick("ab");
    play();
    restart();
    ck_assert_int_ne(access(marks_file, F_OK), 0);
}

START_TEST(left_and_right_jump_by_letter_and_only_a_press_goes_round)
{
    change_to_stick("abc");
    press("1DDR");
    assert_at("b0");
    press("DL");
    assert_at("b0");
    press("LL");
    assert_at("c0");
    press("RU");
    assert_at("c4");
    hold(KVGA_PAD_UP, 300);
    assert_at("a0");
}

START_TEST(a_held_stick_speeds_up)
{
    change_to_stick("abcdefghijklmnopqrstuvwxyz");
    press("1");
    hold(KVGA_PAD_DOWN, 60);
    int first_second = menu.browser.game.selected;
    ck_assert(first_second >= 8 && first_second <= 12);
    hold(KVGA_PAD_UP, 300);
    hold(KVGA_PAD_DOWN, 4 * 60);
    assert_at("z4");
}

START_TEST(a_search_finds_all_of_its_words)
{
    change_to_stick("abc");
    press("D1R1");
    ck_assert_str_eq(rows(), "b0 b1 b2 b3 b4");
    press("URRR1ULL");
    ck_assert_str_eq(menu.browser.search.text, "B ");
    press("RRR1");
    ck_assert_str_eq(rows(), "b3");
    press("DR1");
    play();
    assert_at("b3");
    press("2222");
    ck_assert_int_eq(menu.browser.page, PAGE_SEARCH);
    press("2");
    ck_assert_int_eq(menu.browser.page, PAGE_LISTS);
}

START_TEST(favourites_history_and_the_place_outlast_a_restart_and_an_absent_stick)
{
    change_to_stick("abc");
    press("1DF");
    play();
    press("RF");
    play();
    press("DFFD");

    change_to_stick("xyz");
    press("2UU");
    ck_assert_str_eq(rows(), "");
    change_to_stick("");
    restart();
    change_to_stick("abc");
    press("2U");
    ck_assert_str_eq(rows(), "a1 b0");
    press("U");
    ck_assert_str_eq(rows(), "b0 a1");
    press("1D");
    play();
    ck_assert_str_eq(rows(), "a1 b0");
    assert_at("a1");
}

START_TEST(the_place_comes_back_with_its_stick_and_after_a_restart)
{
    change_to_stick("abc");
    press("1RDD");
    change_to_stick("a");
    change_to_stick("abc");
    assert_at("b2");
    press("2U2D");
    restart();
    ck_assert_int_eq(menu.browser.page, PAGE_GAMES);
    assert_at("b2");
}

START_TEST(marks_that_arrive_with_the_saves_are_added_to_and_never_lost)
{
    static const char theirs[] = "\xef\xbb\xbf"
                                 "Favourite  ports/gone.ini \r\n\r\nrating 5 x\r\n";
    change_to_stick("abc");
    press("1F");
    ck_assert(kv_file_write(marks_file, theirs, strlen(theirs), NULL));
    press("DF");
    char *text = kv_file_text("%s", marks_file);
    ck_assert(strstr(text, "Favourite  ports/gone.ini") && strstr(text, "rating 5 x\n"));
    ck_assert(strstr(text, "a1.ini\n"));
    free(text);
}

START_TEST(the_history_is_bounded)
{
    bookmarks marks = { 0 };
    for (int i = 0; i < 2 * BOOKMARKS_MOST_PLAYED; i++) {
        char id[16];
        snprintf(id, sizeof id, "%03d", i);
        bookmarks_put(&marks, MARK_PLAYED, NULL, id);
    }
    bookmarks_put(&marks, MARK_PLAYED, NULL, "two\nfavourite lines");
    ck_assert_uint_eq(marks.text.size, BOOKMARKS_MOST_PLAYED * strlen("played 199\n"));
    ck_assert(kv_bytes_start_with(kv_buffer_bytes(&marks.text), "played 199\n"));
    bookmarks_finish(&marks);
}

START_TEST(a_kiosk_shows_itself_off_and_comes_back_to_its_place)
{
    menu.is_kiosk = true;
    change_to_stick("abc");
    press("1R");
    for (int i = 0; i < 400; i++)
        animate(true);
    assert_at("a1");
    ck_assert_int_eq(hold(KVGA_PAD_B1, 1), MENU_NOTHING);
    assert_at("b0");
}

START_TEST(a_visitor_cannot_change_the_owners_favourites)
{
    change_to_stick("abc");
    press("1F");
    menu_finish(&menu);
    menu_init(&menu, &catalog, true);
    press("FU");
    ck_assert_str_eq(rows(), "a0");
}

START_TEST(a_still_menu_is_not_drawn_again_on_a_screen_of_any_shape)
{
    static const screen_shape shapes[] = {
        { 640, 480 }, { 1152, 480 }, { 480, 640 }, { 480, 1152 }
    };
    rgb_canvas screen;
    ck_assert(canvas_init(&screen, shapes[_i / 2].w, shapes[_i / 2].h, NULL));
    change_to_stick("abc");
    for (const char *step = "U1D1F2D11"; *step; step++) {
        press((char[]){ *step, '\0' });
        hold(0, 60);
        menu_draw(&menu, &screen, _i % 2, true);
        hold(0, 1);
        ck_assert(!menu_draw(&menu, &screen, _i % 2, false));
    }
    canvas_finish(&screen);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_menu, close_menu);
    tcase_add_loop_test(tests, a_tap_of_the_stick_counts_in_any_frame_after_a_game, 0,
                        MENU_ZOOM_TICKS + 1);
    tcase_add_test(tests, fire_that_was_meant_for_the_game_does_not_start_it_again);
    tcase_add_test(tests, a_game_that_goes_as_it_is_chosen_does_not_start_its_neighbour);
    tcase_add_test(tests, a_handful_is_one_press_from_playing_and_writes_no_file);
    tcase_add_test(tests, left_and_right_jump_by_letter_and_only_a_press_goes_round);
    tcase_add_test(tests, a_held_stick_speeds_up);
    tcase_add_test(tests, a_search_finds_all_of_its_words);
    tcase_add_test(tests, favourites_history_and_the_place_outlast_a_restart_and_an_absent_stick);
    tcase_add_test(tests, the_place_comes_back_with_its_stick_and_after_a_restart);
    tcase_add_test(tests, marks_that_arrive_with_the_saves_are_added_to_and_never_lost);
    tcase_add_test(tests, the_history_is_bounded);
    tcase_add_test(tests, a_kiosk_shows_itself_off_and_comes_back_to_its_place);
    tcase_add_test(tests, a_visitor_cannot_change_the_owners_favourites);
    tcase_add_loop_test(tests, a_still_menu_is_not_drawn_again_on_a_screen_of_any_shape, 0, 8);
}
