/* The PC, driven as ported DOS sources drive it. */
#include <kmsvga/kmsvga.h>

#include "app/internal.h"
#include "build_config.h"
#include "tests/app/helpers.h"
#include "tests/audio/listen.h"

static kvga_app *app;
static kvga_pc *pc;
static int calls;

static void start(const char *replay)
{
    if (replay)
        setenv("KMSVGA_REPLAY", scratch_text("input.replay", replay), 1);
    app = open_headless(&(kvga_app_desc){ .uses_escape = true });
    pc = kvga_app_pc(app, NULL);
    ck_assert_ptr_eq(kvga_app_pc(app, NULL), pc);
}

static void out(uint16_t port, uint8_t value)
{
    kvga_outb(kvga_app_vga(app), port, value);
}

static uint8_t in(uint16_t port)
{
    return kvga_inb(kvga_app_vga(app), port);
}

static void count(void *user)
{
    ++*(int *)user;
}

START_TEST(the_clock_is_made_of_ticks)
{
    setenv("KMSVGA_FRAMES", "200", 1);
    start(NULL);
    while (kvga_app_ticks(app) < 61)
        kvga_app_frame(app);
    ck_assert_int_eq(kvga_pc_ms(pc), 1000);
    ck_assert(kvga_pc_sleep(pc, 16) && kvga_pc_sleep(pc, -5));
    ck_assert_int_eq(kvga_pc_ms(pc), 1016);
    ck_assert_uint_eq(kvga_app_ticks(app), 61);
    ck_assert(kvga_pc_sleep(pc, 484));
    ck_assert_uint_eq(kvga_app_ticks(app), 91);

    ck_assert(!kvga_pc_sleep(pc, 5000));
    ck_assert_int_eq(kvga_pc_ms(pc), 6500);
    ck_assert_uint_eq(kvga_app_ticks(app), 200);
    close_cleanly(app);
}
END_TEST

static void check_time_and_misbehave(void *user)
{
    (void)user;
    ck_assert_int_eq(kvga_pc_ms(pc), ++calls * 4);
    uint64_t ticks = kvga_app_ticks(app);
    kvga_pc_sleep(pc, 100);
    kvga_app_frame(app);
    ck_assert_uint_eq(kvga_app_ticks(app), ticks);
}

/* By frames, by polling for retrace, by sleeping and by idling. */
START_TEST(the_timer_keeps_its_rate_however_the_program_waits)
{
    start(NULL);
    kvga_pc_on_timer(pc, 250000, check_time_and_misbehave, NULL);
    while (kvga_pc_ms(pc) < 100) {
        if (_i == 0)
            kvga_app_frame(app);
        else if (_i == 1)
            in(KVGA_PORT_STATUS);
        else if (_i == 2)
            kvga_pc_sleep(pc, 25);
        else
            kvga_pc_idle(pc);
    }
    ck_assert_int_eq(calls, 25);
    ck_assert_uint_eq(kvga_app_ticks(app), 7);
    close_cleanly(app);
}
END_TEST

static int read_count(void)
{
    out(0x43, 0x00);
    int low = in(0x40);
    return low | in(0x40) << 8;
}

START_TEST(port_40h_sets_the_rate_and_tells_the_time)
{
    start(NULL);
    kvga_pc_on_timer(pc, 0, count, &calls);
    kvga_pc_sleep(pc, 1000);
    ck_assert_int_eq(calls, 18);

    out(0x43, 0x34);
    out(0x40, 8523 % 256);
    out(0x40, 8523 / 256);
    kvga_pc_sleep(pc, 1001);
    ck_assert_int_eq(calls, 18 + 140);
    int before = read_count();
    kvga_pc_sleep(pc, 5);
    ck_assert_int_le(abs(before - read_count() - 5 * KVGA_PC_TIMER_HZ / 1000), 3);

    for (int edges = 0, last = in(0x61); edges < 680; last ^= 0x10, edges++) /* The BIOS's delay. */
        while (in(0x61) / 0x10 % 2 == last / 0x10 % 2)
            continue;
    ck_assert_int_eq(kvga_pc_ms(pc), 2001 + 5 + 10);
    close_cleanly(app);
}
END_TEST

START_TEST(a_sleep_shows_the_screen_that_is_set)
{
    setenv("KMSVGA_SCREENSHOT", scratch_path("shot.png"), 1);
    setenv("KMSVGA_FRAMES", "3", 1);
    start(NULL);
    static uint8_t pixels[2][5];
    kvga_frame screen = { .pixels = pixels,
                          .w = 5,
                          .h = 2,
                          .stride = 5,
                          .palette = kvga_vga_palette(kvga_app_vga(app)) };
    kvga_pc_set_screen(pc, &screen);
    while (kvga_pc_idle(pc))
        pixels[1][4] = (uint8_t)kvga_app_ticks(app);
    close_cleanly(app);
    kvga_asset *shot = kvga_asset_load(scratch_path("shot.png"), NULL, NULL);
    ck_assert_int_eq(shot->pictures[0].w, 5);
    ck_assert_int_eq(kvga_get_pixel(&shot->pictures[0], 4, 1), 3);
    kvga_asset_destroy(shot);
}
END_TEST

static const char typing[] = "kmsvga replay 2\n1\n"
                             "1 keys=a down=a:U+0061\n"
                             "1 keys=a+up repeat=a:U+0061 down=up\n"
                             "1 keys=esc up=a up=up down=esc\n"
                             "1 up=esc down=pause up=pause down=f12 down=volumeup\n2\n";
static const uint8_t typed[] = { 0x1e, 0x1e, 0xe0, 0x48, 0x9e, 0xe0, 0xc8, 0x01,
                                 0x81, 0xe1, 0x1d, 0x45, 0xe1, 0x9d, 0xc5, 0x58 };
static uint8_t heard[2 * sizeof typed];

static void hear_by_port(void *user)
{
    (void)user;
    heard[calls++] = in(0x60);
    uint8_t control = in(0x61);
    out(0x61, control | 0x80);
    out(0x61, control);
    out(0x20, 0x20);
    ck_assert_uint_eq(in(0x60), heard[calls - 1]);
}

static void hear_by_call(void *user)
{
    (void)user;
    heard[calls++] = (uint8_t)kvga_pc_read_key(pc);
}

START_TEST(keys_come_as_scan_codes_by_every_way)
{
    start(typing);
    if (_i < 2)
        kvga_pc_on_key(pc, _i ? hear_by_port : hear_by_call, NULL);
    while (kvga_app_frame(app))
        while (_i == 2 && in(0x64) & 1)
            heard[calls++] = in(0x60);
    for (int byte = kvga_pc_read_key(pc); byte >= 0; byte = kvga_pc_read_key(pc))
        heard[calls++] = (uint8_t)byte;
    ck_assert_int_eq(calls, sizeof typed);
    ck_assert_mem_eq(heard, typed, sizeof typed);
    close_cleanly(app);
}
END_TEST

START_TEST(a_loop_on_port_60h_alone_takes_input_and_sees_no_backlog)
{
    start(typing);
    while (in(0x60) != 0x48)
        continue;
    ck_assert_uint_eq(kvga_app_ticks(app), 3);
    kvga_pc_sleep(pc, 55);
    ck_assert_uint_eq(in(0x60), 0x58);
    ck_assert_uint_eq(in(0x60), 0x58);
    close_cleanly(app);
}
END_TEST

static void start_recording(void)
{
    setenv("KMSVGA_WAV", scratch_path("sound.wav"), 1);
    start(NULL);
}

static void finish_recording(void)
{
    enum { HEADER = 44 };
    close_cleanly(app);
    size_t size;
    uint8_t *wav = kv_file_read(scratch_path("sound.wav"), sizeof recording, &size, NULL);
    memcpy(recording, wav + HEADER, size - HEADER);
    free(wav);
}

static double hz_between(int from_ms, int to_ms)
{
    return frequency(recording + from_ms * MS, (to_ms - from_ms) * MS);
}

static int first_sound(void)
{
    int first = 0;
    while (first < SECOND && abs(recording[first][LEFT]) < 30)
        first++;
    return first;
}

START_TEST(the_speaker_sounds_by_call_and_by_port)
{
    start_recording();
    kvga_pc_sleep(pc, 55);
    kvga_pc_set_speaker(pc, 440);
    kvga_pc_sleep(pc, 105);
    out(0x43, 0xb6);
    out(0x42, 1193 % 256);
    out(0x42, 1193 / 256);
    kvga_pc_sleep(pc, 50);
    out(0x61, in(0x61) & ~3);
    kvga_pc_sleep(pc, 40);
    kvga_mixer_stop(kvga_app_mixer(app), KVGA_VOICE_SPEAKER);
    out(0x61, in(0x61) | 3);
    kvga_pc_sleep(pc, 50);
    kvga_pc_set_speaker(pc, 0);
    kvga_pc_sleep(pc, 50);
    finish_recording();
    ck_assert_int_le(abs(first_sound() - 55 * MS), 3);
    ck_assert_double_eq_tol(hz_between(60, 160), 440, 0.5);
    ck_assert_double_eq_tol(hz_between(161, 210), 1000, 1);
    ck_assert_int_eq(peak(recording + 216 * MS, 30 * MS, LEFT), 0);
    ck_assert_double_eq_tol(hz_between(255, 300), 1000, 1);
    ck_assert_int_eq(peak(recording + 306 * MS, 20 * MS, LEFT), 0);
}
END_TEST

static void write_adlib(uint8_t reg, uint8_t value)
{
    out(0x388, reg);
    for (int i = 0; i < 6; i++)
        in(0x388);
    out(0x389, value);
    for (int i = 0; i < 35; i++)
        in(0x388);
}

/* As AdLib's guide has it, for the first timer. */
static bool finds_adlib(int timer, int reads)
{
    write_adlib(4, 0x60);
    write_adlib(4, 0x80);
    uint8_t before = in(0x388);
    write_adlib(2 + timer, 0xff);
    write_adlib(4, timer ? 0x42 : 0x21);
    for (int i = 0; i < reads; i++)
        in(0x388);
    uint8_t after = in(0x388);
    return (before & 0xe0) == 0 && (after & 0xe0) == (timer ? 0xa0 : 0xc0);
}

START_TEST(an_adlib_is_found_only_once_it_is_fitted)
{
    start(NULL);
    ck_assert(!finds_adlib(0, 100));
    kvga_error error;
    if (kvga_pc_add_opl(pc, &error)) {
        ck_assert(finds_adlib(0, 100) && !finds_adlib(0, 10));
        ck_assert(finds_adlib(1, 300) && !finds_adlib(1, 200));
    } else {
        ck_assert(!KV_HAVE_ADPLUG);
        assert_error(&error, KVGA_ERROR_UNSUPPORTED, "-Dadplug");
    }
    close_cleanly(app);
}
END_TEST

/* A, C sharp and E in block 4, from the 7th of 140 calls a second, for 14 calls each. */
static const int numbers[] = { 580, 731, 869 };

static void play_note(void *user)
{
    (void)user;
    if (++calls % 14 != 7 || calls / 14 >= (int)KV_COUNT(numbers))
        return;
    write_adlib(0xb0, 0);
    write_adlib(0xa0, numbers[calls / 14] % 256);
    write_adlib(0xb0, 0x30 | numbers[calls / 14] / 256);
}

START_TEST(a_timer_plays_a_tune_on_the_adlib_at_its_own_times)
{
    start_recording();
    kvga_pc_sleep(pc, 20);
    ck_assert(kvga_pc_add_opl(pc, NULL));
    kvga_pc_on_timer(pc, 140000, play_note, NULL);
    kvga_pc_write_opl(pc, 0x23, 0x21);
    kvga_pc_write_opl(pc, 0x63, 0xf0);
    kvga_pc_write_opl(pc, 0xffff, 0xff);
    while (kvga_pc_ms(pc) < 300) /* The handler breaks into these. */
        write_adlib(0x43, 0);
    out(0x38a, 0x05);
    out(0x38b, 0x01);
    write_adlib(0xc0, 0x10);
    kvga_pc_sleep(pc, 100);
    finish_recording();
    ck_assert_int_le(abs(first_sound() - 70 * MS), MS / 2);
    ck_assert_double_eq_tol(hz_between(100, 169), 440, 1);
    ck_assert_double_eq_tol(hz_between(172, 269), 554.4, 1);
    ck_assert_double_eq_tol(hz_between(272, 380), 659.3, 1);
    ck_assert_int_gt(peak(recording + 280 * MS, 10 * MS, RIGHT), 4000);
    ck_assert_int_lt(peak(recording + 370 * MS, 10 * MS, RIGHT), 30);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_clock_is_made_of_ticks);
    tcase_add_loop_test(tests, the_timer_keeps_its_rate_however_the_program_waits, 0, 4);
    tcase_add_test(tests, port_40h_sets_the_rate_and_tells_the_time);
    if (KV_HAVE_PNG)
        tcase_add_test(tests, a_sleep_shows_the_screen_that_is_set);
    tcase_add_loop_test(tests, keys_come_as_scan_codes_by_every_way, 0, 4);
    tcase_add_test(tests, a_loop_on_port_60h_alone_takes_input_and_sees_no_backlog);
    tcase_add_test(tests, the_speaker_sounds_by_call_and_by_port);
    tcase_add_test(tests, an_adlib_is_found_only_once_it_is_fitted);
    if (KV_HAVE_ADPLUG)
        tcase_add_test(tests, a_timer_plays_a_tune_on_the_adlib_at_its_own_times);
}
