/* A stream's frames on their way from the game's thread to the audio thread, at the mixer's rate.
 *
 * The reader watches how low the queue gets, and asks the writer to make frames a little faster or
 * slower so as to keep that low point steady. The low point, unlike the average, does not depend
 * on how much is written or read at a time. */
#pragma once

#include <stdatomic.h>

#include "runtime/audio/sound.h"

enum {
    KV_QUEUE_FRAMES = 1 << 16, /* Over a second, for the slowest tick rate. */
    KV_PPM = 1000000,
};

typedef struct kv_stream_queue {
    kvga_sound sound;

    int16_t frames[KV_QUEUE_FRAMES][KV_SIDES];
    atomic_uint written, read; /* Counts of frames, which wrap. */
    atomic_bool overflowed, closed;
    atomic_int bend_ppm; /* How many more frames the reader wants. */

    /* The reader's. */
    int waited;    /* Frames since there has been something to read, until it starts. */
    bool broken;   /* The next frame does not follow from the last. */
    int window;    /* Frames read since the last adjustment. */
    int low_point; /* In that window. */
    int drift_ppm; /* Between the two clocks, as far as it has been learned. */
    kv_mix_frame last, offset;
} kv_stream_queue;

kv_stream_queue *kv_stream_queue_create(kvga_error *error);

void kv_stream_queue_write(kv_stream_queue *queue, int16_t (*frames)[KV_SIDES], unsigned count);
