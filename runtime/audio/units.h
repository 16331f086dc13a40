/* The mixer's numbers. They are all integers, so that every CPU makes the same samples. */
#pragma once

#include <kmsvga/audio.h>

#include "base/core.h"
#include "base/divide.h"

enum {
    KV_SIDES = 2, /* Left, then right. */
    KV_FRAMES_PER_MS = KVGA_MIXER_RATE / 1000,
    KV_BLOCK_FRAMES = 256, /* The most that a sound is asked for at once. */
    KV_RAMP_FRAMES = 128,  /* What a change of loudness takes, so as not to click. */
    KV_PERCENT = 100,
    KV_MAX_VOLUME = 400,
};

/* A frame while it is being mixed: on the scale of int16_t, with room to exceed it. */
typedef int32_t kv_mix_frame[KV_SIDES];

/* The percentage that a side gets. The centre leaves both whole. */
static inline int kv_pan_share(int pan, int side)
{
    return KV_PERCENT - kv_max(side == 0 ? pan : -pan, 0);
}

/* Samples of 8 bits are unsigned, with silence at 128. */
static inline void kv_samples_from_8_bits(int16_t *out, const uint8_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = (int16_t)((samples[i] - 128) * 256);
}

/* How many of `from`, `from + step` and so on lie below `end`, up to `most`. */
static inline int kv_steps_before(uint64_t end, uint64_t from, uint64_t step, int most)
{
    if (from >= end)
        return 0;
    return (int)kv_min64(most, (int64_t)kv_divide_unsigned(end - from - 1, step) + 1);
}
