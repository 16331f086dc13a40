#include "backends/console/kms/vblank.h"

#include "os/clock.h"

/* An SPI panel's mode has no real timings, and works out at about 0.01 Hz. */
enum { SLOWEST_REAL_MHZ = 20000, FASTEST_REAL_MHZ = 600000 };

enum { HASTY_FLIPS_TOLERATED = 3, US_PER_KS = 1000000000 };

kv_vblank_counter kv_vblank_counter_make(int refresh_mhz)
{
    bool real = refresh_mhz >= SLOWEST_REAL_MHZ && refresh_mhz <= FASTEST_REAL_MHZ;
    return (kv_vblank_counter){ .refresh_mhz = real ? refresh_mhz : 0 };
}

void kv_vblank_count(kv_vblank_counter *counter, uint32_t sequence, int64_t time_us,
                     kv_display_status *status)
{
    int32_t vblanks = 1;
    if (counter->counting && counter->refresh_mhz) {
        vblanks = kv_max((int32_t)(sequence - counter->last_sequence), 1);
        bool hasty = time_us - counter->last_us < US_PER_KS / counter->refresh_mhz / 2;
        counter->hasty_flips = hasty ? counter->hasty_flips + 1 : 0;
        if (counter->hasty_flips > HASTY_FLIPS_TOLERATED)
            counter->refresh_mhz = 0;
    }
    counter->counting = true;
    counter->last_sequence = sequence;
    counter->last_us = time_us;
    status->flips++;
    status->vblanks += (uint64_t)vblanks;
    status->vblank_ns = time_us * KV_NS_PER_US;
    status->refresh_mhz = counter->refresh_mhz;
}
