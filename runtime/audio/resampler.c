#include "runtime/audio/resampler.h"

#include <stdlib.h>

enum {
    /* A group of taps serves up to this rate. Each doubling of the rate doubles the taps and halves
     * the phases, so the filter keeps its shape in time. */
    GROUP_RATE = 1 << 16,
    HIGHEST_CUTOFF_HZ = 20000,

    /* The filter is worked out in fixed point, so that it is the same on every CPU. */
    FRACTION_BITS = 26,
    ONE = 1 << FRACTION_BITS,
    PI_SQUARED = 662337939, /* Times ONE. */
    SERIES_TERMS = 12,
    KAISER_SHAPE = 11, /* A quarter of the square of beta: the stop band is 68 dB down. */

    PPM_STEP = 4295, /* A millionth, with 32 bits of fraction. */
};

_Static_assert(KV_LONGEST_FILTER / KV_TAP_GROUP * GROUP_RATE >= KVGA_SOUND_MAX_RATE, "Too short");

static int64_t multiply(int64_t a, int64_t b)
{
    return a * b >> FRACTION_BITS;
}

/* sin(pi x) / (pi x), for x above 0: by its series within half of 0, which gives the rest. */
static int64_t sinc(int64_t x)
{
    int64_t whole = (x + ONE / 2) >> FRACTION_BITS, rest = x - whole * ONE;
    int64_t square = multiply(multiply(rest, rest), PI_SQUARED), sum = ONE;
    for (int k = SERIES_TERMS; k > 0; k -= 2)
        sum = ONE - (int32_t)multiply(sum, square) / (k * (k + 1));
    return (whole % 2 ? -sum : sum) * rest / x;
}

/* Kaiser's window for x from 0 to 1, by the series for Bessel's I0. Its peak is a little under 2.
 */
static int64_t window(int64_t x)
{
    enum { FIRST_TERM = ONE / 64 };
    int64_t square = KAISER_SHAPE * (ONE - multiply(x, x)), sum = FIRST_TERM;
    for (int k = SERIES_TERMS; k > 0; k--)
        sum = FIRST_TERM + (int32_t)multiply(sum, square) / (k * k);
    return sum;
}

/* The taps for a frame that falls `offset` after the sample just before their middle. Each is
 * rounded so that the sum so far is right, and thus a steady input comes out exactly. */
static void design_phase(int16_t *taps, int length, int64_t offset, int64_t bandwidth)
{
    int32_t ideal[KV_LONGEST_FILTER];
    int64_t total = 0;
    for (int i = 0; i < length; i++) {
        int64_t distance = llabs((int64_t)(i + 1 - length / 2) * ONE - offset);
        int64_t weight = window(distance / (length / 2));
        ideal[i] = (int32_t)multiply(sinc(multiply(distance, bandwidth)), weight);
        total += ideal[i];
    }
    int64_t ideal_sum = 0, sum = 0;
    for (int i = 0; i < length; i++) {
        ideal_sum += ideal[i];
        taps[i] = (int16_t)(((ideal_sum * (2 << KV_TAP_BITS) / total + 1) >> 1) - sum);
        sum += taps[i];
    }
}

void kv_resampler_init(kv_resampler *resampler, int rate)
{
    int length = KV_TAP_GROUP;
    while (length / KV_TAP_GROUP * GROUP_RATE < rate)
        length *= 2;
    resampler->rate = rate;
    resampler->length = length;
    resampler->held = length - 1;
    kv_resampler_bend(resampler, 0);

    /* The share of the input's spectrum that passes. */
    int64_t bandwidth = kv_min64(ONE / 16 * 15, (int64_t)ONE * 2 * HIGHEST_CUTOFF_HZ / rate);
    int phases = (int)KV_COUNT(resampler->taps) / length;
    for (int phase = 0; phase < phases; phase++)
        design_phase(resampler->taps + phase * length, length, ONE / (2 * phases) * (2 * phase + 1),
                     bandwidth);
}

void kv_resampler_bend(kv_resampler *resampler, int ppm)
{
    int64_t speed = (1LL << 32) - (int64_t)ppm * PPM_STEP;
    resampler->step = kv_divide(resampler->rate * speed, KVGA_MIXER_RATE);
}

int kv_resampler_write(kv_resampler *resampler, const int16_t *samples, int channels, size_t frames)
{
    int passed = (int)(resampler->position >> 32);
    resampler->position = (uint32_t)resampler->position;
    resampler->held -= passed;
    for (int side = 0; side < KV_SIDES; side++)
        memmove(resampler->sides[side], resampler->sides[side] + passed,
                resampler->held * sizeof *samples);

    size_t room = KV_RESAMPLER_FRAMES - resampler->held;
    int count = (int)(frames < room ? frames : room);
    int16_t *left = resampler->sides[0] + resampler->held;
    int16_t *right = resampler->sides[1] + resampler->held;
    if (channels == KV_SIDES) {
        kv_sound_kernels.part(left, right, samples, count);
    } else {
        memcpy(left, samples, count * sizeof *samples);
        memcpy(right, samples, count * sizeof *samples);
    }
    resampler->held += count;
    return count;
}

int kv_resampler_read(kv_resampler *resampler, int16_t (*out)[KV_SIDES], int count)
{
    uint64_t end = (uint64_t)kv_max(resampler->held - resampler->length + 1, 0) << 32;
    count = kv_steps_before(end, resampler->position, resampler->step, count);
    kv_filter filter = { resampler->taps, resampler->length, resampler->sides[0],
                         resampler->sides[1] };
    kv_sound_kernels.filter(out, count, &filter, resampler->position, resampler->step);
    resampler->position += count * resampler->step;
    return count;
}

int kv_resampler_read_wide(kv_resampler *resampler, kv_mix_frame *out, int count)
{
    int16_t frames[KV_BLOCK_FRAMES][KV_SIDES];
    count = kv_resampler_read(resampler, frames, count);
    kv_sound_kernels.widen((int32_t *)out, (int16_t *)frames, count * KV_SIDES);
    return count;
}

int kv_resampler_wants(const kv_resampler *resampler, int count)
{
    int last = (int)((resampler->position + (count - 1) * resampler->step) >> 32);
    return kv_max(last + resampler->length - resampler->held, 0);
}
