#include <kmsvga/cpu.h>

#include <limits.h>
#include <stdlib.h>

#include "tests/audio/listen.h"
#include "tests/support/random.h"

enum { LEVEL = 12800, SMOOTH = LEVEL / RAMP + 4 /* The largest step of a ramp. */ };

static const kvga_play_desc looped = { .loop = true };

static kvga_sound *sine_sound(int hz, int rate)
{
    int16_t *samples = make_sine(hz, rate, rate / 10);
    kvga_sound *sound = kvga_sound_from_pcm(samples, rate / 10, (kvga_pcm_format){ rate, 1 }, NULL);
    free(samples);
    return sound;
}

static void assert_settles_at(int left, int right)
{
    frame *part = render(2 * RAMP);
    ck_assert_int_eq(part[RAMP][LEFT], left);
    ck_assert_int_eq(part[RAMP][RIGHT], right);
}

START_TEST(one_voice_passes_exactly_and_loops_without_a_seam)
{
    static frame source[1001] = { [500] = { INT16_MIN, INT16_MAX } };
    uint64_t seed = 1;
    random_bytes(&seed, source, 500 * sizeof(frame));
    play(kvga_sound_from_pcm(*source, KV_COUNT(source), (kvga_pcm_format){ 0 }, NULL), looped);
    render(3 * KV_COUNT(source));
    ck_assert_mem_eq(recording + RAMP, source + RAMP, sizeof source - RAMP * sizeof(frame));
    ck_assert_mem_eq(recording + 2 * KV_COUNT(source), source, sizeof source);
}
END_TEST

START_TEST(every_change_is_a_ramp)
{
    render(1);
    kvga_voice voice = play(steady_sound(LEVEL), looped);
    assert_settles_at(LEVEL, LEVEL);
    kvga_mixer_set_pan(mixer, voice, -100);
    assert_settles_at(LEVEL, 0);
    kvga_mixer_set_pan(mixer, voice, 50);
    render(RAMP / 2);
    kvga_mixer_set_volume(mixer, voice, 50);
    assert_settles_at(LEVEL / 4, LEVEL / 2);
    kvga_mixer_pause(mixer, KVGA_VOICE_EFFECTS, true);
    assert_settles_at(0, 0);
    kvga_mixer_pause(mixer, voice, false);
    kvga_mixer_set_master_volume(mixer, 50);
    assert_settles_at(LEVEL / 8, LEVEL / 4);
    kvga_mixer_stop(mixer, voice);
    render(3);
    assert_settles_at(0, 0);
    ck_assert_int_le(largest_step(recording, recorded), SMOOTH);
}
END_TEST

START_TEST(a_sound_that_ends_far_from_zero_fades)
{
    kvga_voice voice = play(steady_sound(LEVEL), (kvga_play_desc){ 0 });
    ck_assert_int_eq(render(100 * MS)[100 * MS - 1][LEFT], LEVEL);
    ck_assert(kvga_mixer_playing(mixer, voice));
    assert_settles_at(0, 0);
    ck_assert(!kvga_mixer_playing(mixer, voice));
    kvga_mixer_set_volume(mixer, voice, 100);
    assert_settles_at(0, 0);
    ck_assert_int_le(largest_step(recording, recorded), SMOOTH);
}
END_TEST

START_TEST(the_oldest_voice_gives_way_but_not_a_loop_or_the_music)
{
    kvga_sound *music = steady_sound(100);
    kvga_mixer_play_music(mixer, music, NULL);
    kvga_sound_destroy(music);
    kvga_voice loop = play(steady_sound(1), looped);
    kvga_voice oldest = play(steady_sound(LEVEL), (kvga_play_desc){ 0 });
    for (int i = 2; i < KVGA_MIXER_VOICES; i++)
        play(steady_sound(1), (kvga_play_desc){ 0 });
    assert_settles_at(LEVEL + 131, LEVEL + 131);

    play(steady_sound(1), (kvga_play_desc){ 0 });
    assert_settles_at(132, 132);
    ck_assert_int_le(largest_step(recording, recorded), SMOOTH + KVGA_MIXER_VOICES);
    ck_assert(!kvga_mixer_playing(mixer, oldest));
    ck_assert(kvga_mixer_playing(mixer, loop));

    kvga_mixer_stop(mixer, KVGA_VOICE_EFFECTS);
    assert_settles_at(100, 100);
    kvga_mixer_play_music(mixer, NULL, NULL);
    assert_settles_at(0, 0);
}
END_TEST

START_TEST(a_pause_keeps_the_place)
{
    kvga_voice voice = play(steady_sound(LEVEL), (kvga_play_desc){ 0 });
    render(50 * MS);
    kvga_mixer_pause(mixer, voice, true);
    render(SECOND);
    kvga_mixer_pause(mixer, voice, false);
    render(50 * MS - RAMP - 2 * RAMP);
    assert_settles_at(LEVEL, LEVEL);
    assert_settles_at(0, 0);
}
END_TEST

START_TEST(a_loud_mix_is_turned_down_and_recovers)
{
    for (int i = 0; i < KVGA_MIXER_VOICES; i++)
        play(sine_sound(200, SECOND), (kvga_play_desc){ .volume = 400, .loop = true });
    render(10 * MS);
    frame *loud = render(100 * MS);
    ck_assert_int_gt(peak(loud, 100 * MS, LEFT), 32000);
    ck_assert_double_gt(purity(loud, 100 * MS, 200), 0.999);

    kvga_mixer_stop(mixer, KVGA_VOICE_EFFECTS);
    play(steady_sound(LEVEL), looped);
    render(SECOND);
    assert_settles_at(LEVEL, LEVEL);
}
END_TEST

START_TEST(any_rate_and_pitch_give_a_clean_note)
{
    static const struct {
        int rate, cents;
        double hz;
    } cases[] = {
        { 11030, 0, 500 }, { 44100, 1200, 1000 },    { 48000, -2400, 125 },
        { 96000, 0, 500 }, { 22050, 700, 749.1535 }, { 8000, INT_MIN, 31.25 },
    };
    kvga_play_desc desc = { .pitch_cents = cases[_i].cents, .loop = true };
    play(sine_sound(500, cases[_i].rate), desc);
    render(RAMP);
    int count = (int)(SECOND / cases[_i].hz * 32 + 0.5);
    ck_assert_double_gt(purity(render(count), count, cases[_i].hz), 0.9995);
    ck_assert_double_eq_tol(frequency(render(SECOND / 4), SECOND / 4) / cases[_i].hz, 1, 1e-4);
}
END_TEST

static uint32_t checksum_of_a_busy_mix(int largest_part)
{
    reset_mixer();
    uint64_t seed = 7, parts = 1;
    for (int round = 0; round < 40; round++) {
        int numbers[8];
        for (size_t i = 0; i < KV_COUNT(numbers); i++)
            numbers[i] = random_between(&seed, -100, 100);
        kvga_play_desc desc = { numbers[0] + 200, numbers[1], numbers[2] * 20, round % 9 == 0 };
        kvga_tone tone = { round % 4,
                           numbers[3],
                           .end_hz = numbers[4] * 40,
                           .attack_ms = numbers[5],
                           .steps = { 0, (int8_t)(numbers[6] / 8) },
                           .vibrato_cents = numbers[7] };
        kvga_mixer_play_tone(mixer, &tone, &desc);
        int16_t samples[300];
        random_bytes(&seed, samples, sizeof samples);
        kvga_pcm_format format = { 22050, round % 2 + 1 };
        kvga_voice voice = play(kvga_sound_from_pcm(samples, 150, format, NULL), desc);
        kvga_mixer_stop(mixer, voice - 7);
        if (round % 10 == 0)
            play(kvga_sound_from_score("T900 L16 1: c&d e 2: @saw g8 3: k s h", NULL), desc);
        for (int end = recorded + 10 * MS; recorded < end;)
            render(kv_min(end - recorded, random_between(&parts, 1, largest_part)));
    }
    return checksum(recording, recorded);
}

START_TEST(the_mix_is_the_same_in_any_portions_and_on_any_cpu)
{
    kvga_cpu_limit(_i);
    uint32_t sum = checksum_of_a_busy_mix(SECOND);
    ck_assert_uint_eq(checksum_of_a_busy_mix(50), sum);
    ck_assert_uint_eq(sum, 3440886957);
}
END_TEST

START_TEST(nothing_is_lost_however_long_the_renderer_stalls)
{
    for (int i = 0; i < 5000; i++)
        kvga_mixer_stop(mixer, kvga_mixer_play_tone(mixer, &(kvga_tone){ 0 }, &looped));
    play(steady_sound(LEVEL), looped);
    assert_settles_at(LEVEL, LEVEL);
}
END_TEST

START_TEST(missing_and_empty_things_are_silent)
{
    ck_assert_uint_eq(kvga_mixer_play_tone(NULL, &(kvga_tone){ 0 }, NULL), KVGA_VOICE_NONE);
    ck_assert_uint_eq(kvga_mixer_play_sound(mixer, NULL, NULL), KVGA_VOICE_NONE);
    kvga_mixer_play_music(NULL, NULL, NULL);
    ck_assert(!kvga_mixer_playing(NULL, KVGA_VOICE_MUSIC));
    play(kvga_sound_from_pcm(NULL, 0, (kvga_pcm_format){ 0 }, NULL), looped);
    play(steady_sound(LEVEL), (kvga_play_desc){ .volume = -1 });
    assert_settles_at(0, 0);
}
END_TEST

START_TEST(impossible_pcm_is_refused)
{
    kvga_error error;
    ck_assert_ptr_null(kvga_sound_from_pcm(NULL, 0, (kvga_pcm_format){ .channels = 6 }, &error));
    assert_error(&error, KVGA_ERROR_UNSUPPORTED, "6 channels");
    ck_assert_ptr_null(kvga_sound_from_pcm(NULL, 0, (kvga_pcm_format){ .rate = 44 }, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "44 Hz");
    ck_assert_ptr_null(kvga_sound_from_pcm(NULL, SIZE_MAX, (kvga_pcm_format){ 0 }, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "samples");
}
END_TEST

void add_tests(TCase *tests)
{
    add_mixer_fixture(tests);
    tcase_add_test(tests, one_voice_passes_exactly_and_loops_without_a_seam);
    tcase_add_test(tests, every_change_is_a_ramp);
    tcase_add_test(tests, a_sound_that_ends_far_from_zero_fades);
    tcase_add_test(tests, the_oldest_voice_gives_way_but_not_a_loop_or_the_music);
    tcase_add_test(tests, a_pause_keeps_the_place);
    tcase_add_test(tests, a_loud_mix_is_turned_down_and_recovers);
    tcase_add_loop_test(tests, any_rate_and_pitch_give_a_clean_note, 0, 6);
    tcase_add_loop_test(tests, the_mix_is_the_same_in_any_portions_and_on_any_cpu, 0,
                        KVGA_CPU_TIERS);
    tcase_add_test(tests, nothing_is_lost_however_long_the_renderer_stalls);
    tcase_add_test(tests, missing_and_empty_things_are_silent);
    tcase_add_test(tests, impossible_pcm_is_refused);
}
