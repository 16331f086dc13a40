#include "app/timing.h"

#include "base/divide.h"
#include "os/clock.h"

enum { BINS_PER_OCTAVE = 64 };

static int bin_of(int us)
{
    int shift = 0;
    while (us >> shift >= 2 * BINS_PER_OCTAVE)
        shift++;
    return shift * BINS_PER_OCTAVE + (us >> shift);
}

static int middle_of(int bin)
{
    int shift = kv_max(bin / BINS_PER_OCTAVE - 1, 0);
    return ((bin - shift * BINS_PER_OCTAVE) << shift) + (1 << shift) / 2;
}

int64_t kv_timing_start_at_vblank(kv_timing *timing, const kv_display_status *display,
                                  int64_t now_ns)
{
    kv_timing_start_now(timing, now_ns);
    /* Whoever asks for a third buffer wants a frame in hand. */
    if (!timing->reads_late || !display->vblank_ns || display->flip_ahead)
        return now_ns;
    /* DRM stamps the end of the blanking, which may be yet to come. A flip must beat its start. */
    timing->start_ns = kv_min64(display->vblank_ns, now_ns) + timing->delay.wait_ns;
    timing->aim = display->vblanks + 1;
    return timing->start_ns;
}

void kv_timing_start_now(kv_timing *timing, int64_t now_ns)
{
    timing->start_ns = now_ns;
    timing->aim = 0;
}

void kv_timing_note_present(kv_timing *timing, const kv_display_status *display, int64_t now_ns)
{
    if (!timing->input_ns)
        return; /* The first frame comes before any tick. */
    int64_t work_ns = now_ns - timing->start_ns;
    timing->sums.frames++;
    timing->sums.work_ns += work_ns;
    timing->sums.worst_work_ns = kv_max64(timing->sums.worst_work_ns, work_ns);

    uint64_t flip = display->flips + display->flip_ahead + display->flip_pending;
    if (flip > display->flips)
        timing->flights[flip % KV_TIMING_FLIGHTS] =
            (kv_flight){ flip, timing->aim, timing->input_ns, work_ns };
}

void kv_timing_note_dispatch(kv_timing *timing, const kv_display_status *display)
{
    kv_flight *flight = &timing->flights[display->flips % KV_TIMING_FLIGHTS];
    if (!flight->flip || flight->flip != display->flips)
        return;
    flight->flip = 0;
    if (!display->refresh_mhz || !display->vblank_ns)
        return;

    int64_t lag_ns = display->vblank_ns - flight->input_ns;
    timing->lags[bin_of(kv_clamp(kv_divide(lag_ns, KV_NS_PER_US), 0, INT32_MAX))]++;
    timing->sums.flips++;
    timing->sums.lag_ns += lag_ns;
    if (!flight->aim)
        return;
    int64_t period_ns = kv_divide(INT64_C(1000) * KV_NS_PER_SECOND, display->refresh_mhz);
    int missed = kv_clamp((int64_t)(display->vblanks - flight->aim), 0, INT32_MAX);
    kv_delay_learn(&timing->delay, period_ns, flight->work_ns, missed);
}

int kv_timing_median_lag_us(const kv_timing *timing)
{
    int64_t left = 0;
    for (int bin = 0; bin < KV_LAG_BINS; bin++)
        left += timing->lags[bin];
    int bin = 0;
    for (left = (left + 1) / 2; left > timing->lags[bin]; bin++)
        left -= timing->lags[bin];
    return middle_of(bin);
}
