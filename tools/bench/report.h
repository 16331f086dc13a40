/* A run of the benchmark, and the ways to show one. */
#pragma once

#include "base/error.h"
#include "tools/bench/measure.h"

enum { REPORT_VERSION = 2 }; /* Of the JSON. Version 1 has no "art". */

typedef struct bench_run {
    machine machine;
    machine_text kernel; /* Its release and architecture. */
    conditions conditions;
    measurement *results;
    int count;
} bench_run;

/* What follows from a figure. Each is 0 where it does not apply. */
typedef struct derived {
    double pixels_per_second;
    double per_frame; /* Operations in a sixtieth of a second. */
    double gain;      /* Over the plain loop. */
    double share_of_limit;
} derived;

static inline derived derive(const measurement *result, const figure *timed)
{
    const double second_ns = 1e9, frame_ns = second_ns / 60;
    return (derived){ result->pixels * second_ns / timed->ns, frame_ns / timed->ns,
                      result->plain.ns / timed->ns, result->limit_ns / timed->ns };
}

static inline const char *limit_name(memory_limit limit)
{
    return limit == LIMIT_MEMCPY ? "memcpy" : limit == LIMIT_MEMSET ? "memset" : "";
}

/* These write to stdout. */
void print_table(const bench_run *run);
bool print_json(const bench_run *run, kvga_error *error);

/* Prints how two saved runs differ in the jobs that the filters match. It also charts that, unless
 * `chart_path` is NULL. */
bool compare_runs(char *const paths[2], char *const *filters, int filter_count,
                  const char *chart_path, kvga_error *error);
