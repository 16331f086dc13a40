/* The sound of a headless run. */
#include <stdlib.h>
#include <string.h>

#include "os/file.h"
#include "tests/audio/listen.h"

enum { HEADER_SIZE = 44, TICKS = 71, FIRST_SOUND_TICK = 4, VGA_RATE_MHZ = 70086 };

static const kvga_tone tone = { .length_ms = 500, .end_hz = 100 };

static bool run(const char *wav, kvga_error *error)
{
    setenv("KMSVGA_BACKEND", "headless", true);
    setenv("KMSVGA_FRAMES", "71", true);
    setenv("KMSVGA_VOLUME", "50", true);
    setenv("KMSVGA_WAV", wav, true);
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .tick_rate_mhz = VGA_RATE_MHZ }, error);
    ck_assert_ptr_nonnull(app);
    while (kvga_app_frame(app))
        if (kvga_app_ticks(app) == FIRST_SOUND_TICK)
            kvga_mixer_play_tone(kvga_app_mixer(app), &tone, NULL);
    return kvga_app_close(app, error);
}

static int frames_in(int ticks)
{
    return (int)((int64_t)ticks * SECOND * 1000 / VGA_RATE_MHZ);
}

START_TEST(the_wav_has_each_ticks_sound_exactly)
{
    const char *path = scratch_path("run.wav");
    ck_assert(run(path, NULL));
    render(frames_in(FIRST_SOUND_TICK - 1));
    kvga_mixer_set_master_volume(mixer, 50);
    kvga_mixer_play_tone(mixer, &tone, NULL);
    render(frames_in(TICKS) - recorded);

    size_t size;
    uint8_t *file = kv_file_read(path, sizeof recording, &size, NULL);
    ck_assert_uint_eq(size, HEADER_SIZE + recorded * sizeof(frame));
    ck_assert_mem_eq(file,
                     "RIFF\xe8\xf7\2\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0\4\0\x10\0"
                     "data\xc4\xf7\2\0",
                     HEADER_SIZE);
    ck_assert(!memcmp(file + HEADER_SIZE, recording, size - HEADER_SIZE));
    free(file);
}
END_TEST

START_TEST(a_wav_that_cannot_be_written_fails_the_run)
{
    kvga_error error;
    ck_assert(!run("/dev/full", &error));
    assert_error(&error, KVGA_ERROR_IO, "No space left");
}
END_TEST

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_test(tests, the_wav_has_each_ticks_sound_exactly);
    tcase_add_test(tests, a_wav_that_cannot_be_written_fails_the_run);
}
