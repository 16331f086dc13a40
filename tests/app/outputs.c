/* The files that a run is asked to write, and the ones that it must spare. */
#include <kmsvga/audio.h>

#include <stdio.h>
#include <unistd.h>

#include "tests/app/helpers.h"

static const char *const variables[] = { "KMSVGA_RECORD", "KMSVGA_SCREENSHOT", "KMSVGA_GIF",
                                         "KMSVGA_STATS", "KMSVGA_WAV" };

static void assert_open_fails(kvga_error_code code, const char *text)
{
    kvga_error error;
    setenv("KMSVGA_BACKEND", "headless", 1);
    ck_assert_ptr_null(kvga_app_open(NULL, &error));
    assert_error(&error, code, text);
}

static int count_ticks(const kvga_app_desc *desc)
{
    kvga_app *app = open_headless(desc);
    int ticks = 0;
    while (kvga_app_frame(app))
        ticks++;
    close_cleanly(app);
    return ticks;
}

START_TEST(a_replay_is_not_written_over)
{
    const char *text = "kmsvga replay 1\n200 p1=up\n", *replay = scratch_text("long", text);
    const char *alias = scratch_path(variables[_i]);
    ck_assert_int_eq(_i % 2 ? symlink(replay, alias) : link(replay, alias), 0);
    setenv("KMSVGA_REPLAY", replay, 1);
    setenv(variables[_i], alias, 1);
    assert_open_fails(KVGA_ERROR_ARGUMENT, "which is also read");
    assert_file_holds(replay, text);
}
END_TEST

START_TEST(a_file_that_is_read_late_is_not_written_over)
{
    const char *art = scratch_text("art", "precious");
    setenv("KMSVGA_BACKEND", "headless", 1);
    setenv(variables[_i], art, 1);
    kvga_app *app = kvga_app_open(NULL, NULL);
    if (app) {
        ck_assert_ptr_nonnull(kvga_app_mixer(app));
        ck_assert(kvga_app_frame(app) && kvga_app_frame(app));
        assert_file_holds(art, "precious");
        ck_assert(!kvga_app_close(app, NULL));
    }
    assert_file_holds(art, "precious");
}
END_TEST

START_TEST(an_older_wav_is_replaced)
{
    const char *path = scratch_text("older.wav", "old");
    setenv("KMSVGA_WAV", path, 1);
    kvga_app *app = open_headless(NULL);
    ck_assert_ptr_nonnull(kvga_app_mixer(app));
    close_cleanly(app);
    char *wav = kv_file_text("%s", path);
    ck_assert_mem_eq(wav, "RIFF", 4);
    free(wav);
}
END_TEST

START_TEST(a_missing_folder_is_reported_at_the_start)
{
    setenv(variables[_i], scratch_path("no/such/folder"), 1);
    assert_open_fails(KVGA_ERROR_NOT_FOUND, "no/such/folder");
}
END_TEST

static void count_warning(void *count, kvga_log_level level, const char *message)
{
    *(int *)count += level == KVGA_LOG_WARNING && strstr(message, "last line is unfinished");
}

START_TEST(half_a_last_line_costs_only_itself)
{
    int warnings = 0;
    setenv("KMSVGA_REPLAY", scratch_text("cut", "kmsvga replay 1\n5 p1=up\n"), 1);
    int whole = count_ticks(NULL);
    scratch_text("cut", "kmsvga replay 1\n5 p1=up\n3 p1=ri");
    ck_assert_int_eq(count_ticks(&(kvga_app_desc){ .logger = { count_warning, &warnings } }),
                     whole);
    ck_assert_int_eq(warnings, 1);
    scratch_text("cut", "kmsvga replay 1\n5 p1=up\n3 p1=ri\n");
    assert_open_fails(KVGA_ERROR_FORMAT, "line 3");
}
END_TEST

START_TEST(a_launched_game_leaves_the_launchers_recording_alone)
{
    char ini[1024];
    const char *recording = scratch_path("menu.replay");
    snprintf(ini, sizeof ini, "[run]\nrecord = %s\nseed = 9\n", recording);
    setenv("KMSVGA_CONFIG", scratch_text("shared.ini", ini), 1);
    kvga_app *launcher = open_headless(NULL);
    assert_open_fails(KVGA_ERROR_BUSY, "menu.replay");

    setenv("KMSVGA_SHARED_VT", "yes", 1);
    kvga_app *game = open_headless(NULL);
    ck_assert_uint_eq(kvga_app_seed(game), 9);
    ck_assert(kvga_app_frame(game));
    close_cleanly(game);
    assert_file_holds(recording, "");
    close_cleanly(launcher);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_replay_is_not_written_over, 0, KV_COUNT(variables));
    tcase_add_loop_test(tests, a_file_that_is_read_late_is_not_written_over, 0,
                        KV_COUNT(variables));
    tcase_add_loop_test(tests, a_missing_folder_is_reported_at_the_start, 0, KV_COUNT(variables));
    tcase_add_test(tests, an_older_wav_is_replaced);
    tcase_add_test(tests, half_a_last_line_costs_only_itself);
    tcase_add_test(tests, a_launched_game_leaves_the_launchers_recording_alone);
}
