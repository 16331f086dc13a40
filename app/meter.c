#include "app/meter.h"

#include <inttypes.h>
#include <stdio.h>

#include "os/clock.h"

enum { FRAMES_PER_READING = 30 };

static double mean_ms(int64_t sum_ns, int64_t count)
{
    return (double)sum_ns / (double)count / KV_NS_PER_MS;
}

static void take_reading(kv_meter *meter, kv_timing_sums *sums, uint64_t missed)
{
    char lag[48] = "No vblank";
    if (sums->flips)
        snprintf(lag, sizeof lag, "Lag %.1f ms, missed %" PRIu64,
                 mean_ms(sums->lag_ns, sums->flips), missed);
    snprintf(meter->text, sizeof meter->text, "Frame %.1f ms, worst %.1f\n%s",
             mean_ms(sums->work_ns, sums->frames), mean_ms(sums->worst_work_ns, 1), lag);
    *sums = (kv_timing_sums){ 0 };
}

void kv_meter_mark(kv_meter *meter, kv_timing_sums *sums, uint64_t missed, kvga_frame *frame)
{
    if (sums->frames >= (meter->text[0] ? FRAMES_PER_READING : 1))
        take_reading(meter, sums, missed);
    kv_overlay target = kv_overlay_copy(&meter->copy, frame);
    target.text_at_top = true;
    kv_overlay_text(&target, meter->text);
}
