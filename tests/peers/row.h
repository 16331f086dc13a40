/* A row of the benchmark is a job of `kmsvga bench`, done also by each peer in its own best way. */
#pragma once

#include "tools/bench/check.h"

enum { MAX_PEERS = 4 };

typedef struct candidate {
    const char *name;
    void (*run)(void);
    leeway leeway;
} candidate;

typedef struct bench_row {
    const char *name;
    /* Once the job is set up, fills in up to MAX_PEERS. NULL if no library can do the job. */
    void (*enlist)(candidate *peers);
    bench_job own_job; /* For a row that `kmsvga bench` lacks. */
} bench_row;

/* A row with no name ends each table. */
extern const bench_row blit_rows[], transform_rows[], shape_rows[], engine_rows[], present_rows[],
    format_rows[];
