#include "app/delay.h"

enum {
    MARGIN_NS = 2000000,    /* For waking up, and for the driver to take the flip. */
    HEADROOM_SHARE = 4,     /* A quarter of the cost is added, too. */
    STEPS_PER_PERIOD = 128, /* Under 1% a tick, which a stream of sound can follow. */
    PAUSE_VBLANKS = 4,      /* A stall this long is a load, and no head start would hide it. */
};

static void remember(kv_delay *delay, int64_t cost_ns)
{
    int32_t *peak = &delay->peaks_ns[delay->frames / KV_DELAY_BLOCK_FRAMES % KV_DELAY_BLOCKS];
    if (delay->frames++ % KV_DELAY_BLOCK_FRAMES == 0)
        *peak = 0;
    *peak = kv_clamp(cost_ns, *peak, INT32_MAX);
}

/* A spike that has come once is forgiven, and one that has come twice is allowed for. Whatever a
 * steady game's spread of costs, about two frames in the 4096 that are remembered pass this. */
static int32_t second_highest_peak(const kv_delay *delay)
{
    int32_t first = 0, second = 0;
    for (int i = 0; i < KV_DELAY_BLOCKS; i++) {
        second = kv_max(second, kv_min(first, delay->peaks_ns[i]));
        first = kv_max(first, delay->peaks_ns[i]);
    }
    return second;
}

void kv_delay_learn(kv_delay *delay, int64_t period_ns, int64_t work_ns, int missed)
{
    /* A frame that was handed over in time and still missed shows how early the driver needs it. */
    int64_t cost_ns = missed ? kv_max64(work_ns, period_ns - delay->wait_ns) : work_ns;
    if (!delay->catching_up && missed < PAUSE_VBLANKS)
        remember(delay, cost_ns);
    delay->catching_up = missed > 0;

    int64_t expected_ns = kv_max64(cost_ns, second_highest_peak(delay));
    int64_t latest_ns = period_ns - expected_ns - expected_ns / HEADROOM_SHARE - MARGIN_NS;
    int64_t wait_ns = kv_min64(delay->wait_ns + period_ns / STEPS_PER_PERIOD, latest_ns);
    delay->wait_ns = missed ? 0 : kv_max64(wait_ns, 0);
}
