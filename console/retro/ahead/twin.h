/* A copy of the running core, in a process of its own, that looks into the future.
 *
 * Loading a state changes the sound of some cores, such as Gambatte, so the real core never saves
 * or loads for this. Its twin runs each real frame beside it, saves, runs on, and goes back.
 * Nothing but pictures comes out of it. */
#pragma once

#include <sys/types.h>

#include "console/retro/video.h"

enum {
    MAX_AHEAD = 3,
    UNKNOWN_LAG = MAX_AHEAD + 1,
    PROBED_BUTTONS = 12,                        /* Those of a Super NES pad. */
    PROBE_TICKS = UNKNOWN_LAG + 1,              /* For each. */
    SWEEP_TICKS = PROBED_BUTTONS * PROBE_TICKS, /* For all. */
};

struct retro_host;

typedef struct twin_report {
    kvga_frame present; /* What the real core should have drawn. */
    kvga_frame future;  /* It has no pixels unless it was asked for, and there was a state. */
    bool has_state;
    int lag;          /* How many frames a press has just left unchanged, or UNKNOWN_LAG. */
    int64_t state_ns; /* CPU time for saving and loading. */
} twin_report;

/* Zeroed, there is none. */
typedef struct core_twin {
    pid_t pid;
    int socket;
    uint8_t *pictures; /* Shared. */
} core_twin;

/* Copies the core as it is now. No call waits for the twin for longer than `patience_ms`. */
bool twin_start(core_twin *twin, struct retro_host *host, int patience_ms, kvga_error *error);

/* Sets it going on the input that the core is about to get. It looks for a lag that is below
 * `lag_to_beat`, by trying one button after another. */
void twin_order(const core_twin *twin, const struct retro_host *host, int ahead, int lag_to_beat);

/* False if it has died or is late. The pictures last until the next order. */
bool twin_hear(const core_twin *twin, int patience_ms, twin_report *report);

void twin_stop(core_twin *twin);
