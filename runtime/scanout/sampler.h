/* Guesses, from a few samples of each frame, whether all of the picture keeps changing, as in a
 * scroll or a fade. Looking for the spans that have changed is then a waste. */
#pragma once

#include <kmsvga/frame.h>

enum { KV_SAMPLES = 32 };

/* It starts zeroed. */
typedef struct kv_sampler {
    uint64_t samples[KV_SAMPLES];
    bool all_changed; /* In the last frame. */
} kv_sampler;

/* Returns whether nearly all has changed in this frame, and in the one before. A `first` frame
 * is compared with none. */
bool kv_sampler_take(kv_sampler *sampler, const kvga_frame *frame, bool first);
