#include <kmsvga/save.h>

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/internal.h"
#include "tests/app/helpers.h"
#include "tests/support/random.h"

static const kvga_app_desc desc = { .name = "game" };

/* Layout 1, as it was released: the game's version 7, and "hello". */
static const uint8_t layout_1[] = {
    0x4b, 0x56, 0x47, 0x41, 0x53, 0x41, 0x56, 0x45, 0x01, 0x00, 0x00,
    0x00, 0x07, 0x00, 0x00, 0x00, 0x05, 0x00, 0x00, 0x00, 0x68, 0x65,
    0x6c, 0x6c, 0x6f, 0xf6, 0x77, 0x83, 0xe4, 0xf9, 0xbb, 0x1b, 0xff,
};

static void store(kvga_app *app, const char *slot, const char *text)
{
    kvga_error error = { 0 };
    bool ok = kvga_app_save(app, slot, &(kvga_save){ 7, text, strlen(text) }, &error);
    ck_assert_msg(ok, "%s", error.message);
}

static void assert_slot_holds(kvga_app *app, const char *slot, const char *text)
{
    kvga_error error = { 0 };
    kvga_save *save = kvga_app_load(app, slot, &error);
    ck_assert_msg(save, "%s", error.message);
    ck_assert_uint_eq(save->version, 7);
    ck_assert_uint_eq(save->size, strlen(text));
    ck_assert_mem_eq(save->data, text, save->size);
    kvga_save_destroy(save);
}

START_TEST(a_released_save_still_opens)
{
    scratch_file("state/kmsvga/game/old.save", layout_1, sizeof layout_1);
    kvga_app *app = open_headless(&desc);
    assert_slot_holds(app, "old", "hello");
    close_cleanly(app);
}
END_TEST

START_TEST(any_name_stays_one_file_in_the_folder)
{
    kvga_app *app = open_headless(&desc);
    store(app, "../a/b: 100%", "");
    assert_slot_holds(app, "../a/b: 100%", "");
    ck_assert_int_eq(access(scratch_path("state/kmsvga/game/%2E.%2Fa%2Fb%3A%20100%25.save"), F_OK),
                     0);
    kvga_error error;
    ck_assert_ptr_null(kvga_app_load(app, "never", &error));
    assert_error(&error, KVGA_ERROR_NOT_FOUND, "never.save");
    close_cleanly(app);
}
END_TEST

START_TEST(damage_to_any_byte_is_noticed_and_the_file_is_kept)
{
    kvga_app *app = open_headless(&desc);
    for (size_t i = 0; i < sizeof layout_1; i++) {
        uint8_t damaged[sizeof layout_1];
        memcpy(damaged, layout_1, sizeof damaged);
        damaged[i] ^= 4;
        scratch_file("state/kmsvga/game/hurt.save", damaged, sizeof damaged);
        kvga_error error;
        ck_assert_ptr_null(kvga_app_load(app, "hurt", &error));
        assert_error(&error, KVGA_ERROR_FORMAT, "hurt.save: ");
        ck_assert_int_eq(remove(scratch_path("state/kmsvga/game/hurt.save.damaged")), 0);
    }
    close_cleanly(app);
}
END_TEST

START_TEST(a_second_damaged_file_does_not_replace_the_first)
{
    kvga_app *app = open_headless(&desc);
    for (size_t size = 1; size <= 2; size++) {
        scratch_file("state/kmsvga/game/twice.save", layout_1, size);
        ck_assert_ptr_null(kvga_app_load(app, "twice", NULL));
    }
    ck_assert_int_eq(remove(scratch_path("state/kmsvga/game/twice.save.damaged")), 0);
    ck_assert_int_eq(remove(scratch_path("state/kmsvga/game/twice.save.2.damaged")), 0);
    close_cleanly(app);
}
END_TEST

START_TEST(what_another_run_saved_meanwhile_is_kept)
{
    const char *kept = scratch_path("state/kmsvga/game/shared.save.other");
    kvga_app *app = open_headless(&desc);
    store(app, "shared", "first");
    store(app, "shared", "second");
    ck_assert_int_ne(access(kept, F_OK), 0);

    scratch_file("state/kmsvga/game/shared.save", layout_1, sizeof layout_1);
    store(app, "shared", "third");
    store(app, "shared", "fourth");
    assert_slot_holds(app, "shared", "fourth");
    ck_assert_int_eq(rename(kept, scratch_path("state/kmsvga/game/kept.save")), 0);
    assert_slot_holds(app, "kept", "hello");
    close_cleanly(app);
}
END_TEST

enum { PAPER = 1, INK = 2, SCENE = 3 };

/* After this many ticks with the init's file as given. */
static bool warns(kvga_app *app, const char *storage, int ticks)
{
    static uint8_t pixels[200][320];
    memset(pixels, SCENE, sizeof pixels);
    const kvga_palette palette = { { 0x0000FF, [PAPER] = 0, [INK] = 0xFFFFFF, [SCENE] = 0xFF00 } };
    scratch_text("storage", storage);
    kvga_frame frame = { 0 };
    for (int i = 0; i < ticks; i++) {
        frame = (kvga_frame){ pixels, 320, 200, .palette = &palette };
        app->save_warning.mark(&app->save_warning, &frame);
    }
    ck_assert_ptr_null(memchr(pixels, INK, sizeof pixels));
    return memchr(frame.pixels, INK, sizeof pixels) && memchr(frame.pixels, PAPER, sizeof pixels);
}

START_TEST(the_player_sees_when_saves_would_not_last)
{
    const char *in_ram = "saves\t-\tRAM\n", *on_disk = "saves\t/home\tA stick\n";
    const char *pulled = "saves\t-\tRAM\nnotice\t/home\tPlug it in\n";
    setenv("KMSVGA_STORAGE", scratch_text("storage", in_ram), 1);
    kvga_app *app = open_headless(&desc);
    ck_assert_ptr_null(kvga_app_load(app, "never", NULL));
    ck_assert(!warns(app, in_ram, 60));
    store(app, "slot", "early");
    ck_assert(warns(app, in_ram, 1));
    ck_assert(!warns(app, on_disk, 60));
    ck_assert(warns(app, pulled, 60));
    ck_assert(!warns(app, pulled, 600));
    unsetenv("KMSVGA_STORAGE");
    close_cleanly(app);
}
END_TEST

START_TEST(a_replay_neither_sees_nor_changes_the_saves)
{
    kvga_app *app = open_headless(&desc);
    store(app, "slot", "the player's");
    close_cleanly(app);

    setenv("KMSVGA_REPLAY", scratch_text("idle.replay", "kmsvga replay 1\n5\n"), 1);
    app = open_headless(&desc);
    ck_assert_ptr_null(kvga_app_load(app, "slot", NULL));
    store(app, "slot", "first");
    store(app, "slot", "the replay's");
    assert_slot_holds(app, "slot", "the replay's");
    close_cleanly(app);

    unsetenv("KMSVGA_REPLAY");
    app = open_headless(&desc);
    assert_slot_holds(app, "slot", "the player's");
    close_cleanly(app);
}
END_TEST

/* Loads before the first tick and between ticks, and saves over what it loaded. */
static void play_with_saves(const char *long_text)
{
    kvga_app *app = open_headless(&desc);
    assert_slot_holds(app, "early #1", long_text);
    store(app, "early #1", "new");
    assert_slot_holds(app, "early #1", "new");
    ck_assert(kvga_app_frame(app) && kvga_app_frame(app));
    assert_slot_holds(app, "late", "as it was");
    ck_assert(kvga_app_frame(app));
    close_cleanly(app);
}

START_TEST(a_recording_carries_the_saves_that_were_loaded)
{
    char long_text[200] = "";
    memset(long_text, 'x', sizeof long_text - 1);
    kvga_app *app = open_headless(&desc);
    store(app, "early #1", long_text);
    store(app, "late", "as it was");
    close_cleanly(app);

    setenv("KMSVGA_RECORD", scratch_path("saves.replay"), 1);
    play_with_saves(long_text);
    setenv("KMSVGA_REPLAY", scratch_path("saves.replay"), 1);
    setenv("KMSVGA_RECORD", scratch_path("again.replay"), 1);
    play_with_saves(long_text);
    unsetenv("KMSVGA_RECORD");
    setenv("KMSVGA_REPLAY", scratch_path("again.replay"), 1);
    setenv("XDG_STATE_HOME", scratch_path("another-player"), 1);
    play_with_saves(long_text);
}
END_TEST

/* Saves for ever, each time a run of one byte whose length goes with its value. */
static _Noreturn void keep_saving(kvga_app *app, int started)
{
    static uint8_t bytes[256 * 64];
    for (uint8_t value = 1;; value = value % 255 + 1) {
        memset(bytes, value, sizeof bytes);
        if (value == 1 && write(started, "", 1) != 1)
            _exit(1);
        if (!kvga_app_save(app, "busy", &(kvga_save){ value, bytes, value * 64U }, NULL))
            _exit(1);
    }
}

START_TEST(a_thousand_kills_never_leave_an_unreadable_save)
{
    kvga_app *app = open_headless(&desc);
    ck_assert(kvga_app_save(app, "busy", &(kvga_save){ 0 }, NULL));
    uint64_t seed = 1;
    int cut_in_mid_write = 0;
    for (int kills = 0; kills < 1000; kills++) {
        int started[2], status;
        char byte;
        ck_assert_int_eq(pipe(started), 0);
        pid_t saver = fork();
        ck_assert_int_ge(saver, 0);
        if (saver == 0)
            keep_saving(app, started[1]);
        ck_assert_int_eq(read(started[0], &byte, 1), 1);
        usleep((useconds_t)random_between(&seed, 0, 1500));
        kill(saver, SIGKILL);
        ck_assert(waitpid(saver, &status, 0) == saver && WIFSIGNALED(status));
        close(started[0]);
        close(started[1]);

        cut_in_mid_write +=
            access(scratch_path("state/kmsvga/game/busy.save.kmsvga-draft"), F_OK) == 0;
        kvga_save *save = kvga_app_load(app, "busy", NULL);
        ck_assert(save && save->size == save->version * 64);
        kvga_save_destroy(save);
    }
    ck_assert_int_gt(cut_in_mid_write, 0);
    close_cleanly(app);
}
END_TEST

START_TEST(a_port_gets_the_folder_of_its_saves_but_not_in_a_replay)
{
    kvga_app *app = open_headless(&(kvga_app_desc){ .name = "a/port" });
    ck_assert_pstr_eq(kvga_app_save_folder(app, NULL), scratch_path("state/kmsvga/a%2Fport"));
    ck_assert_int_eq(access(scratch_path("state/kmsvga/a%2Fport"), W_OK), 0);
    close_cleanly(app);
    ck_assert_int_eq(access(scratch_path("state/kmsvga/a%2Fport"), W_OK), 0);

    setenv("KMSVGA_REPLAY", scratch_text("input.replay", "kmsvga replay 1\n1\n"), 1);
    app = open_headless(&(kvga_app_desc){ .name = "a/port" });
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/game.sav", kvga_app_save_folder(app, NULL));
    ck_assert(kv_file_write(path, "x", 1, NULL));
    close_cleanly(app);
    ck_assert_int_eq(access(path, F_OK), -1);
    ck_assert_int_eq(access(scratch_path("state/kmsvga/a%2Fport/game.sav"), F_OK), -1);
}
END_TEST

static void assert_in_folder(kvga_app *app, const char *name, const char *text)
{
    char *found = kv_file_text("%s/%s", kvga_app_save_folder(app, NULL), name);
    ck_assert_pstr_eq(found, text);
    free(found);
}

START_TEST(a_recording_carries_the_save_folder)
{
    const char *path = scratch_path("state/kmsvga/game/slots/my game #1.sav");
    ck_assert(kv_file_make_parents(path, NULL) && kv_file_write(path, "old", 3, NULL));
    scratch_text("state/kmsvga/game/empty", "");
    setenv("KMSVGA_RECORD", scratch_path("first.replay"), 1);
    kvga_app *app = open_headless(&desc);
    assert_in_folder(app, "slots/my game #1.sav", "old");
    scratch_text("state/kmsvga/game/slots/my game #1.sav", "new");
    scratch_text("state/kmsvga/game/later", "");
    kvga_app_frame(app);
    close_cleanly(app);

    unsetenv("KMSVGA_RECORD");
    setenv("KMSVGA_REPLAY", scratch_path("first.replay"), 1);
    app = open_headless(&desc);
    assert_in_folder(app, "slots/my game #1.sav", "old");
    assert_in_folder(app, "empty", "");
    assert_in_folder(app, "later", NULL);
    close_cleanly(app);
}
END_TEST

START_TEST(a_replay_cannot_write_outside_its_folder)
{
    /* "../x", "a/../../x", "/x", and an "x" that is cut short. */
    static const char *const bundles[] = { "2e2e2f780000000000", "612f2e2e2f2e2e2f780000000000",
                                           "2f780000000000", "780001000000" };
    char text[100];
    snprintf(text, sizeof text, "kmsvga replay 2\n1\nsave / %s\n", bundles[_i]);
    setenv("KMSVGA_REPLAY", scratch_text("input.replay", text), 1);
    kvga_app *app = open_headless(&desc);
    kvga_error error;
    ck_assert_ptr_null(kvga_app_save_folder(app, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, _i < 3 ? "outside" : "cut short");
    close_cleanly(app);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_released_save_still_opens);
    tcase_add_test(tests, any_name_stays_one_file_in_the_folder);
    tcase_add_test(tests, damage_to_any_byte_is_noticed_and_the_file_is_kept);
    tcase_add_test(tests, a_second_damaged_file_does_not_replace_the_first);
    tcase_add_test(tests, what_another_run_saved_meanwhile_is_kept);
    tcase_add_test(tests, the_player_sees_when_saves_would_not_last);
    tcase_add_test(tests, a_replay_neither_sees_nor_changes_the_saves);
    tcase_add_test(tests, a_port_gets_the_folder_of_its_saves_but_not_in_a_replay);
    tcase_add_test(tests, a_recording_carries_the_save_folder);
    tcase_add_loop_test(tests, a_replay_cannot_write_outside_its_folder, 0, 4);
    tcase_add_test(tests, a_recording_carries_the_saves_that_were_loaded);
    tcase_add_test(tests, a_thousand_kills_never_leave_an_unreadable_save);
}
