/* When a game starts and ends, and when the screen blanks. No I/O, and no clock of its own. */
#pragma once

#include "base/core.h"

enum {
    SUPERVISOR_LEAVE_MS = 1000,    /* How long the buttons that leave a game are held. */
    SUPERVISOR_GRACE_MS = 3000,    /* For a game to save in, before it is killed. */
    SUPERVISOR_ATTRACT_MS = 30000, /* Of quiet, at most, before the menu shows itself off. */
    SUPERVISOR_FIRST_DELAY_MS = 1000,
    SUPERVISOR_LONGEST_DELAY_MS = 30000,
    SUPERVISOR_STEADY_MS = 60000, /* A game that has run for this long starts its delays afresh. */
};

/* A time of 0 means never. */
typedef struct supervisor_rules {
    bool single; /* One game, started again whenever it ends. */
    int64_t idle_ms, blank_ms, hang_ms;
} supervisor_rules;

typedef enum game_phase { PHASE_MENU, PHASE_BLANK, PHASE_PLAYING, PHASE_ENDING } game_phase;

typedef enum game_state {
    GAME_RUNNING,
    GAME_STOPPED, /* By a signal. */
    GAME_EXITED,  /* With status 0. */
    GAME_FAILED,  /* With another, or by a signal. */
} game_state;

typedef enum game_ending {
    ENDING_FINISHED,
    ENDING_LEFT,
    ENDING_IDLE,
    ENDING_UNPAID,
    ENDING_CRASHED,
    ENDING_STOPPED,
    ENDING_HUNG,
} game_ending;

/* What was seen in one tick. */
typedef struct observation {
    int64_t now_ms;
    bool touched;    /* Somebody worked a control, or might have done so unseen. */
    bool leave_held; /* The buttons that leave a game are down. */
    bool chosen;     /* A game has been picked from the menu. */
    bool servicing;  /* The operator wants the screen. */
    bool unpaid;     /* The cabinet takes coins, and their time is used up. */
    game_state state;
    bool silent; /* The game has had a pulse, and gave no beat in this tick. */
    bool gone;   /* None of the game's processes is left. */
} observation;

typedef enum order {
    ORDER_NONE,
    ORDER_START,
    ORDER_TERMINATE,
    ORDER_KILL,
    ORDER_TAKE_BACK, /* The game is over, for the reason in `ending`. */
} order;

/* It starts zeroed, but for the rules, at the time 0. */
typedef struct game_supervisor {
    supervisor_rules rules;
    game_phase phase;
    game_ending ending;
    bool played; /* Touched since this game started. */
    int64_t now_ms, phase_ms, touch_ms, beat_ms;
    int64_t unheld_ms; /* When the buttons that leave were last seen up. */
    int64_t pause_ms;  /* The single game does not start before this time. */
    int64_t delay_ms;  /* From the single game's end to its next start. */
} game_supervisor;

order supervisor_step(game_supervisor *self, const observation *seen);

/* Whether a step at this time would be the first to find that a game is idle. */
bool supervisor_turns_idle(const game_supervisor *self, int64_t now_ms);

/* Nobody seems to be there. */
bool supervisor_attracts(const game_supervisor *self);

static inline bool supervisor_has_game(const game_supervisor *self)
{
    return self->phase == PHASE_PLAYING || self->phase == PHASE_ENDING;
}

static inline bool ending_is_fault(game_ending ending)
{
    return ending >= ENDING_CRASHED;
}
