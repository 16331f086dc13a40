#include "app/config/config.h"

#include <stdio.h>
#include <string.h>

#include "tests/app/helpers.h"

#define USER_FILE "config/kmsvga/kmsvga.ini"

static kv_config config;
static kvga_error warning;

static void keep_warning(void *user, kvga_log_level level, const char *message)
{
    (void)user, (void)level;
    kv_error_set(&warning, KVGA_ERROR_IO, "%s", message);
}

static const kvga_logger logger = { keep_warning };
static const kv_config_desc desc = { &logger };

static void load(void)
{
    kvga_error error = { 0 };
    kv_config_finish(&config);
    bool ok = kv_config_load(&config, &desc, &error);
    ck_assert_msg(ok, "%s", error.message);
}

static void start_empty(void)
{
    scratch_text("system.ini", "");
    scratch_text(USER_FILE, "");
}

START_TEST(the_user_overrides_the_system_and_a_variable_both)
{
    scratch_text("system.ini", "[run]\nframes = 1\nseed = 2\nstats = a\n");
    scratch_text(USER_FILE, "[run]\nframes = 3\nseed = 4\n");
    setenv("KMSVGA_FRAMES", "5", 1);
    setenv("KMSVGA_SEED", "", 1);
    load();
    ck_assert_str_eq(config.run.stats, "a");
    ck_assert_int_eq(config.run.seed, 4);
    ck_assert_int_eq(config.run.frames, 5);
}
END_TEST

START_TEST(the_pad_database_is_the_first_that_is_found)
{
    scratch_text("config/kmsvga/gamecontrollerdb.txt", "");
    setenv("SDL_GAMECONTROLLERCONFIG_FILE", scratch_path("sdl.txt"), 1);
    load();
    ck_assert_str_eq(basename(config.input.controller_db), "gamecontrollerdb.txt");
    scratch_text("sdl.txt", "");
    load();
    ck_assert_str_eq(basename(config.input.controller_db), "sdl.txt");
    setenv("KMSVGA_CONTROLLER_DB", scratch_text("own.txt", ""), 1);
    load();
    ck_assert_str_eq(basename(config.input.controller_db), "own.txt");
}
END_TEST

static const char *const spellings[] = {
    "[display]\nbackend = fbdev\nmode = 640x480\n",
    "\xef\xbb\xbf[display]\r\nbackend = fbdev\r\nmode = 640x480",
    "[display]\nbackend = \"fbdev\"\nmode = 640x480  # small\n",
    "[display]\nbackend\u00a0=\u00a0fbdev\n\u00a0mode = 640x480\u00a0\n",
    "[display]\rbackend = fbdev\rmode = 640x480\r",
    "\n# Mine\n  [ Display ]  ; the TV\n\n\tBACKEND=FBDEV  \n    Mode : 640X480 ; small\n",
};

START_TEST(files_read_as_people_type_them)
{
    scratch_text(USER_FILE, spellings[_i]);
    load();
    ck_assert_int_eq(config.display.backend, KV_BACKEND_FBDEV);
    ck_assert_int_eq(config.display.mode.h, 480);
}
END_TEST

static const struct {
    const char *text, *message;
    kvga_error_code code;
} mistakes[] = {
    { "\n[run]\ncpu = mmx\n", "kmsvga.ini:3: cpu: \"mmx\" is not one of: portable, neon",
      KVGA_ERROR_ARGUMENT },
    { "[run]\nframes = 1e3\n", "is not a whole number", KVGA_ERROR_ARGUMENT },
    { "[run]\nverbose\n", "kmsvga.ini:2: expected", KVGA_ERROR_FORMAT },
};

START_TEST(a_mistake_names_the_file_the_line_and_the_choices)
{
    scratch_text(USER_FILE, mistakes[_i].text);
    kvga_error error;
    ck_assert(!kv_config_load(&config, &desc, &error));
    assert_error(&error, mistakes[_i].code, mistakes[_i].message);
}
END_TEST

START_TEST(a_mistake_that_is_skipped_costs_only_its_line)
{
    scratch_text(USER_FILE, "[sound]\nvolume = 50%\nsound_latency = 20\nwhat\n"
                            "[run]\nseed = 1\n[display\nseed = 2\n[display]\nscanlines = yes\n");
    setenv("KMSVGA_FRAMES", "-3", 1);
    setenv("KMSVGA_STATS", "a", 1);
    setenv("KMSVGA_SKIP_MISTAKES", "yes", 1);
    load();
    assert_error(&config.mistake, KVGA_ERROR_ARGUMENT, "kmsvga.ini:2: volume: \"50%\"");
    assert_error(&config.mistake, KVGA_ERROR_ARGUMENT, "the first of 3 mistakes");
    ck_assert_int_eq(config.sound.volume, 100);
    ck_assert_int_eq(config.sound.latency_ms, 20);
    ck_assert_int_eq(config.run.seed, 1);
    ck_assert(config.display.layout.scanlines);
    ck_assert_int_eq(config.run.frames, -1);
    ck_assert_str_eq(config.run.stats, "a");
}
END_TEST

START_TEST(a_card_overrides_the_system_and_the_user_both)
{
    char list[PATH_MAX + 64];
    snprintf(list, sizeof list, "games\t/media/a\tA stick\nsettings\t%s\tThe card\n",
             scratch_text("card.ini", "[run]\nframes = 3\nseed = 4\n"));
    setenv("KMSVGA_STORAGE", scratch_text("storage", list), 1);
    scratch_text("system.ini", "[run]\nframes = 1\nseed = 2\nstats = a\n");
    scratch_text(USER_FILE, "[run]\nframes = 5\n");
    load();
    ck_assert_str_eq(config.run.stats, "a");
    ck_assert_int_eq(config.run.seed, 4);
    ck_assert_int_eq(config.run.frames, 5);
}
END_TEST

static const char *const novelties[][2] = {
    { "[display]\nscanline = yes",
      "ini:2: scanline: no such setting here; the nearest is scanlines" },
    { "[run]\nvolume = 5", "the nearest is volume, under [sound]" },
    { "volume = 5", "the nearest is volume, under [sound]" },
    { "[Sounds]\nvolume = 5", "ini:1: [Sounds]: no such section; the nearest is [sound]" },
    { "[pad x]\np1.b9 = a", "ini:2: p1.b9: no such setting here; the nearest is b1" },
};

START_TEST(what_a_later_release_may_add_is_only_a_warning)
{
    char text[256];
    snprintf(text, sizeof text, "%s\n[run]\nseed = 7", novelties[_i][0]);
    scratch_text(USER_FILE, text);
    load();
    assert_error(&warning, KVGA_ERROR_IO, novelties[_i][1]);
    ck_assert_int_eq(config.run.seed, 7);
    ck_assert_int_eq(config.sound.volume, 100);
}
END_TEST

START_TEST(the_launchers_section_is_none_of_a_games_business)
{
    scratch_text(USER_FILE, "[launcher]\nidle_seconds = soon\ncoins = 3\n");
    warning.code = KVGA_OK;
    load();
    ck_assert_int_eq(warning.code, KVGA_OK);
}
END_TEST

START_TEST(a_file_that_is_named_must_exist)
{
    setenv("KMSVGA_CONFIG", scratch_path("absent.ini"), 1);
    kvga_error error;
    ck_assert(!kv_config_load(&config, &desc, &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "absent.ini");
}
END_TEST

START_TEST(a_bad_variable_is_named)
{
    setenv("KMSVGA_FRAMES", "-3", 1);
    kvga_error error;
    ck_assert(!kv_config_load(&config, &desc, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "KMSVGA_FRAMES: \"-3\"");
}
END_TEST

START_TEST(storing_changes_only_what_it_must)
{
    const char *path =
        scratch_text(USER_FILE, "; Mine\r\n[Run]\r\n Seed=1\r\n; Why\r\nframes=2\r\n[input]");
    kv_ini_entry seed = { "seed", "9" }, mode = { "mode", "640x480" };
    ck_assert(kv_config_store(&(kv_ini_section){ "run", &seed, 1 }, NULL));
    assert_file_holds(path, "; Mine\r\n[Run]\r\n Seed=9\r\n; Why\r\nframes=2\r\n[input]\r\n");
    ck_assert(kv_config_store(&(kv_ini_section){ "run", &seed, 1, .replaces = true }, NULL));
    ck_assert(kv_config_store(&(kv_ini_section){ "display", &mode, 1 }, NULL));
    assert_file_holds(
        path,
        "; Mine\r\n[Run]\r\n Seed=9\r\n; Why\r\n[input]\r\n\r\n[display]\r\nmode = 640x480\r\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, start_empty, NULL);
    tcase_add_test(tests, the_user_overrides_the_system_and_a_variable_both);
    tcase_add_test(tests, the_pad_database_is_the_first_that_is_found);
    tcase_add_loop_test(tests, files_read_as_people_type_them, 0, KV_COUNT(spellings));
    tcase_add_loop_test(tests, a_mistake_names_the_file_the_line_and_the_choices, 0,
                        KV_COUNT(mistakes));
    tcase_add_test(tests, a_mistake_that_is_skipped_costs_only_its_line);
    tcase_add_test(tests, a_card_overrides_the_system_and_the_user_both);
    tcase_add_loop_test(tests, what_a_later_release_may_add_is_only_a_warning, 0,
                        KV_COUNT(novelties));
    tcase_add_test(tests, the_launchers_section_is_none_of_a_games_business);
    tcase_add_test(tests, a_file_that_is_named_must_exist);
    tcase_add_test(tests, a_bad_variable_is_named);
    tcase_add_test(tests, storing_changes_only_what_it_must);
}
