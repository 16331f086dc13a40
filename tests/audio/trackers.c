/* One tune in each tracker's format: a looped square of 32 bytes at middle C from row 0, at twice
 * the speed from row 4, and silent from row 8. Its 64 rows last 4 * 120 + 60 * 60 ms. */
#include <string.h>

#include "tests/audio/listen.h"

enum { ROWS = 64, FASTER_ROW = 4, SILENT_ROW = 8, WAVE = 32, LEVEL = 100, TUNE_MS = 4080 };
enum { SPEED = 6, TEMPO = 125, FULL_VOLUME = 64, MIDDLE_C_RATE = 8363 };

static uint8_t tune[4096];

#define PUT(at, ...)                                                                               \
    memcpy(tune + (at), (const uint8_t[]){ __VA_ARGS__ }, sizeof(const uint8_t[]){ __VA_ARGS__ })
#define WORD(value) (value) & 0xff, (value) >> 8
#define LONG(value) WORD(value), 0, 0

/* These return the file's size. */

static size_t put_wave(size_t at)
{
    memset(tune + at, LEVEL, WAVE / 2);
    memset(tune + at + WAVE / 2, -LEVEL, WAVE / 2);
    return at + WAVE;
}

static size_t make_mod(void)
{
    enum { PATTERN = 1084, ROW = 16, PERIOD = 428 };
    PUT(42, 0, WAVE / 2, 0, FULL_VOLUME, 0, 0, 0, WAVE / 2);
    PUT(950, 1);
    PUT(PATTERN - 4, 'M', '.', 'K', '.', PERIOD >> 8, PERIOD & 0xff, 0x10);
    PUT(PATTERN + FASTER_ROW * ROW, 0, 0, 0x0f, SPEED / 2);
    PUT(PATTERN + SILENT_ROW * ROW, 0, 0, 0x0c, 0);
    return put_wave(PATTERN + ROWS * ROW);
}

/* In S3M and IT patterns, a zero ends a row. */
static size_t make_s3m(void)
{
    enum { PARAGRAPH = 16, SAMPLE = 112, PATTERN = 192, DATA = 288 };
    PUT(28, 0x1a, 16, 0, 0, WORD(2), WORD(1), WORD(1), WORD(0), WORD(0x1320), WORD(1));
    PUT(44, 'S', 'C', 'R', 'M', FULL_VOLUME, SPEED, TEMPO, 48);
    memset(tune + 65, 0xff, 31);
    PUT(96, 0, 0xff, WORD(SAMPLE / PARAGRAPH), WORD(PATTERN / PARAGRAPH));
    PUT(SAMPLE, 1);
    PUT(SAMPLE + 14, WORD(DATA / PARAGRAPH), LONG(WAVE), LONG(0), LONG(WAVE), FULL_VOLUME, 0, 0, 1,
        LONG(MIDDLE_C_RATE));
    PUT(SAMPLE + 76, 'S', 'C', 'R', 'S');
    PUT(PATTERN, WORD(10 + ROWS), 0x20, 0x40, 1, 0, 0, 0, 0, 0x80, 1, SPEED / 2, 0, 0, 0, 0, 0x40);
    return put_wave(DATA);
}

static size_t make_xm(void)
{
    enum { PATTERN = 336, CELLS = PATTERN + 9, ROW = 10, INSTRUMENT = CELLS + ROWS * ROW };
    enum { SAMPLE = INSTRUMENT + 263, DATA = SAMPLE + 40 };
    memcpy(tune, "Extended Module: ", sizeof "Extended Module: ");
    PUT(37, 0x1a);
    PUT(58, WORD(0x104), LONG(PATTERN - 60), WORD(1), WORD(0), WORD(2), WORD(1), WORD(1), WORD(1),
        WORD(SPEED), WORD(TEMPO));
    PUT(PATTERN, LONG(CELLS - PATTERN), 0, WORD(ROWS), WORD(ROWS * ROW), 49, 1);
    PUT(CELLS + FASTER_ROW * ROW, 0, 0, 0, 0x0f, SPEED / 2);
    PUT(CELLS + SILENT_ROW * ROW, 0, 0, 0, 0x0c, 0);
    PUT(INSTRUMENT, LONG(SAMPLE - INSTRUMENT));
    PUT(INSTRUMENT + 27, WORD(1), LONG(DATA - SAMPLE));
    PUT(SAMPLE, LONG(WAVE), LONG(0), LONG(WAVE), FULL_VOLUME, 0, 1, 128);
    /* Each sample is stored as its difference from the last. */
    PUT(DATA, LEVEL);
    PUT(DATA + WAVE / 2, (uint8_t)(-2 * LEVEL));
    return DATA + WAVE;
}

static size_t make_it(void)
{
    enum { SAMPLE = 208, PATTERN = 288, DATA = 384 };
    PUT(0, 'I', 'M', 'P', 'M');
    PUT(32, WORD(2), WORD(0), WORD(1), WORD(1), WORD(0x214), WORD(0x200), WORD(8), WORD(0), 128, 48,
        SPEED, TEMPO, 128);
    memset(tune + 64, 32, 64);
    memset(tune + 128, FULL_VOLUME, 64);
    PUT(192, 0, 0xff, LONG(SAMPLE), LONG(PATTERN));
    PUT(SAMPLE, 'I', 'M', 'P', 'S');
    PUT(SAMPLE + 17, FULL_VOLUME, 0x11, FULL_VOLUME);
    PUT(SAMPLE + 46, 1, 0, LONG(WAVE), LONG(0), LONG(WAVE), LONG(MIDDLE_C_RATE), LONG(0), LONG(0),
        LONG(DATA));
    PUT(PATTERN, WORD(11 + ROWS), WORD(ROWS), LONG(0), 0x81, 3, 60, 1, 0, 0, 0, 0, 0x81, 8, 1,
        SPEED / 2, 0, 0, 0, 0, 0x81, 4);
    return put_wave(DATA);
}

static size_t (*const makers[])(void) = { make_mod, make_s3m, make_xm, make_it };

static void assert_tune_starts(frame *at)
{
    ck_assert_double_eq_tol(frequency(at + 50 * MS, 600 * MS), 260, 2);
    ck_assert_int_gt(peak(at + 690 * MS, 20 * MS, LEFT), 1000);
    ck_assert_int_eq(peak(at + 750 * MS, 50 * MS, LEFT), 0);
}

START_TEST(a_tune_plays_ends_restarts_and_loops)
{
    kvga_error error;
    kvga_sound *sound = kvga_sound_load(scratch_file("tune", tune, makers[_i]()), &error);
    ck_assert_msg(sound, "%s", error.message);
    ck_assert_int_eq(kvga_sound_length_ms(sound), TUNE_MS);
    kvga_mixer_play_music(mixer, sound, NULL);
    assert_tune_starts(render((TUNE_MS - 20) * MS));
    ck_assert(kvga_mixer_playing(mixer, KVGA_VOICE_MUSIC));
    render(60 * MS);
    ck_assert(!kvga_mixer_playing(mixer, KVGA_VOICE_MUSIC));

    recorded = 0;
    kvga_mixer_play_music(mixer, sound, NULL);
    assert_tune_starts(render(SECOND));
    play(sound, (kvga_play_desc){ .loop = true });
    ck_assert(!kvga_mixer_playing(mixer, KVGA_VOICE_MUSIC));
    assert_tune_starts(render(TUNE_MS * MS));
    ck_assert_int_gt(peak(render(100 * MS), 100 * MS, LEFT), 1000);
}
END_TEST

START_TEST(a_tune_that_ends_before_its_samples_is_refused)
{
    kvga_error error;
    const char *path = scratch_file("cut", tune, makers[_i]() / 2);
    ck_assert_ptr_null(kvga_sound_load(path, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "tracker");
    assert_error(&error, KVGA_ERROR_FORMAT, path);
}
END_TEST

static const char *const titles[] = {
    "2BIT hero",
    "RIFF raff",
    ".snd",
    "OggS",
    "fLaC",
    "FORM",
    "\1\4",
    "\xff\xfb\x90",
    "IMPM",
    "Extended Module: ",
    "Creative Voice File\x1a",
};

START_TEST(no_title_gives_a_tune_to_another_decoder)
{
    size_t size = makers[_i % 2]();
    memcpy(tune, titles[_i / 2], strlen(titles[_i / 2]));
    kvga_error error;
    kvga_sound *sound = kvga_sound_decode(tune, size, &error);
    ck_assert_msg(sound, "%s", error.message);
    ck_assert_int_eq(kvga_sound_length_ms(sound), TUNE_MS);
    kvga_sound_destroy(sound);
}
END_TEST

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_loop_test(tests, no_title_gives_a_tune_to_another_decoder, 0, 2 * KV_COUNT(titles));
    tcase_add_loop_test(tests, a_tune_plays_ends_restarts_and_loops, 0, KV_COUNT(makers));
    tcase_add_loop_test(tests, a_tune_that_ends_before_its_samples_is_refused, 0, KV_COUNT(makers));
}
