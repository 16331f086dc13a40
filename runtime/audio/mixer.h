/* The mixer's two sides: the game's, in mixer.c, and the audio thread's, in render.c.
 *
 * The game does not queue commands. It keeps a plan of what should be playing, and posts a copy
 * after each change; the renderer takes the latest and makes it so. Nothing can overflow, however
 * long either side stalls. Each copy holds references to its sounds, which the game's side drops
 * once the renderer is done with that copy. */
#pragma once

#include <stdatomic.h>

#include "runtime/audio/sound.h"

enum {
    KV_MUSIC_SLOT = KVGA_MIXER_VOICES,
    KV_STREAM_SLOT,
    KV_OPL_SLOT,
    KV_SPEAKER_SLOT,
    KV_SLOTS,
    /* The renderer's old one and its new one, one posted, and one to write. */
    KV_PLAN_COPIES = 4,
};

/* What one voice should be doing. */
typedef struct kv_order {
    kvga_voice serial; /* New for each playing; KVGA_VOICE_NONE for none. */
    kvga_sound *sound; /* NULL for the tone. */
    kvga_tone tone;
    int volume, pan;
    kv_pitch transpose;
    bool loop, paused;
} kv_order;

typedef struct kv_plan {
    kv_order orders[KV_SLOTS];
    int master_volume;
} kv_plan;

typedef struct kv_plan_copy {
    kv_plan plan;
    bool holds_sounds;  /* The game's side alone uses this. */
    atomic_bool in_use; /* Posted, or the renderer's. */
} kv_plan_copy;

typedef struct kv_ramp {
    int32_t gain[KV_SIDES], target[KV_SIDES];
    int frames_left;
} kv_ramp;

typedef struct kv_player {
    const kv_order *order; /* In the renderer's copy of the plan; NULL when idle. */
    kv_ramp ramp;
    bool ended;        /* Its last frame is fading. */
    kv_mix_frame last; /* Before the gain. */
    kv_cursor cursor;
} kv_player;

typedef struct kv_limiter {
    int32_t reduction;
    int hold_frames;
} kv_limiter;

struct kvga_mixer {
    /* The game's. */
    kv_plan plan;
    kvga_voice last_serial;

    /* Shared. */
    kv_plan_copy copies[KV_PLAN_COPIES];
    _Atomic(kv_plan_copy *) posted;
    _Atomic kvga_voice finished[KV_SLOTS]; /* The last serial that came to its end in each slot. */

    /* The renderer's. */
    kv_plan_copy *current;
    kv_player players[KV_SLOTS];
    kv_mix_frame bus[KV_BLOCK_FRAMES + KV_RAMP_FRAMES]; /* Fades may run on past a block. */
    kv_limiter limiter;
};

/* Starts a sound on one of the voices that have a name, such as KVGA_VOICE_STREAM. */
void kv_mixer_play_on(kvga_mixer *mixer, kvga_voice voice, kvga_sound *sound);
