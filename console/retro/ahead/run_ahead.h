/* Showing the picture of a later frame, which hides a game's own lag: whether, and by how much. */
#pragma once

#include "console/retro/ahead/twin.h"

/* Zeroed, it is off. */
typedef struct run_ahead {
    bool on, is_auto;
    int frames; /* Ahead, at present. */
    int patience_ms;
    core_twin twin;
    int rest_ticks;      /* Until there may be another twin. */
    int penalty_ticks;   /* The rest after the last trouble, unless that is long past. */
    int good_ticks;      /* Since then. */
    int stateless_ticks; /* In a row. */

    /* For auto. */
    int lag;                    /* The game's own. */
    int proof_ticks;            /* For which the twin has been right since that was known. */
    int doubts;                 /* How often a lag of 0 has stopped it. */
    int idle_ticks;             /* In a row, with a twin that did not run ahead. */
    int64_t frame_ns, state_ns; /* Mean CPU times. */
    uint64_t missed;            /* Vblanks, as last seen. */
    int recent_misses;          /* With a twin. Each counts for a while. */
} run_ahead;

/* Takes the app's setting. */
void run_ahead_init(struct retro_host *host);

/* As host_run_frame, for a tick that has one frame. It may leave a preview in the host's video. */
void run_ahead_frame(struct retro_host *host);

/* Call it when anything else happens to the core, and at the end. */
void run_ahead_interrupt(struct retro_host *host);

/* The most frames that leave half of a tick free, even on one CPU. It favours the present number.
 */
int run_ahead_affordable(int64_t frame_ns, int64_t state_ns, int64_t tick_ns, int present);
