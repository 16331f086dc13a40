/* A core's recent states, in a fixed amount of memory. The newest is whole. Each one before it is
 * kept as its difference from the next, in a ring where the oldest give way. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Zeroed, it is empty and has no memory. */
typedef struct state_history {
    uint32_t *newest, *draft, *ring; /* Parts of one allocation. */
    size_t state_words, ring_words;
    size_t newest_size;
    size_t end, used; /* Of the ring, in words. */
} state_history;

void history_finish(state_history *history);

/* Empties it, and keeps its memory. */
void history_forget(state_history *history);

/* Where to write a state of this size. If that is more than there was room for, the history starts
 * again, in `budget` bytes. NULL if those are too few. */
void *history_draft(state_history *history, size_t size, size_t budget, kvga_error *error);

/* Makes the draft the newest state. */
void history_push(state_history *history, size_t size);

/* Empty if there is none. */
kv_bytes history_newest(const state_history *history);

/* Goes back by one state, which may leave none. The draft stays as it is. */
void history_pop(state_history *history);
