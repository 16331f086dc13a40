/* Follows each frame from the reading of its input to the vblank that shows it. The loop tells it
 * the time. */
#pragma once

#include "app/delay.h"
#include "backends/display.h"

enum { KV_TIMING_FLIGHTS = 2, KV_LAG_BINS = 1664 };

/* A frame that waits for its flip. */
typedef struct kv_flight {
    uint64_t flip; /* The status's `flips` once it is shown; 0 for no frame. */
    uint64_t aim;  /* The vblank that it was started for; 0 if it had none. */
    int64_t input_ns, work_ns;
} kv_flight;

/* Sums since their reader last cleared them. */
typedef struct kv_timing_sums {
    int64_t frames, work_ns, worst_work_ns;
    int64_t flips, lag_ns;
} kv_timing_sums;

/* It starts zeroed, but for `reads_late`. */
typedef struct kv_timing {
    bool reads_late;
    kv_delay delay;
    int64_t start_ns; /* When work on the coming frame was to start. */
    uint64_t aim;
    int64_t input_ns; /* When the input was last read. The loop sets it. */
    kv_flight flights[KV_TIMING_FLIGHTS];
    kv_timing_sums sums;
    uint32_t lags[KV_LAG_BINS]; /* A histogram. */
} kv_timing;

/* A tick is due at the vblank that has just completed a flip. Returns when to start it. */
int64_t kv_timing_start_at_vblank(kv_timing *timing, const kv_display_status *display,
                                  int64_t now_ns);

/* A tick is due by the clock. */
void kv_timing_start_now(kv_timing *timing, int64_t now_ns);

/* The display has just been given a tick's frame. */
void kv_timing_note_present(kv_timing *timing, const kv_display_status *display, int64_t now_ns);

/* Call it after each dispatch, which may have completed a flip. */
void kv_timing_note_dispatch(kv_timing *timing, const kv_display_status *display);

/* From input to vblank, within 1%. It is 0 if no vblank has shown a frame. */
int kv_timing_median_lag_us(const kv_timing *timing);
