#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "tests/audio/listen.h"
#include "tests/support/random.h"

enum { SQUARE_PEAK = 4096 };

static kvga_voice start(kvga_tone tone, bool loop)
{
    return kvga_mixer_play_tone(mixer, &tone, &(kvga_play_desc){ .loop = loop });
}

static double frequency_at(int ms)
{
    return frequency(recording + (ms - 10) * MS, 20 * MS);
}

static int percent_at(int ms)
{
    return (peak(recording + ms * MS - MS / 2, MS, LEFT) * 100 + SQUARE_PEAK / 2) / SQUARE_PEAK;
}

START_TEST(each_wave_has_its_pitch_and_its_fundamental)
{
    /* The share of the power in the first term of each Fourier series. */
    const struct {
        kvga_tone tone;
        double share;
    } cases[] = {
        { { KVGA_WAVE_SQUARE }, 8 / pow(M_PI, 2) },
        { { KVGA_WAVE_SQUARE, .duty = 25 }, 16 / (3 * pow(M_PI, 2)) },
        { { KVGA_WAVE_TRIANGLE }, 96 / pow(M_PI, 4) },
        { { KVGA_WAVE_SAW }, 6 / pow(M_PI, 2) },
        { { KVGA_WAVE_NOISE }, 0 },
    };
    start(cases[_i].tone, true);
    render(2 * RAMP);
    frame *part = render(100 * MS);
    ck_assert_double_eq_tol(purity(part, 100 * MS, 440), cases[_i].share, 0.02);
    ck_assert_int_ge(peak(part, 100 * MS, RIGHT), SQUARE_PEAK - 1);
    if (cases[_i].share > 0)
        ck_assert_double_eq_tol(frequency(part, 100 * MS), 440, 0.05);
}
END_TEST

START_TEST(a_computed_zero_is_silent)
{
    const struct {
        kvga_tone tone;
        kvga_play_desc desc;
        int peak;
    } cases[] = {
        { .desc.volume = kvga_exactly(0) },
        { .tone.volume = kvga_exactly(0) },
        { .tone.hz = kvga_exactly(0) },
        { .tone.length_ms = kvga_exactly(0) },
        { .desc.volume = kvga_exactly(50), .peak = SQUARE_PEAK / 2 },
        { .peak = SQUARE_PEAK },
    };
    kvga_mixer_play_tone(mixer, &cases[_i].tone, &cases[_i].desc);
    int loudest = peak(render(50 * MS), 50 * MS, LEFT);
    ck_assert_int_le(abs(loudest - cases[_i].peak), cases[_i].peak / 100);
}
END_TEST

START_TEST(a_high_square_hardly_aliases)
{
    start((kvga_tone){ .hz = 5200 }, true);
    render(2 * RAMP);
    /* The ninth harmonic folds down to 1200 Hz. A plain square has 1% of its power there. */
    ck_assert_double_lt(purity(render(50 * MS), 50 * MS, 1200), 1e-5);
}
END_TEST

START_TEST(the_envelope_has_its_four_parts)
{
    kvga_voice voice = start((kvga_tone){ .hz = 2000,
                                          .attack_ms = 200,
                                          .decay_ms = 200,
                                          .sustain = 40,
                                          .length_ms = 500,
                                          .release_ms = 100 },
                             false);
    render(599 * MS);
    ck_assert(kvga_mixer_playing(mixer, voice));
    render(11 * MS);
    ck_assert(!kvga_mixer_playing(mixer, voice));
    static const int expected[][2] = { { 100, 50 }, { 200, 100 }, { 300, 70 },
                                       { 450, 40 }, { 550, 20 },  { 605, 0 } };
    for (size_t i = 0; i < KV_COUNT(expected); i++)
        ck_assert_int_eq(percent_at(expected[i][0]), expected[i][1]);
}
END_TEST

START_TEST(a_bare_tone_starts_and_ends_softly)
{
    start((kvga_tone){ KVGA_WAVE_TRIANGLE, .hz = 50 }, false);
    render(120 * MS);
    ck_assert_int_gt(peak(recording + 97 * MS, MS, LEFT), SQUARE_PEAK);
    ck_assert_int_eq(peak(recording + 105 * MS, 15 * MS, LEFT), 0);
    ck_assert_int_lt(largest_step(recording, recorded), 120);
}
END_TEST

START_TEST(a_slide_moves_by_even_intervals_and_a_loop_holds_its_end)
{
    start((kvga_tone){ .hz = 4000, .end_hz = 1000, .length_ms = 400 }, true);
    render(600 * MS);
    ck_assert_double_eq_tol(frequency_at(200), 2000, 10);
    ck_assert_double_eq_tol(frequency_at(580), 1000, 1);
}
END_TEST

START_TEST(an_arpeggio_goes_round)
{
    start((kvga_tone){ .hz = 1000, .steps = { 0, 12, -12 }, .step_ms = 40 }, true);
    render(200 * MS);
    static const int expected[] = { 1000, 2000, 500, 1000, 2000 };
    for (int i = 0; i < (int)KV_COUNT(expected); i++)
        ck_assert_double_eq_tol(frequency_at(20 + 40 * i), expected[i], 1);
}
END_TEST

START_TEST(vibrato_swings_both_ways)
{
    start((kvga_tone){ .hz = 1000, .vibrato_cents = 100 }, true);
    render(200 * MS);
    ck_assert_double_eq_tol(frequency_at(42), 950, 5);
    ck_assert_double_eq_tol(frequency_at(125), 1053, 5);
}
END_TEST

static int extreme(uint64_t *seed)
{
    static const int values[] = { INT_MIN, -1, 0, 1, 99, 20000, INT_MAX };
    return values[random_next(seed) % KV_COUNT(values)];
}

/* The sanitizers watch the arithmetic. */
START_TEST(wild_numbers_are_clamped)
{
    uint64_t seed = 3;
    for (int round = 0; round < 500; round++) {
        kvga_tone tone = { round % 5 };
        kvga_play_desc desc = { 0 };
        int *fields[] = { &tone.duty,     &tone.volume,        &tone.hz,
                          &tone.end_hz,   &tone.length_ms,     &tone.attack_ms,
                          &tone.decay_ms, &tone.sustain,       &tone.release_ms,
                          &tone.step_ms,  &tone.vibrato_cents, &desc.volume,
                          &desc.pan,      &desc.pitch_cents };
        for (size_t i = 0; i < KV_COUNT(fields); i++)
            *fields[i] = extreme(&seed);
        random_bytes(&seed, tone.steps, sizeof tone.steps);
        kvga_mixer_play_tone(mixer, &tone, &desc);
        render(MS);
    }
    ck_assert_int_gt(peak(recording, recorded, LEFT), 0);
    kvga_mixer_stop(mixer, KVGA_VOICE_EFFECTS);
    render(RAMP);
    ck_assert_int_eq(peak(render(MS), MS, LEFT), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_loop_test(tests, each_wave_has_its_pitch_and_its_fundamental, 0, 5);
    tcase_add_loop_test(tests, a_computed_zero_is_silent, 0, 6);
    tcase_add_test(tests, a_high_square_hardly_aliases);
    tcase_add_test(tests, the_envelope_has_its_four_parts);
    tcase_add_test(tests, a_bare_tone_starts_and_ends_softly);
    tcase_add_test(tests, a_slide_moves_by_even_intervals_and_a_loop_holds_its_end);
    tcase_add_test(tests, an_arpeggio_goes_round);
    tcase_add_test(tests, vibrato_swings_both_ways);
    tcase_add_test(tests, wild_numbers_are_clamped);
}
