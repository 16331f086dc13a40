/* What a headless run cannot show: a picture's aspect, and saves made from the pad. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "console/retro/saves.h"
#include "os/file.h"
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
static game_saves saves = { &core, &video };

static void open_saves(void)
{
    setenv("KMSVGA_BACKEND", "headless", true);
    unlink(scratch_path("battery.srm"));
    memory = 0;
    app = kvga_app_open(NULL, NULL);
    ck_assert(app && saves_open(&saves, app, scratch_path("."), NULL));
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
        writes += save_file_collect(&saves.batteries[0].file, true, NULL) == SAVE_WRITTEN;
    }
    return writes;
}

START_TEST(a_save_is_written_once_within_half_a_second)
{
    open_saves();
    memory = 7;
    ck_assert_int_eq(play(SECOND / 2, false), 1);
    ck_assert_int_eq(stored("battery.srm"), 7);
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
    saves_store_state(&saves);
    memory = 2;
    saves_restore_state(&saves);
    ck_assert_str_eq(video.notice, "State loaded");
    close_saves();
    ck_assert_int_eq(stored("byte.state"), 1);
    ck_assert_int_eq(stored("battery.srm"), 1);
    ck_assert_int_eq(stored("before-state.srm"), 2);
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

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_save_is_written_once_within_half_a_second);
    tcase_add_test(tests, restless_memory_is_written_every_ten_seconds);
    tcase_add_test(tests, an_old_state_does_not_destroy_a_newer_save);
    tcase_add_test(tests, the_aspect_is_the_cores_or_that_of_square_pixels);
}
