/* An entry in the ring is its length, the size of its state, its runs, and its length again, so
 * that it can be taken from either end. A run is a count of words that are the same, a count of
 * words that differ, and the XOR of each of those. */
#include "console/retro/history.h"

#include <stdlib.h>

enum {
    WORD = sizeof(uint32_t),
    ENTRY_OVERHEAD = 3,
    RUN_OVERHEAD = 2,
    /* A run ends only at a gap that pays for the next, so no entry is longer than a state and this.
     */
    WORST_OVERHEAD = ENTRY_OVERHEAD + RUN_OVERHEAD,
    MIN_STATES = 3, /* The newest, the draft and one entry. */
    MEGABYTE = 1 << 20,
};

void history_finish(state_history *history)
{
    free(history->ring);
    *history = (state_history){ 0 };
}

void history_forget(state_history *history)
{
    history->newest_size = history->used = 0;
}

void *history_draft(state_history *history, size_t size, size_t budget, kvga_error *error)
{
    if (history->ring && size <= history->state_words * WORD)
        return history->draft;
    history_finish(history);
    size_t words = size / WORD + 1, total = budget / WORD;
    if (words + WORST_OVERHEAD > total / MIN_STATES) {
        kv_error_set(error, KVGA_ERROR_LIMIT, "Rewind needs %zu MB",
                     (size / MEGABYTE + 1) * MIN_STATES);
        return NULL;
    }
    uint32_t *memory = kv_allocate(total, WORD, error);
    if (!memory)
        return NULL;
    size_t ring_words = total - 2 * words;
    *history = (state_history){ memory + ring_words, memory + ring_words + words, memory, words,
                                ring_words };
    return history->draft;
}

/* The place in the ring that is so many words before its end. */
static size_t before_end(const state_history *history, size_t words)
{
    return (history->end + history->ring_words - words) % history->ring_words;
}

static void step(const state_history *history, size_t *place)
{
    if (++*place == history->ring_words)
        *place = 0;
}

static void put(state_history *history, size_t word)
{
    if (history->used == history->ring_words)
        history->used -= history->ring[history->end];
    history->ring[history->end] = (uint32_t)word;
    history->used++;
    step(history, &history->end);
}

static uint32_t take(const state_history *history, size_t *place)
{
    uint32_t word = history->ring[*place];
    step(history, place);
    return word;
}

static size_t next_change(const state_history *history, size_t from)
{
    while (from < history->state_words && history->newest[from] == history->draft[from])
        from++;
    return from;
}

static size_t end_of_run(const state_history *history, size_t start)
{
    size_t end = start + 1;
    for (size_t i = end; i < history->state_words && i < end + RUN_OVERHEAD; i++)
        if (history->newest[i] != history->draft[i])
            end = i + 1;
    return end;
}

static void put_difference(state_history *history)
{
    size_t head = history->end, length = ENTRY_OVERHEAD, done = 0;
    put(history, 0);
    put(history, history->newest_size);
    size_t start = next_change(history, 0);
    while (start < history->state_words) {
        size_t end = end_of_run(history, start);
        put(history, start - done);
        put(history, end - start);
        for (size_t i = start; i < end; i++)
            put(history, history->newest[i] ^ history->draft[i]);
        length += RUN_OVERHEAD + end - start;
        done = end;
        start = next_change(history, end);
    }
    put(history, length);
    history->ring[head] = (uint32_t)length;
}

void history_push(state_history *history, size_t size)
{
    if (history->newest_size)
        put_difference(history);
    uint32_t *spare = history->newest;
    history->newest = history->draft;
    history->draft = spare;
    history->newest_size = size;
}

kv_bytes history_newest(const state_history *history)
{
    return (kv_bytes){ (const uint8_t *)history->newest, history->newest_size };
}

void history_pop(state_history *history)
{
    history->newest_size = 0;
    if (history->used == 0)
        return;
    size_t last = before_end(history, 1), length = history->ring[last];
    size_t place = before_end(history, length - 1);
    history->newest_size = take(history, &place);
    uint32_t *word = history->newest;
    while (place != last) {
        word += take(history, &place);
        uint32_t count = take(history, &place);
        for (uint32_t i = 0; i < count; i++)
            *word++ ^= take(history, &place);
    }
    history->end = before_end(history, length);
    history->used -= length;
}
