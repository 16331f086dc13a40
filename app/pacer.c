#include "app/pacer.h"

#include <stdlib.h>

#include "base/divide.h"

static const int64_t tick = 1000000000000;

/* The whole number that a / b is within 1% of, or 0. */
static int64_t whole_ratio(int64_t a, int64_t b)
{
    int64_t ratio = kv_divide(a + b / 2, b);
    return llabs(a - ratio * b) * 100 <= ratio * b ? ratio : 0;
}

/* Near a whole ratio the game runs a little fast or slow, and never judders. */
static int64_t credit_per_vblank(int tick_rate_mhz, int refresh_mhz)
{
    int64_t vblanks_per_tick = whole_ratio(refresh_mhz, tick_rate_mhz);
    if (vblanks_per_tick)
        return kv_divide(tick + vblanks_per_tick - 1, vblanks_per_tick);
    int64_t ticks_per_vblank = whole_ratio(tick_rate_mhz, refresh_mhz);
    if (ticks_per_vblank)
        return tick * ticks_per_vblank;
    return kv_divide(tick * tick_rate_mhz, refresh_mhz);
}

void kv_pacer_advance(kv_pacer *pacer, const kv_display_status *display, int64_t now_ns)
{
    /* Long enough to earn the whole catch-up at the slowest rate, and too short to overflow. */
    const int64_t longest_ns = 10000000000, most_vblanks = 1000;

    pacer->synced = display->refresh_mhz > 0 && display->flips != pacer->last_flips;
    if (!pacer->started) {
        pacer->credit = tick;
    } else if (pacer->synced) {
        uint64_t counted = pacer->last_flips ? display->vblanks - pacer->last_vblanks : 1;
        int64_t vblanks = kv_clamp((int64_t)counted, 1, (int)most_vblanks);
        pacer->credit += vblanks * credit_per_vblank(pacer->tick_rate_mhz, display->refresh_mhz);
        pacer->missed_vblanks += (uint64_t)vblanks - 1;
    } else {
        pacer->credit += kv_min64(now_ns - pacer->last_ns, longest_ns) * pacer->tick_rate_mhz;
    }
    pacer->credit = kv_min64(pacer->credit, KV_PACER_MAX_CATCH_UP * tick);
    pacer->started = true;
    pacer->last_ns = now_ns;
    pacer->last_flips = display->flips;
    pacer->last_vblanks = display->vblanks;
}

bool kv_pacer_take_tick(kv_pacer *pacer)
{
    if (pacer->credit < tick)
        return false;
    pacer->credit -= tick;
    return true;
}

int64_t kv_pacer_deadline_ns(const kv_pacer *pacer)
{
    return pacer->last_ns +
           kv_divide(tick - pacer->credit + pacer->tick_rate_mhz - 1, pacer->tick_rate_mhz);
}
