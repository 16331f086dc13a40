/* One device that games listen to: what it is, how it is mapped, and what it holds. */
#pragma once

#include "input/map/mapping.h"

enum { KV_NO_PLAYER = -1 };

/* What a key does is settled as it goes down. */
typedef struct kv_key {
    bool down;
    bool presses; /* It works the control that it is mapped to. */
    bool types;   /* The game sees it as a key. */
} kv_key;

typedef struct kv_axis {
    int16_t position; /* As kv_axis_position gives it. */
    int8_t side;      /* Where it points: -1, 0 or 1. */
    bool reported;    /* Until then it is at rest, wherever that may be. */
} kv_axis;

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
    uint32_t held[KVGA_PLAYERS]; /* Each seat's controls. */
    kv_key keys[KEY_CNT];
    kv_axis axes[ABS_CNT];
    bool aims;       /* This report places the pointer. */
    bool incomplete; /* A pad with no Start or no Select, and not by the user's choice. */
    bool offered;    /* The wizard. */
} kv_device;
