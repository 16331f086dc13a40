/* Runs one row: checks each candidate's output, then times them. */
#pragma once

#include "base/error.h"
#include "tests/peers/row.h"

typedef struct score {
    const char *name; /* A string literal. */
    double ns;        /* For one operation. */
} score;

typedef struct outcome {
    const bench_row *row;
    bool own_sprites;
    score ours;
    score peers[MAX_PEERS]; /* Quickest first. */
    int peer_count;
    double plain_ns; /* Timed only where there is no peer. */
} outcome;

/* Fills in the rest from the first two fields, or says on stderr why not. */
bool contest_measure(outcome *result);

/* Runs each candidate, unchecked, between marks for an instruction counter. */
bool contest_count(const bench_row *row);

/* Runs "ours", "plain" or the named peer `runs` times, unchecked and untimed, and prints how many
 * operations that was. With no name, it prints the candidates' names. A process may do this once.
 */
bool contest_repeat(const bench_row *row, const char *name, long runs);

/* The job that a row does. */
const bench_job *contest_job(const bench_row *row);

/* For a row that has a peer. */
static inline double outcome_ratio(const outcome *result)
{
    return result->peers[0].ns / result->ours.ns;
}

/* Charts those of the outcomes that the README shows, and the worst of them all. */
bool headline_save(const outcome *outcomes, int count, const char *path, kvga_error *error);
