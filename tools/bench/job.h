/* A job is one piece of drawing, done through the public API and by a plain loop.
 *
 * Every job runs in a process of its own. So it keeps its state in static variables, and frees
 * nothing. */
#pragma once

#include "base/core.h"

/* What would write the same number of bytes as quickly as the memory allows. */
typedef enum memory_limit { NO_LIMIT, LIMIT_MEMCPY, LIMIT_MEMSET } memory_limit;

typedef struct job_work {
    /* Where every way of doing the job leaves its result. Before each is checked, these bytes are
     * put back as set_up left them, and `reset` is called if there is one. Timed runs follow one
     * another with neither. */
    void *output;
    size_t output_size;
    void (*reset)(void);

    void (*ours)(void);
    void (*plain)(void);      /* As anyone would first write it. NULL if there is no such way. */
    void (*definition)(void); /* Stands in for it in checks, but is too slow to compare with. */

    void (*follow_tier)(void); /* If not NULL, it is called after each change of tier. */

    int operations; /* How many times one run does the job; at least 1. */
    double pixels;  /* That one run covers, after clipping; 0 if they are not counted. */
    memory_limit limit;
    int pixel_bytes; /* In the output; 0 means 1. */
} job_work;

/* The user's art that a job can draw in place of ours. */
typedef enum own_art { NO_OWN_ART, OWN_SPRITES = 1 << 0, OWN_FONT = 1 << 1 } own_art;

typedef struct bench_job {
    const char *name;
    job_work (*set_up)(const struct bench_job *job);
    int w, h, variant; /* For set_up to use as it likes. */
    own_art takes;
} bench_job;

/* Each family's jobs. A job with no name ends the table. */
extern const bench_job blit_jobs[], transform_jobs[], text_jobs[], shape_jobs[], engine_jobs[],
    effect_jobs[], collision_jobs[], vga_jobs[], present_jobs[];

/* NULL past the last. */
const bench_job *job_at(int index);

/* Whether the name holds any of the filters, or there are none. */
bool job_name_matches(const char *name, char *const *filters, int filter_count);

typedef struct job_choice {
    char *const *filters;
    int filter_count;
    own_art own; /* If the user gave any, only the jobs that draw it are chosen. */
} job_choice;

bool job_is_chosen(const bench_job *job, job_choice choice);

typedef enum job_status { JOB_DONE, JOB_FAILED, JOB_SKIPPED } job_status;

/* Calls `body` in a new process, and brings back what it wrote to `result`. What goes wrong is said
 * on stderr. */
job_status job_isolate(const char *name, bool (*body)(void *result), void *result, size_t size);

/* These end the process. `what` names what was being made. */
_Noreturn void job_give_up(const char *what);
_Noreturn void job_skip(const char *reason);

static inline void require(bool condition, const char *what)
{
    if (!condition)
        job_give_up(what);
}
