/* Keeping the moment at which a game was left, or near which it lost its power. */
#pragma once

#include "console/retro/menu/settings.h"
#include "console/retro/menu/slots.h"

typedef struct resume_keeper {
    state_slots *slots;
    resume_policy policy;
    bool is_taped;     /* Taking a state disturbs some cores, so a replay could not follow. */
    bool may_run_idle; /* A long run counts as play, with nobody at the controls. */
    bool played;       /* If not, the state from last time is worth more than this run's. */
    bool on_trial;     /* A file says that the game has not yet run for long from the state. */
    int64_t frames, kept_at;
    uint64_t core_files; /* A digest of what the core has written for itself. */
} resume_keeper;

void resume_init(resume_keeper *self, state_slots *slots, resume_policy policy);

/* Whether to continue without asking. Not if the last run that did so died soon after: the state
 * may be the cause, and would be again. */
bool resume_unasked(resume_keeper *self);

/* After each tick in which the game ran. */
void resume_tick(resume_keeper *self, bool touched);

/* When the game stands still, which is when the plug is most often pulled. */
void resume_checkpoint(resume_keeper *self);

/* When the game ends. `is_over` if the core itself has ended it. */
void resume_finish(resume_keeper *self, bool is_over);
