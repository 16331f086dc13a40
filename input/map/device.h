/* One device that games listen to: what it is, how it is mapped, and what it holds. */
#pragma once

#include "input/map/mapping.h"

enum { KV_NO_PLAYER = -1 };

typedef struct kv_device {
    /* Set by its owner. */
    const struct libevdev *evdev; /* For its axes' ranges; NULL for a window. */
    kv_profile profile;
    kv_mapping guess; /* Its mapping before the configuration's rules. */

    /* Set by the panel. */
    struct kv_device *next;
    kv_mapping mapping;
    int pinned_player;           /* From 1, or 0. */
    bool settled;                /* Its players are no longer open to change. */
    int players[KVGA_PLAYERS];   /* Of each seat, from 0. */
    uint16_t held[KVGA_PLAYERS]; /* Each seat's controls. */
    bool keys[KEY_CNT];
    int8_t sides[ABS_CNT]; /* Where each axis points: -1, 0 or 1. */
} kv_device;
