/* Decides how long after a vblank a tick starts, so that its input is fresh and its frame is still
 * ready for the next. It has no clock: it is told what each frame cost. */
#pragma once

#include "base/core.h"

enum { KV_DELAY_BLOCKS = 64, KV_DELAY_BLOCK_FRAMES = 64 };

/* Zeroed, it knows nothing and does not wait. */
typedef struct kv_delay {
    int64_t wait_ns; /* For the next tick. */
    bool catching_up;
    uint32_t frames;
    int32_t peaks_ns[KV_DELAY_BLOCKS]; /* The dearest frame of each recent block. */
} kv_delay;

/* `work_ns` runs from when the tick was to start until its frame was handed over. `missed` counts
 * the vblanks that passed without it. */
void kv_delay_learn(kv_delay *delay, int64_t period_ns, int64_t work_ns, int missed);
