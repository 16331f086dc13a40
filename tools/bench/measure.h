/* Runs one job: checks it at every tier, and then times it. */
#pragma once

#include <kmsvga/cpu.h>

#include "tools/bench/job.h"
#include "tools/bench/machine.h"

/* For one operation. All zero for what was not timed, and so are counts that were not to be had. */
typedef struct figure {
    double ns, spread;
    double cycles, instructions;
} figure;

typedef struct measurement {
    const bench_job *job;
    double budget_ns; /* For each thing that is timed; 0 only checks. */

    uint64_t art; /* A checksum of the art that it drew, or 0. */
    figure plain;
    figure tiers[KVGA_CPU_TIERS];
    double pixels; /* In one operation. */
    memory_limit limit;
    double limit_ns; /* What the C library would take to write as many bytes. */
    conditions conditions;
} measurement;

/* Fills in the rest from the first two fields. It runs the tiers up to the current one. */
job_status measure(measurement *result);

/* Whether `measure` runs the tier. */
static inline bool tier_is_measured(kvga_cpu_tier tier)
{
    return kvga_cpu_supports(tier) && tier <= kvga_cpu_current();
}
