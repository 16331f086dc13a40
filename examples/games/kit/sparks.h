/* Specks that fly out of things and fade. They are only for show, and draw on no game's luck. */
#pragma once

#include "kit/numbers.h"

typedef struct kit_spark {
    kvga_fixed x, y, vx, vy;
    int life;
    uint8_t ramp;
} kit_spark;

typedef struct kit_sparks {
    kit_spark all[256];
    int next; /* A new spark takes the place of the oldest. */
    kvga_random random;
    kvga_fixed gravity;
} kit_sparks;

/* `speed` is the quickest spark's, in pixels a tick. */
void kit_sparks_burst(kit_sparks *sparks, kvga_point from, int count, kvga_fixed speed,
                      uint8_t ramp);
void kit_sparks_update(kit_sparks *sparks);

/* `camera` is the place that is at the target's top left corner. */
void kit_sparks_draw(const kit_sparks *sparks, const kvga_surface *target, kvga_point camera);
