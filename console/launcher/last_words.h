/* Passes a game's standard error on to ours, and keeps its last line, which as a rule says why it
 * failed. */
#pragma once

#include "base/core.h"

enum { LAST_WORDS_SIZE = 960 }; /* The kernel's log takes no longer line. */

/* It starts zeroed. */
typedef struct last_words {
    bool is_listening;
    int ear, mouth; /* The ends of a pipe. */
    char line[LAST_WORDS_SIZE];
    size_t length;
    char text[LAST_WORDS_SIZE]; /* The last line that was not blank, fit to be shown. */
} last_words;

/* Returns the descriptor for a new game to write to. */
int last_words_open(last_words *words);

/* It never waits for the game. */
void last_words_listen(last_words *words);

/* Hears the rest. The text stays. */
void last_words_close(last_words *words);
