#include <math.h>
#include <stdlib.h>

#include "runtime/audio/resampler.h"
#include "tests/audio/listen.h"

enum { SETTLING = 1000, HEARD = 1500, BEND_PPM = 1647 /* An NES on a 60 Hz display. */ };

/* Those of the SNES, the Game Boy and its Advance, the CD, and cores that leave the work to us. */
static const int rates[] = { 32000, 32040, 32768,  44100,  48000,  53267,
                             65536, 96000, 131072, 384000, 2097152 };

static kv_resampler resampler;

static void start(int rate)
{
    resampler = (kv_resampler){ 0 };
    kv_resampler_init(&resampler, rate);
    kv_resampler_bend(&resampler, BEND_PPM);
}

/* Returns the last HEARD frames of a tone, once what came before it has died away. */
static frame *resample_tone(double hz)
{
    static frame out[SETTLING + HEARD];
    int count = kv_resampler_wants(&resampler, KV_COUNT(out));
    int16_t *sine = make_sine(hz, resampler.rate, count);
    int made = 0;
    for (int taken = 0; taken < count;) {
        taken += kv_resampler_write(&resampler, sine + taken, 1, count - taken);
        made += kv_resampler_read(&resampler, out + made, (int)KV_COUNT(out) - made);
    }
    ck_assert_int_eq(made, KV_COUNT(out));
    free(sine);
    return out + SETTLING;
}

static double decibels(double power)
{
    return 10 * log10(power / (SINE_PEAK * SINE_PEAK / 2.0));
}

/* The levels of the sine at `hz` that fits best, and of all that is left. */
static void fit_sine(frame *frames, double hz, double *tone_db, double *rest_db)
{
    double cc = 0, ss = 0, cs = 0, xc = 0, xs = 0, xx = 0;
    for (int i = 0; i < HEARD; i++) {
        double angle = 2 * M_PI * hz * i / SECOND;
        double c = cos(angle), s = sin(angle), x = frames[i][LEFT];
        cc += c * c, ss += s * s, cs += c * s, xc += x * c, xs += x * s, xx += x * x;
    }
    double a = (xc * ss - xs * cs) / (cc * ss - cs * cs);
    double b = (xs * cc - xc * cs) / (cc * ss - cs * cs);
    *tone_db = decibels((a * a + b * b) / 2);
    *rest_db = decibels((xx - a * xc - b * xs) / HEARD);
}

START_TEST(a_sweep_to_10_khz_is_flat_with_noise_and_aliasing_60_db_down)
{
    start(rates[_i]);
    double speed = (double)resampler.step / 0x1p32 * SECOND / rates[_i];
    ck_assert_double_eq_tol(speed, 1 - BEND_PPM / 1e6, 1e-6);
    for (int hz = 10000; hz > 0; hz -= rates[_i] > 200000 ? 3300 : 550) {
        double tone_db, rest_db;
        fit_sine(resample_tone(hz), hz * speed, &tone_db, &rest_db);
        ck_assert_msg(fabs(tone_db) < 0.1 && rest_db < -60, "%d Hz at %d: %.2f dB, noise %.1f dB",
                      hz, rates[_i], tone_db, rest_db);
    }
}
END_TEST

START_TEST(what_would_fold_into_hearing_is_60_db_down)
{
    start(rates[_i]);
    for (int hz = 29000; hz < rates[_i] / 2; hz += hz / 3)
        ck_assert_int_lt(peak(resample_tone(hz), HEARD, LEFT), SINE_PEAK / 1000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_sweep_to_10_khz_is_flat_with_noise_and_aliasing_60_db_down, 0,
                        KV_COUNT(rates));
    tcase_add_loop_test(tests, what_would_fold_into_hearing_is_60_db_down, 6, 10);
}
