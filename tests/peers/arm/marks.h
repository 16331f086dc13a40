/* A program's side of count_blocks.c. Without that plugin, a mark does nothing. */
#pragma once

#include <stdio.h>
#include <unistd.h>

#include "tests/peers/arm/mark_values.h"
#include "tools/bench/job.h"

static inline void count_start(void)
{
    close(MARK_START);
}

/* The plugin prints the blocks that ran, and this says what they did. */
static inline void count_stop(const char *row, const char *who, int operations)
{
    close(MARK_STOP);
    fprintf(stderr, "counted %d %s %s\n", operations, row, who);
}

/* The first runs leave out what is done only once, such as encoding a sprite, and let a scaler
 * learn that every frame changes. */
static inline void count_runs(const char *row, const char *who, const job_work *work,
                              void (*run)(void))
{
    int runs = work->operations > 1 ? 1 : 4; /* Frames differ, as they scroll. */
    if (work->reset)
        work->reset();
    for (int i = 0; i < runs; i++)
        run();
    count_start();
    for (int i = 0; i < runs; i++)
        run();
    count_stop(row, who, runs * work->operations);
}
