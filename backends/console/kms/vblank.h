/* Counts vblanks from flip events, and notices drivers that only pretend to have them. */
#pragma once

#include "backends/display.h"

typedef struct kv_vblank_counter {
    int refresh_mhz; /* 0 if flips do not wait for vblanks. */
    bool counting;   /* The last event is one to count from. Clear it when the mode is set. */
    uint32_t last_sequence;
    int64_t last_us;
    int hasty_flips;
} kv_vblank_counter;

/* `refresh_mhz` is the mode's, or 0 if the driver admits to having no vblank. */
kv_vblank_counter kv_vblank_counter_make(int refresh_mhz);

/* Adds a completed flip to the status. */
void kv_vblank_count(kv_vblank_counter *counter, uint32_t sequence, int64_t time_us,
                     kv_display_status *status);
