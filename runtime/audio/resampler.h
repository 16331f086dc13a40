/* Brings PCM at a steady rate to the mixer's, through a windowed sinc in integers. */
#pragma once

#include "runtime/audio/units.h"
#include "runtime/dsp/sound.h"

enum {
    KV_LONGEST_FILTER = 1024,
    KV_RESAMPLER_ROOM = 1024,
    KV_RESAMPLER_FRAMES = KV_LONGEST_FILTER + KV_RESAMPLER_ROOM,
};

typedef struct kv_resampler {
    int rate, length;
    uint64_t position, step; /* In `sides`, with 32 bits of fraction. */
    int held;
    int16_t sides[KV_SIDES][KV_RESAMPLER_FRAMES];
    int16_t taps[1 << KV_FILTER_BITS];
} kv_resampler;

/* The resampler starts zeroed, and the rate is within a sound's limits. */
void kv_resampler_init(kv_resampler *resampler, int rate);

/* From now on it makes so many more frames in a million, or fewer. */
void kv_resampler_bend(kv_resampler *resampler, int ppm);

/* Takes as many mono or stereo frames as there is room for, and returns how many. There is room
 * for KV_RESAMPLER_ROOM once kv_resampler_read has run short. */
int kv_resampler_write(kv_resampler *resampler, const int16_t *samples, int channels,
                       size_t frames);

/* Makes up to `count` frames, and returns how many. */
int kv_resampler_read(kv_resampler *resampler, int16_t (*out)[KV_SIDES], int count);

/* The same for the mixer, of at most KV_BLOCK_FRAMES. */
int kv_resampler_read_wide(kv_resampler *resampler, kv_mix_frame *out, int count);

/* The frames that must be written before `count` can be read. */
int kv_resampler_wants(const kv_resampler *resampler, int count);
