/* A coin-operated cabinet's account: coins buy time, and only play uses it up. No I/O. */
#pragma once

#include "app/caption.h"
#include "console/launcher/controls.h"
#include "console/launcher/supervisor.h"

enum { CREDITS_TEXT_SIZE = KV_CAPTION_SIZE };

/* Select is the coin slot, so a player who wants to leave a game holds Start for this long. */
enum { CREDITS_LEAVE_MS = 3000 };

/* It starts zeroed, but for the first two fields, at the time 0. */
typedef struct credit_meter {
    int64_t credit_ms; /* What a coin buys. 0 is free play. */
    int64_t left_ms;
    int64_t now_ms, start_up_ms;
    int64_t news_ms; /* When the game started, or the last coin came. */
} credit_meter;

/* Once a tick. It adds to what has been seen. */
void credits_observe(credit_meter *meter, const launcher_controls *controls, bool playing,
                     observation *seen);

static inline bool credits_are_needed(const credit_meter *meter)
{
    return meter->credit_ms > 0;
}

static inline bool credits_allow_play(const credit_meter *meter)
{
    return !credits_are_needed(meter) || meter->left_ms > 0;
}

/* For the screen. It is empty in free play. */
void credits_describe(const credit_meter *meter, char text[CREDITS_TEXT_SIZE]);

/* Whether a game is to show that too: when there is news, and when time runs short. */
bool credits_are_urgent(const credit_meter *meter);
