#include <kmsvga/kmsvga.h>

#include <signal.h>

#include "app/internal.h"
#include "tests/app/helpers.h"

static void replay(const char *text)
{
    setenv("KMSVGA_REPLAY", scratch_text("input.replay", text), 1);
}

static int count_ticks(kvga_app *app)
{
    int ticks = 0;
    while (kvga_app_frame(app))
        ck_assert_uint_eq(kvga_app_ticks(app), ++ticks);
    ck_assert(!kvga_app_running(app) && !kvga_app_frame(app));
    return ticks;
}

START_TEST(the_loop_runs_the_ticks_asked_for_and_reports_them)
{
    setenv("KMSVGA_FRAMES", "25", 1);
    setenv("KMSVGA_CPU", "portable", 1);
    setenv("KMSVGA_STATS", scratch_path("stats.json"), 1);
    kvga_app *app = open_headless(NULL);
    ck_assert_int_eq(count_ticks(app), 25);
    close_cleanly(app);

    size_t size;
    char *stats = (char *)kv_file_read(scratch_path("stats.json"), 999, &size, NULL);
    ck_assert_ptr_nonnull(
        strstr(stats, "\"backend\": \"headless\", \"cpu\": \"portable\", \"ticks\": 25,"));
    free(stats);
}
END_TEST

START_TEST(a_replay_gives_the_pads_the_seed_and_the_length)
{
    replay("kmsvga replay 1\nseed 77\n2\n3 p2=up+b1\n");
    kvga_app *app = open_headless(NULL);
    ck_assert_uint_eq(kvga_app_seed(app), 77);
    for (int tick = 0; tick < 5; tick++) {
        ck_assert(kvga_app_frame(app));
        ck_assert_int_eq(kvga_app_pad(app, 1).held, tick < 2 ? 0 : 0x88);
        ck_assert_int_eq(kvga_app_pad(app, 1).pressed, tick == 2 ? 0x88 : 0);
        ck_assert_int_eq(kvga_app_pad(app, KVGA_PLAYERS).held, 0);
    }
    ck_assert(!kvga_app_frame(app));
    close_cleanly(app);

    setenv("KMSVGA_FRAMES", "9", 1);
    app = open_headless(NULL);
    ck_assert_int_eq(count_ticks(app), 9);
    close_cleanly(app);
}
END_TEST

START_TEST(what_is_recorded_plays_back_the_same)
{
    enum { TICKS = 6 };
    kvga_input live[TICKS];
    setenv("KMSVGA_SEED", "1234", 1);
    setenv("KMSVGA_RECORD", scratch_path("live.replay"), 1);
    kvga_app *app = open_headless(NULL);
    for (int tick = 0; tick < TICKS; tick++) {
        kv_hub_window_event(app->hub, EV_KEY, KVGA_KEYCODE_LEFT, tick == 2 || tick == 3);
        kv_hub_window_event(app->hub, EV_REL, REL_X, tick);
        ck_assert(kvga_app_frame(app));
        live[tick] = *kvga_app_input(app);
    }
    close_cleanly(app);
    ck_assert_int_eq(live[2].pads[0].pressed, KVGA_PAD_LEFT);

    unsetenv("KMSVGA_SEED");
    unsetenv("KMSVGA_RECORD");
    setenv("KMSVGA_REPLAY", scratch_path("live.replay"), 1);
    app = open_headless(NULL);
    ck_assert_uint_eq(kvga_app_seed(app), 1234);
    for (int tick = 0; tick < TICKS; tick++) {
        ck_assert(kvga_app_frame(app));
        const kvga_input *played = kvga_app_input(app);
        ck_assert_mem_eq(played->pads, live[tick].pads, sizeof played->pads);
        ck_assert_mem_eq(played->keys, live[tick].keys, sizeof played->keys);
        ck_assert_int_eq(played->mouse.dx, live[tick].mouse.dx);
    }
    ck_assert(!kvga_app_frame(app));
    close_cleanly(app);
}
END_TEST

START_TEST(escape_ends_the_loop_unless_the_game_uses_it)
{
    kvga_app *app = open_headless(&(kvga_app_desc){ .uses_escape = _i });
    kv_hub_window_event(app->hub, EV_KEY, KVGA_KEYCODE_ESC, 1);
    ck_assert_int_eq(kvga_app_frame(app), _i);
    close_cleanly(app);
}
END_TEST

START_TEST(a_signal_ends_the_loop_and_the_handler_goes_afterwards)
{
    signal(SIGTERM, SIG_DFL);
    signal(SIGHUP, SIG_IGN);
    kvga_app *app = open_headless(NULL);
    raise(SIGHUP);
    ck_assert(kvga_app_frame(app));
    raise(SIGTERM);
    ck_assert(!kvga_app_frame(app));
    close_cleanly(app);
    ck_assert(signal(SIGTERM, SIG_DFL) == SIG_DFL);
    ck_assert(signal(SIGHUP, SIG_DFL) == SIG_IGN);
}
END_TEST

static void signal_twice(int number)
{
    signal(number, SIG_DFL);
    kvga_app *app = open_headless(NULL);
    raise(number);
    raise(number);
    ck_assert(!kvga_app_frame(app));
    close_cleanly(app);
}

START_TEST(a_signal_that_is_passed_on_twice_lets_the_game_save)
{
    signal_twice(_i ? SIGTERM : SIGHUP);
}
END_TEST

START_TEST(a_second_interrupt_kills)
{
    signal_twice(SIGINT);
}
END_TEST

START_TEST(errors_come_back_from_open_and_close)
{
    kvga_error error;
    ck_assert_ptr_null(kvga_app_open(&(kvga_app_desc){ .tick_rate_mhz = 60 }, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "60 ticks a second is 60000");

    kvga_app *app = open_headless(NULL);
    ck_assert(!kvga_app_present(app, &(kvga_frame){ .w = 8, .h = 8 }));
    ck_assert(!kvga_app_close(app, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "no pixels");

    setenv("KMSVGA_STATS", "/dev/full", 1);
    ck_assert(!kvga_app_close(open_headless(NULL), &error));
    assert_error(&error, KVGA_ERROR_IO, "/dev/full");
}
END_TEST

START_TEST(the_pointer_keeps_to_its_range_and_off_the_page)
{
    kvga_app *app = open_headless(NULL);
    kvga_surface dot = { (uint8_t[]){ 0, 9 }, 2, 1 };
    kvga_app_set_pointer(app, &(kvga_pointer){ true, dot, { 1, 0 }, { 10, 10, 20, 20 } });
    kv_hub_window_event(app->hub, EV_ABS, ABS_X, 300);
    kv_hub_window_event(app->hub, EV_ABS, ABS_Y, 0);
    ck_assert(kvga_app_frame(app));

    const uint8_t *shown = kv_app_compose(app).pixels;
    kvga_surface page = kvga_vga_page(kvga_app_vga(app), 0);
    ck_assert_int_eq(shown[10 * 320 + 29], 9);
    ck_assert_int_eq(kvga_get_pixel(&page, 29, 10), 0);
    kvga_app_set_pointer(app, &(kvga_pointer){ .visible = false });
    shown = kv_app_compose(app).pixels;
    ck_assert_int_eq(shown[10 * 320 + 29], 0);
    close_cleanly(app);
}
END_TEST

START_TEST(the_page_lies_under_the_engine_or_over_it_or_is_hidden)
{
    enum { BACKDROP = 3, INK = 9, W = 320, H = 180 };
    static const kvga_rect boxes[] = { { 0, 0, W, 8 }, { 17, 9, 1, 1 }, { 40, H - 30, 200, 30 } };
    kvga_fixed wide = KVGA_FIXED_ONE * 16 / 9;
    kvga_app *app = open_headless(&(kvga_app_desc){ .mode = { W, H, .aspect = wide } });
    kvga_engine *engine = kvga_engine_create(NULL);
    kvga_engine_scene(engine)->backdrop = BACKDROP;
    kvga_engine_scene(engine)->viewport = (kvga_rect){ 0, 0, W / 2, H };
    kvga_app_attach_engine(app, engine, _i);
    kvga_surface page = kvga_vga_page(kvga_app_vga(app), 0);
    for (size_t i = 0; i < KV_COUNT(boxes); i++)
        kvga_fill_rect(&page, boxes[i], INK);

    kvga_frame frame = kv_app_compose(app);
    ck_assert(frame.w == W && frame.h == H && frame.stride == W && frame.aspect == wide);
    for (int i = 0; i < W * H; i++) {
        int of_engine = i % W < W / 2 ? BACKDROP : 0, of_page = page.pixels[i];
        const int expected[] = {
            [KVGA_ENGINE_INSTEAD] = of_engine,
            [KVGA_ENGINE_OVER] = of_engine ? of_engine : of_page,
            [KVGA_ENGINE_UNDER] = of_page ? of_page : of_engine,
        };
        if (((const uint8_t *)frame.pixels)[i] != expected[_i])
            ck_abort_msg("pixel (%d, %d) is wrong", i % W, i / W);
    }
    close_cleanly(app);
    kvga_engine_destroy(engine);
}
END_TEST

/* In mode 13h, this gives a frame with a row for each scan line. */
static void change_color_after_one_line(kvga_vga *vga, uint8_t red)
{
    while (kvga_inb(vga, KVGA_PORT_STATUS) & KVGA_STATUS_BLANK)
        continue;
    kvga_inb(vga, KVGA_PORT_STATUS);
    kvga_outb(vga, KVGA_PORT_DAC_WRITE, 0);
    kvga_outsb(vga, KVGA_PORT_DAC_DATA, (uint8_t[]){ red, 0, 0 }, 3);
}

START_TEST(the_mouse_and_its_pointer_keep_to_the_modes_rows)
{
    kvga_app *app = open_headless(NULL);
    change_color_after_one_line(kvga_app_vga(app), 1);
    ck_assert_int_eq(kv_app_compose(app).h, 400);

    change_color_after_one_line(kvga_app_vga(app), 2);
    ck_assert(kvga_app_frame(app));
    kvga_app_move_pointer(app, 0, 399);
    change_color_after_one_line(kvga_app_vga(app), 3);
    ck_assert(kvga_app_frame(app));
    ck_assert_int_eq(kvga_app_input(app)->mouse.y, 199);

    kvga_app_set_pointer(app, &(kvga_pointer){ .visible = true });
    change_color_after_one_line(kvga_app_vga(app), 4);
    ck_assert_int_eq(kv_app_compose(app).h, 200);
    close_cleanly(app);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_mouse_and_its_pointer_keep_to_the_modes_rows);
    tcase_add_loop_test(tests, the_page_lies_under_the_engine_or_over_it_or_is_hidden, 0, 3);
    tcase_add_test(tests, the_loop_runs_the_ticks_asked_for_and_reports_them);
    tcase_add_test(tests, a_replay_gives_the_pads_the_seed_and_the_length);
    tcase_add_test(tests, what_is_recorded_plays_back_the_same);
    tcase_add_loop_test(tests, escape_ends_the_loop_unless_the_game_uses_it, 0, 2);
    tcase_add_test(tests, a_signal_ends_the_loop_and_the_handler_goes_afterwards);
    tcase_add_loop_test(tests, a_signal_that_is_passed_on_twice_lets_the_game_save, 0, 2);
    tcase_add_test_raise_signal(tests, a_second_interrupt_kills, SIGINT);
    tcase_add_test(tests, errors_come_back_from_open_and_close);
    tcase_add_test(tests, the_pointer_keeps_to_its_range_and_off_the_page);
}
