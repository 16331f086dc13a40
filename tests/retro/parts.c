/* What a headless run cannot show: a picture's aspect, and saves made from the pad. */
#include <stdlib.h>
#include <string.h>

#include "console/retro/saves.h"
#include "console/retro/unpack.h"
#include "os/file.h"
#include "os/folder.h"
#include "tests/support/suite.h"

enum { SECOND = 60 };

static uint8_t memory; /* The whole of the machine, and of its battery. */

static void *memory_data(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? &memory : NULL;
}

static size_t state_size(void)
{
    return sizeof memory;
}

static size_t memory_size(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? sizeof memory : 0;
}

static bool serialize(void *data, size_t size)
{
    return memcpy(data, &memory, size);
}

static bool unserialize(const void *data, size_t size)
{
    return memcpy(&memory, data, size);
}

static const plugin core = {
    .name = "byte",
    .get_memory_data = memory_data,
    .get_memory_size = memory_size,
    .serialize_size = state_size,
    .serialize = serialize,
    .unserialize = unserialize,
};
static kvga_app *app;
static retro_video video;
static game_saves saves;

static void reopen_saves(void)
{
    setenv("KMSVGA_BACKEND", "headless", true);
    memory = 0;
    saves = (game_saves){ &core, &video };
    app = kvga_app_open(NULL, NULL);
    ck_assert(app && saves_open(&saves, app, scratch_path("game"), NULL));
}

static void open_saves(void)
{
    kv_folder_remove(scratch_path("game"));
    reopen_saves();
}

static void close_saves(void)
{
    ck_assert(saves_close(&saves, NULL) && kvga_app_close(app, NULL));
}

/* -1 if there is no such file. */
static int stored(const char *name)
{
    size_t size;
    uint8_t *bytes = kv_file_read(scratch_path(name), sizeof memory, &size, NULL);
    int value = bytes ? bytes[0] : -1;
    free(bytes);
    return value;
}

/* Returns the number of writes. */
static int play(int ticks, bool churning)
{
    int writes = 0;
    for (int i = 0; i < ticks; i++) {
        memory += churning;
        saves_tick(&saves);
        writes += save_writer_collect(&saves.ram.writer, true, NULL) == SAVE_WRITTEN;
    }
    return writes;
}

START_TEST(a_save_is_written_once_within_half_a_second)
{
    open_saves();
    memory = 7;
    ck_assert_int_eq(play(SECOND / 2, false), 1);
    ck_assert_int_eq(stored("game/battery.srm"), 7);
    ck_assert_int_eq(play(60 * SECOND, false), 0);
    close_saves();
}
END_TEST

START_TEST(restless_memory_is_written_every_ten_seconds)
{
    open_saves();
    ck_assert_int_eq(play(35 * SECOND, true), 3);
    close_saves();
}
END_TEST

START_TEST(an_old_state_does_not_destroy_a_newer_save)
{
    open_saves();
    memory = 1;
    saves_store_state(&saves, FIRST_SLOT, kv_bytes_of(""));
    memory = 2;
    saves_restore_state(&saves, FIRST_SLOT);
    ck_assert_str_eq(video.notice, "State loaded");
    close_saves();
    ck_assert_int_eq(stored("game/byte.state"), 1);
    ck_assert_int_eq(stored("game/battery.srm"), 1);
    ck_assert_int_eq(stored("game/before-state.srm"), 2);
}
END_TEST

static uint8_t chip[4];
static bool chip_is_running;

static void *chip_data(unsigned id)
{
    return id == RETRO_MEMORY_SAVE_RAM ? chip : NULL;
}

/* As Genesis Plus GX's: once it runs, what is blank at the end is left out. */
static size_t chip_size(unsigned id)
{
    size_t size = id == RETRO_MEMORY_SAVE_RAM ? sizeof chip : 0;
    while (chip_is_running && size > 0 && chip[size - 1] == 0xff)
        size--;
    return size;
}

START_TEST(a_battery_that_shrinks_comes_back_as_it_was_left)
{
    static const plugin shrinking = { .name = "chip",
                                      .get_memory_data = chip_data,
                                      .get_memory_size = chip_size };
    static const char *const lives[] = { "\xff\xff\xff\xff", "\1\xff\3\xff",     "\1\xff\xff\xff",
                                         "\2\xff\3\4",       "\xff\xff\xff\xff", "\5\5\5\5" };
    open_saves();
    for (size_t i = 1; i < KV_COUNT(lives); i++) {
        ck_assert(saves_close(&saves, NULL));
        memset(chip, 0xff, sizeof chip);
        chip_is_running = false;
        saves = (game_saves){ &shrinking, &video };
        ck_assert(saves_open(&saves, app, scratch_path("game"), NULL));
        ck_assert_mem_eq(chip, lives[i - 1], sizeof chip);
        chip_is_running = true;
        memcpy(chip, lives[i], sizeof chip);
    }
    close_saves();
}
END_TEST

static void restart(void)
{
    close_saves();
    reopen_saves();
}

static void store(int slot, uint8_t value, const char *picture)
{
    memory = value;
    ck_assert(saves_store_state(&saves, slot, kv_bytes_of(picture)));
}

static void assert_slot(int slot, uint8_t value, const char *picture)
{
    ck_assert(saves_slot(&saves, slot).used && saves_restore_state(&saves, slot));
    ck_assert_int_eq(memory, value);
    size_t size;
    char *found = (char *)saves_slot_picture(&saves, slot, &size);
    ck_assert_pstr_eq(found, picture);
    free(found);
}

START_TEST(each_slot_has_its_state_and_its_picture)
{
    open_saves();
    store(FIRST_SLOT, 1, "one");
    store(STATE_SLOTS, 2, "old");
    store(STATE_SLOTS, 3, "");
    restart();
    assert_slot(FIRST_SLOT, 1, "one");
    assert_slot(STATE_SLOTS, 3, NULL);
    ck_assert(!saves_slot(&saves, 2).used && !saves_restore_state(&saves, 2));
    close_saves();
}
END_TEST

START_TEST(a_save_is_undone_in_a_later_run)
{
    open_saves();
    ck_assert(!saves_can_undo_store(&saves) && !saves_undo_store(&saves));
    store(3, 1, "owner");
    store(3, 2, "child");
    store(RESUME_SLOT, 2, "");
    restart();
    ck_assert(saves_can_undo_store(&saves) && saves_undo_store(&saves));
    assert_slot(3, 1, "owner");
    ck_assert(saves_undo_store(&saves));
    assert_slot(3, 2, "child");

    store(4, 5, "");
    ck_assert(saves_undo_store(&saves) && !saves_slot(&saves, 4).used);
    close_saves();
}
END_TEST

START_TEST(a_load_is_undone_in_a_later_run)
{
    open_saves();
    store(FIRST_SLOT, 1, "");
    memory = 2;
    ck_assert(!saves_can_undo_restore(&saves) && saves_restore_state(&saves, FIRST_SLOT));
    restart();
    ck_assert_int_eq(memory, 1);
    ck_assert(saves_can_undo_restore(&saves) && saves_undo_restore(&saves));
    close_saves();
    ck_assert_int_eq(stored("game/battery.srm"), 2);
}
END_TEST

START_TEST(resuming_never_takes_back_a_newer_battery)
{
    open_saves();
    store(RESUME_SLOT, 1, "");
    restart();
    ck_assert(saves_can_resume(&saves) && saves_restore_state(&saves, RESUME_SLOT));
    memory = 2;
    restart();
    ck_assert(!saves_can_resume(&saves));

    store(RESUME_SLOT, 3, "");
    saves_drop_resume(&saves);
    restart();
    ck_assert(!saves_can_resume(&saves) && !saves_slot(&saves, RESUME_SLOT).used);
    close_saves();
}
END_TEST

START_TEST(states_leave_room_for_the_battery)
{
    open_saves();
    store(FIRST_SLOT, 1, "");
    restart();
    saves.writer.spare_size = UINT64_MAX / 2;
    store(FIRST_SLOT, 2, "");
    close_saves();
    ck_assert_str_eq(video.notice, "Cannot save state");
    ck_assert_int_eq(stored("game/byte.state"), 1);
    ck_assert_int_eq(stored("game/battery.srm"), 2);
}
END_TEST

START_TEST(a_load_on_a_nearly_full_disk_keeps_the_battery_that_it_replaces)
{
    open_saves();
    store(FIRST_SLOT, 1, "");
    memory = 2;
    ck_assert(saves_restore_state(&saves, FIRST_SLOT));
    restart();
    saves.writer.spare_size = UINT64_MAX / 2;
    memory = 3;
    ck_assert(saves_restore_state(&saves, FIRST_SLOT));
    ck_assert(!saves_undo_restore(&saves));
    close_saves();
    ck_assert_int_eq(stored("game/before-state.srm"), 3);
}
END_TEST

static void report_storage(const char *line)
{
    setenv("KMSVGA_STORAGE", scratch_file("storage", line, strlen(line)), true);
}

START_TEST(the_player_is_told_while_saves_go_to_ram)
{
    open_saves();
    report_storage("saves\t-\tOnly in RAM\n");
    play(SECOND, false);
    ck_assert_str_eq(video.notice, "Saves cannot be stored");
    video_notify(&video, "");
    store(FIRST_SLOT, 0, "");
    saves_slot(&saves, FIRST_SLOT);
    ck_assert_str_eq(video.notice, "Saves cannot be stored");

    report_storage("saves\t/home\tOn a stick\n");
    play(SECOND, false);
    ck_assert_str_eq(video.notice, "Saves are stored again");
    unsetenv("KMSVGA_STORAGE");
    close_saves();
}
END_TEST

static kvga_fixed aspect(struct retro_game_geometry geometry, unsigned quarter_turns)
{
    retro_video shown = { .geometry = geometry, .quarter_turns = quarter_turns };
    ck_assert(video_take(&shown, &(uint16_t){ 0 }, 1, 1, sizeof(uint16_t), NULL));
    kvga_fixed result = video_next_frame(&shown).aspect;
    video_finish(&shown);
    return result;
}

START_TEST(the_aspect_is_the_cores_or_that_of_square_pixels)
{
    const struct retro_game_geometry square = { 200, 100 }, tall = { 200, 100, 0, 0, 0.75F };
    ck_assert_int_eq(aspect(square, 0), 2 * KVGA_FIXED_ONE);
    ck_assert_int_eq(aspect(square, 1), KVGA_FIXED_ONE / 2);
    ck_assert_int_eq(aspect(tall, 1), KVGA_FIXED_ONE * 3 / 4);
    ck_assert_int_eq(aspect((struct retro_game_geometry){ 0 }, 0), 0);
}
END_TEST

START_TEST(a_core_that_reads_zips_gets_the_zip_whole)
{
    unpacked_content content;
    ck_assert(content_unpack(&content, "set.ZIP", "zip|7z", NULL));
    ck_assert_str_eq(content.path, "set.ZIP");
    unpacked_finish(&content);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_core_that_reads_zips_gets_the_zip_whole);
    tcase_add_test(tests, a_save_is_written_once_within_half_a_second);
    tcase_add_test(tests, restless_memory_is_written_every_ten_seconds);
    tcase_add_test(tests, an_old_state_does_not_destroy_a_newer_save);
    tcase_add_test(tests, a_battery_that_shrinks_comes_back_as_it_was_left);
    tcase_add_test(tests, each_slot_has_its_state_and_its_picture);
    tcase_add_test(tests, a_save_is_undone_in_a_later_run);
    tcase_add_test(tests, a_load_is_undone_in_a_later_run);
    tcase_add_test(tests, resuming_never_takes_back_a_newer_battery);
    tcase_add_test(tests, states_leave_room_for_the_battery);
    tcase_add_test(tests, a_load_on_a_nearly_full_disk_keeps_the_battery_that_it_replaces);
    tcase_add_test(tests, the_player_is_told_while_saves_go_to_ram);
    tcase_add_test(tests, the_aspect_is_the_cores_or_that_of_square_pixels);
}
