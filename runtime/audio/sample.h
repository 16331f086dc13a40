/* A sound that is PCM in memory. */
#pragma once

#include "runtime/audio/sound.h"

/* The frames that a looping voice repeats: from `start` to just before `end`. */
typedef struct kv_loop {
    int64_t start, end;
} kv_loop;

enum { KV_SEAM_FRAMES = 6 };

typedef struct kv_sample {
    kvga_sound sound;
    kvga_pcm_format format;
    size_t frames;
    kv_loop loop;
    /* The frames around the loop's end as a looping voice hears them, for interpolation. */
    int16_t seam[KV_SEAM_FRAMES * KV_SIDES];
    struct kv_sample *looped; /* If it is not NULL, a looping voice plays this instead. */
    int16_t *samples;         /* In `storage`, with a margin on both sides. */
    int16_t storage[];
} kv_sample;

/* Makes room for `frames`. The caller writes up to so many to `samples`, and seals it. */
kv_sample *kv_sample_create(uint64_t frames, kvga_pcm_format format, kvga_error *error);

/* A loop with no end, or one past the sound's, ends with the sound. An empty one is all of it. */
kvga_sound *kv_sample_seal(kv_sample *sample, size_t frames, kv_loop loop);

/* Makes a sealed sample's loop run backwards once it has been reached, or else back and forth. */
bool kv_sample_turn_loop(kv_sample *sample, bool alternates, kvga_error *error);
