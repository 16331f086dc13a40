/* The overlay that tells an owner how their board is doing. */
#pragma once

#include "app/overlay.h"
#include "app/timing.h"

/* It starts zeroed, and its owner frees `copy.items`. */
typedef struct kv_meter {
    char text[96];
    kv_frame_copy copy;
} kv_meter;

/* Once a tick. It takes the sums now and then, and points the frame to a copy with the figures. */
void kv_meter_mark(kv_meter *meter, kv_timing_sums *sums, uint64_t missed, kvga_frame *frame);
