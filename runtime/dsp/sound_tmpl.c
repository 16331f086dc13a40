#include <stdlib.h>
#include <string.h>

#include "runtime/dsp/sound.h"
#include "runtime/dsp/sound_filter.h"

/* These loops are plain enough for a compiler to vectorise, once it is told that it should. */
#ifdef KV_TIER_PORTABLE
#define HOT_LOOP _Pragma("GCC unroll 8")
#define HOT_LOOP_WITH(clause) HOT_LOOP
#else
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wpass-failed" /* Clang's, when it is not optimising for speed. */
#define PRAGMA(text) _Pragma(#text)
#define HOT_LOOP PRAGMA(omp simd)
#define HOT_LOOP_WITH(clause) PRAGMA(omp simd clause)
#endif

/* `length` is the filter's as a constant, or 0 for any. */
KV_INLINE void filter_by(int16_t (*restrict out)[2], int count, kv_filter filter, uint64_t position,
                         uint64_t step, int length)
{
    int taps = length ? length : filter.length;
    for (int16_t(*end)[2] = out + count; out < end; out++, position += step) {
        uint32_t first = (uint32_t)(position >> 32);
        uint32_t phase = (uint32_t)position >> (32 - KV_FILTER_BITS) & -taps;
        kv_filter_frame(*out, filter.taps + phase, filter.left + first, filter.right + first, taps);
    }
}

static void filter(int16_t (*out)[2], int count, const kv_filter *self, uint64_t position,
                   uint64_t step)
{
    assert(self->length >= KV_TAP_GROUP && (self->length & (self->length - 1)) == 0);
    if (self->length == KV_TAP_GROUP)
        filter_by(out, count, *self, position, step, KV_TAP_GROUP);
    else if (self->length == 2 * KV_TAP_GROUP)
        filter_by(out, count, *self, position, step, 2 * KV_TAP_GROUP);
    else
        filter_by(out, count, *self, position, step, 0);
}

static void square(int32_t *wave, int count, kv_oscillator from, uint32_t fall, int32_t high,
                   int32_t low)
{
    HOT_LOOP
    for (int i = 0; i < count; i++)
        wave[i] = from.phase + i * from.step < fall ? high : low;
}

KV_INLINE int32_t rise(kv_oscillator from, int i, int32_t peak)
{
    return (int32_t)(((from.phase + i * from.step) >> 16) * 2 * peak >> 16) - peak;
}

static void incline(int32_t *wave, int count, kv_oscillator from, int32_t peak, bool folded)
{
    if (folded) {
        HOT_LOOP
        for (int i = 0; i < count; i++)
            wave[i] = peak - 2 * abs(rise(from, i, peak));
    } else {
        HOT_LOOP
        for (int i = 0; i < count; i++)
            wave[i] = rise(from, i, peak);
    }
}

KV_INLINE int32_t at_level(int32_t sample, int32_t level)
{
    return sample * (level >> (KV_LEVEL_BITS - KV_GAIN_BITS)) >> KV_GAIN_BITS;
}

KV_INLINE void add_sides(int32_t (*restrict out)[2], const int32_t *restrict wave, int count,
                         int32_t left, int32_t left_slope, int32_t right, int32_t right_slope)
{
    HOT_LOOP
    for (int i = 0; i < count; i++) {
        out[i][0] += at_level(wave[i], left + (i + 1) * left_slope);
        out[i][1] += at_level(wave[i], right + (i + 1) * right_slope);
    }
}

static void add_wave(int32_t (*out)[2], const int32_t *wave, int count, const int32_t level[2],
                     const int32_t slope[2])
{
    bool steady = !slope[0] && !slope[1], centred = level[0] == level[1] && slope[0] == slope[1];
    if (steady && centred)
        add_sides(out, wave, count, level[0], 0, level[0], 0);
    else if (steady)
        add_sides(out, wave, count, level[0], 0, level[1], 0);
    else if (centred)
        add_sides(out, wave, count, level[0], slope[0], level[0], slope[0]);
    else
        add_sides(out, wave, count, level[0], slope[0], level[1], slope[1]);
}

KV_INLINE void add_by(int32_t (*restrict out)[2], int32_t (*restrict frames)[2], int count,
                      int32_t left, int32_t right)
{
    HOT_LOOP
    for (int i = 0; i < count; i++) {
        out[i][0] += frames[i][0] * left >> KV_GAIN_BITS;
        out[i][1] += frames[i][1] * right >> KV_GAIN_BITS;
    }
}

static void add_frames(int32_t (*out)[2], int32_t (*frames)[2], int count, const int32_t gain[2])
{
    enum { UNITY = 1 << KV_GAIN_BITS };
    if (gain[0] == UNITY && gain[1] == UNITY)
        add_by(out, frames, count, UNITY, UNITY);
    else
        add_by(out, frames, count, gain[0], gain[1]);
}

static void widen(int32_t *restrict out, const int16_t *restrict samples, int count)
{
    HOT_LOOP
    for (int i = 0; i < count; i++)
        out[i] = samples[i];
}

static bool narrow(int16_t *restrict out, const int32_t *restrict samples, int count)
{
    uint32_t seen = 0;
    HOT_LOOP_WITH(reduction(| : seen))
    for (int i = 0; i < count; i++) {
        seen |= (uint32_t)samples[i] - INT16_MIN;
        out[i] = (int16_t)samples[i];
    }
    return seen <= UINT16_MAX;
}

static void part(int16_t *restrict left, int16_t *restrict right, const int16_t *restrict samples,
                 int count)
{
    HOT_LOOP
    for (int i = 0; i < count; i++) {
        left[i] = samples[2 * i];
        right[i] = samples[2 * i + 1];
    }
}

void KV_TIERED(kv_sound_kernels_init)(void)
{
    kv_sound_kernels = (struct kv_sound_kernels){
        filter, square, incline, add_wave, add_frames, widen, narrow, part,
    };
}
