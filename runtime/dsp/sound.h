/* Kernels: the loops of the mixer that touch every frame. A frame is left, then right. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "runtime/dsp/tier.h"

enum {
    KV_GAIN_BITS = 12,  /* Of a gain's fraction. */
    KV_LEVEL_BITS = 20, /* Of a level's, which is a gain fine enough to change in every frame. */

    KV_TAP_BITS = 14,    /* Of a tap's fraction. */
    KV_FILTER_BITS = 14, /* A filter holds 2 to this power of taps, in all its phases. */
    KV_TAP_GROUP = 16,
};

/* A polyphase filter, and what it reads. */
typedef struct kv_filter {
    const int16_t *taps; /* `length` for each phase, in order of phase. */
    int length;          /* A power of two, KV_TAP_GROUP or more. */
    const int16_t *left, *right;
} kv_filter;

/* A wave's place in its cycle, of 2 to the 32nd, and how far that moves in a frame. */
typedef struct kv_oscillator {
    uint32_t phase, step;
} kv_oscillator;

extern struct kv_sound_kernels {
    /* Each frame is made from `length` samples that start at the position, which is 32.32. */
    void (*filter)(int16_t (*out)[2], int count, const kv_filter *filter, uint64_t position,
                   uint64_t step);

    /* `high` while the phase is below `fall`, and then `low`. */
    void (*square)(int32_t *wave, int count, kv_oscillator from, uint32_t fall, int32_t high,
                   int32_t low);

    /* From -peak up to peak in a cycle, or if it is `folded`, up and down again. */
    void (*incline)(int32_t *wave, int count, kv_oscillator from, int32_t peak, bool folded);

    /* Each side's level moves by its slope before each frame. */
    void (*add_wave)(int32_t (*out)[2], const int32_t *wave, int count, const int32_t level[2],
                     const int32_t slope[2]);

    void (*add_frames)(int32_t (*out)[2], int32_t (*frames)[2], int count, const int32_t gain[2]);

    void (*widen)(int32_t *out, const int16_t *samples, int count);

    /* Returns whether every sample fitted. */
    bool (*narrow)(int16_t *out, const int32_t *samples, int count);

    /* Parts frames into their sides. */
    void (*part)(int16_t *left, int16_t *right, const int16_t *samples, int count);
} kv_sound_kernels __attribute__((visibility("hidden")));

KV_DECLARE_TIERED(kv_sound_kernels_init);
