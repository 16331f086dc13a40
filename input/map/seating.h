/* Which pad is which player.
 *
 * Pads are ordered by port. USB finds them in any order, and often after a game has started, so the
 * order is worked out afresh whenever one arrives. A pad settles, and is never moved again, once it
 * is played with or any pad is unplugged. One that comes back gets its old place if that is free.
 */
#pragma once

#include "input/map/device.h"

/* Who last had each player's place. Zeroed, nobody has. */
typedef struct kv_seating {
    kv_profile owners[KVGA_PLAYERS];
} kv_seating;

/* Gives players to all in the list that are not settled. `reserved` has a bit for each player whom
 * the configuration gives to a particular device. */
void kv_seating_arrange(const kv_seating *seating, kv_device *devices, unsigned reserved);

/* Keeps a pad's places for its return, and settles the others. */
void kv_seating_leave(kv_seating *seating, kv_device *devices, const kv_device *leaving);
