/* Runs `kmsvga doctor` and then `kmsvga bench --json`, and keeps their reports. They are processes
 * of their own, so the launcher's pulse goes on, and a crash in one is only a result. */
#pragma once

#include "app/host.h"
#include "console/launcher/headlines.h"
#include "console/launcher/process.h"

typedef enum test_stage {
    TEST_CLOSED,
    TEST_ANNOUNCED, /* For one tick, since nothing can be shown while the doctor has the card. */
    TEST_DOCTOR,
    TEST_BENCH,
    TEST_CANCELLED,
    TEST_FINISHED,
} test_stage;

/* What it works with. */
typedef struct test_rig {
    kvga_app *app;
    game_process *process;
    const char *bench_arguments;
} test_rig;

typedef struct test_progress {
    int job, jobs;
    char name[32];
} test_progress;

/* It starts zeroed, but for the rig. */
typedef struct self_test {
    test_rig rig;
    test_stage stage;
    int output, errors; /* Files in memory, while a program runs. */
    test_progress progress;

    int problems; /* That the doctor found. */
    char first_problem[192];
    bench_headlines headlines;
    kvga_error failure; /* The first, if its code is set. */
    char folder[PATH_MAX];
    bool exported; /* The init has been asked to copy the folder out. */
} self_test;

void self_test_start(self_test *self);

/* Once a tick. Returns whether there is something new to show. */
bool self_test_tend(self_test *self, const observation *seen);

/* A test that is cancelled leaves the earlier benchmark's reports as they were. */
void self_test_cancel(self_test *self);

static inline bool self_test_is_running(const self_test *self)
{
    return self->stage != TEST_CLOSED && self->stage != TEST_FINISHED;
}
