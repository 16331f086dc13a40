/* The mixer's numbers. They are all integers, so that every CPU makes the same samples. */
#pragma once

#include <kmsvga/audio.h>

#include "base/core.h"

enum {
    KV_SIDES = 2, /* Left, then right. */
    KV_FRAMES_PER_MS = KVGA_MIXER_RATE / 1000,
    KV_BLOCK_FRAMES = 256, /* The most that a sound is asked for at once. */
    KV_RAMP_FRAMES = 128,  /* What a change of loudness takes, so as not to click. */
    KV_PERCENT = 100,
    KV_MAX_VOLUME = 400,
};

/* A frame while it is being mixed: on the scale of int16_t, with room to exceed it. */
typedef int32_t kv_mix_frame[KV_SIDES];

/* The percentage that a side gets. The centre leaves both whole. */
static inline int kv_pan_share(int pan, int side)
{
    return KV_PERCENT - kv_max(side == 0 ? pan : -pan, 0);
}
