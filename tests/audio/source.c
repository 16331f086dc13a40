/* Sound that a game makes itself: by a callback, in 8 bits, or by writes to a chip. */
#include <math.h>
#include <stdlib.h>

#include "runtime/audio/chip.h"
#include "runtime/audio/mixer.h"
#include "tests/audio/listen.h"

typedef struct singer {
    kvga_pcm_format format;
    int sung, length, finishes;
} singer;

static size_t sing(void *user, int16_t *samples, size_t frames)
{
    singer *self = user;
    frames = kv_min((int)frames, self->length - self->sung);
    memset(samples, 0, frames * self->format.channels * sizeof *samples);
    for (size_t i = 0; i < frames; i++, self->sung++)
        samples[i * self->format.channels] =
            (int16_t)(SINE_PEAK * sin(2 * M_PI * 440 * self->sung / self->format.rate));
    return frames;
}

static void finish(void *user)
{
    ((singer *)user)->finishes++;
}

START_TEST(a_callback_plays_in_tune_with_no_help_from_the_game_until_it_ends)
{
    static const kvga_pcm_format formats[] = { { 11025, 1 }, { 48000, 2 }, { 400000, 2 } };
    singer self = { formats[_i], .length = formats[_i].rate / 5 };
    kvga_source_desc desc = { sing, finish, &self, self.format };
    kvga_voice voice = play(kvga_sound_from_source(&desc, NULL), (kvga_play_desc){ 0 });
    render(190 * MS);
    ck_assert_double_gt(purity(recording + 15 * MS, 175 * MS, 440), 0.9999);
    ck_assert_int_eq(peak(recording, recorded, RIGHT) > 0, self.format.channels == 1);
    ck_assert(kvga_mixer_playing(mixer, voice) && self.finishes == 0);
    render(20 * MS);
    ck_assert(!kvga_mixer_playing(mixer, voice));
    reset_mixer();
    ck_assert_int_eq(self.finishes, 1);

    kvga_error error;
    ck_assert_ptr_null(kvga_sound_from_source(&(kvga_source_desc){ 0 }, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "fill");
}
END_TEST

START_TEST(bytes_are_unsigned_in_a_sound_and_in_a_stream)
{
    static uint8_t bytes[60 * MS][KV_SIDES];
    for (size_t i = 0; i < KV_COUNT(bytes); i++)
        memcpy(bytes[i], (const uint8_t[]){ i < 30 * MS ? 128 : 192, 1 }, KV_SIDES);
    kvga_pcm_format format = { 0 };
    if (_i) {
        kvga_stream *stream = kvga_stream_create(mixer, format, NULL);
        kvga_stream_write8(stream, (uint8_t *)bytes, KV_COUNT(bytes));
        kvga_stream_destroy(stream);
    } else {
        play(kvga_sound_from_pcm8((uint8_t *)bytes, KV_COUNT(bytes), format, NULL),
             (kvga_play_desc){ 0 });
    }
    render(60 * MS);
    ck_assert_int_eq(recording[25 * MS][LEFT], 0);
    ck_assert_int_eq(recording[55 * MS][LEFT], 64 * 256);
    ck_assert_int_eq(recording[55 * MS][RIGHT], -127 * 256);
}
END_TEST

/* A chip whose two sides are its first two registers. */
typedef struct levels {
    kv_chip chip;
    kv_mix_frame frame;
} levels;

static void write_level(kv_chip *chip, int reg, int value)
{
    ((levels *)chip)->frame[reg] = value;
}

static void render_levels(kv_chip *chip, kv_mix_frame *out, int count)
{
    for (int i = 0; i < count; i++)
        memcpy(out[i], ((levels *)chip)->frame, sizeof *out);
}

enum { TICK = 800, START = -3 * TICK /* So that the clock wraps. */ };

static kv_chip *start_levels(void)
{
    static const kv_chip_kind kind = { write_level, render_levels };
    kv_chip *chip = kv_chip_create(&kind, sizeof(levels), NULL);
    kv_chip_set_clock(chip, START);
    kv_mixer_play_on(mixer, KVGA_VOICE_OPL, &chip->sound);
    kvga_sound_destroy(&chip->sound);
    return chip;
}

/* The game counts to 4 in each tick, and is 1% slow, true or 1% quick by the card's clock. */
START_TEST(writes_keep_their_spacing_and_do_not_fall_behind)
{
    kv_chip *chip = start_levels();
    int count = 0;
    for (int tick = 0; recorded < 9 * SECOND; render(6 * MS)) {
        for (; tick * (TICK + 8 - 8 * _i) <= recorded; tick++) {
            for (int i = 0; i < 4; i++, count++)
                kv_chip_send(chip, (kv_chip_write){ START + count * TICK / 4, LEFT, count + 1 });
            kv_chip_end_tick(chip, START + (tick + 1) * TICK, TICK);
        }
    }
    ck_assert_int_le(count - recording[recorded - 1][LEFT], 45 * MS / (TICK / 4));
    for (int i = SECOND, last = 0; i < recorded; i++) {
        if (recording[i][LEFT] == recording[i - 1][LEFT])
            continue;
        ck_assert_int_eq(recording[i][LEFT], recording[i - 1][LEFT] + 1);
        if (last)
            ck_assert_int_le(abs(i - last - TICK / 4), 2 * MS);
        last = i;
    }
}
END_TEST

START_TEST(no_register_stays_wrong_when_the_queue_overflows)
{
    kv_chip *chip = start_levels();
    for (int i = 0; i < KV_CHIP_WRITES + 9; i++)
        kv_chip_send(chip, (kv_chip_write){ START, LEFT, i });
    kv_chip_send(chip, (kv_chip_write){ START, RIGHT, 77 });
    for (int tick = 1; tick <= 3; tick++) {
        kv_chip_end_tick(chip, START + tick * TICK, TICK);
        render(TICK);
    }
    ck_assert_int_eq(recording[recorded - 1][LEFT], KV_CHIP_WRITES + 8);
    ck_assert_int_eq(recording[recorded - 1][RIGHT], 77);
}
END_TEST

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_loop_test(tests, a_callback_plays_in_tune_with_no_help_from_the_game_until_it_ends, 0,
                        3);
    tcase_add_loop_test(tests, bytes_are_unsigned_in_a_sound_and_in_a_stream, 0, 2);
    tcase_add_loop_test(tests, writes_keep_their_spacing_and_do_not_fall_behind, 0, 3);
    tcase_add_test(tests, no_register_stays_wrong_when_the_queue_overflows);
}
