#include "tools/bench/measure.h"

#include <sched.h>
#include <string.h>

#include "tools/bench/art/art.h"
#include "tools/bench/check.h"
#include "tools/bench/counters.h"

enum { FEWEST_ROUNDS = 5, MOST_SUBJECTS = KVGA_CPU_TIERS + 2 };

/* What is to be timed, and where each one's figure goes. */
typedef struct lineup {
    timing_subject subjects[MOST_SUBJECTS];
    figure *figures[MOST_SUBJECTS];
    int count;
} lineup;

static job_work work;
static checker check;

static void add_subject(lineup *all, timing_subject subject, figure *result)
{
    all->subjects[all->count] = subject;
    all->figures[all->count++] = result;
}

static void choose_tier(int tier)
{
    kvga_cpu_limit(tier);
    if (work.follow_tier)
        work.follow_tier();
}

static void copy_output(void)
{
    memcpy(work.output, check.start, work.output_size);
}

static void set_output(void)
{
    memset(work.output, 1, work.output_size);
}

static bool check_tiers(const lineup *tiers)
{
    bool right = true;
    for (int i = 0; i < tiers->count; i++) {
        kvga_cpu_tier tier = tiers->subjects[i].setting;
        choose_tier(tier);
        right &= checker_accepts(&check, kvga_cpu_name(tier), work.ours, (leeway){ 0 });
    }
    return right;
}

static figure figure_of(const timing_subject *subject)
{
    double cycles = counters_per_call(subject, PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);
    double instructions =
        counters_per_call(subject, PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
    return (figure){ subject->median_ns / work.operations, subject->spread,
                     cycles / work.operations, instructions / work.operations };
}

/* The limit is timed on the job's own output, so that it meets the same level of memory. */
static void time_lineup(lineup *all, measurement *result)
{
    figure limit = { 0 };
    if (work.plain)
        add_subject(all, (timing_subject){ work.plain }, &result->plain);
    if (work.limit)
        add_subject(all, (timing_subject){ work.limit == LIMIT_MEMCPY ? copy_output : set_output },
                    &limit);

    timing_compare(all->subjects, all->count, result->budget_ns, FEWEST_ROUNDS);
    result->conditions = conditions_read("", sched_getcpu());
    for (int i = 0; i < all->count; i++)
        *all->figures[i] = figure_of(&all->subjects[i]);

    result->pixels = work.pixels / work.operations;
    result->limit = work.limit;
    result->limit_ns =
        limit.ns * work.pixels * kv_max(work.pixel_bytes, 1) / (double)work.output_size;
}

static bool measure_here(void *shared)
{
    measurement *result = shared;
    work = result->job->set_up(result->job);
    result->art = art_checksum();
    check = checker_start(result->job->name, &work);

    lineup all = { 0 };
    for (int tier = 0; tier < KVGA_CPU_TIERS; tier++)
        if (tier_is_measured(tier))
            add_subject(&all, (timing_subject){ work.ours, choose_tier, tier },
                        &result->tiers[tier]);
    if (!check_tiers(&all))
        return false;
    if (result->budget_ns > 0)
        time_lineup(&all, result);
    return true;
}

job_status measure(measurement *result)
{
    return job_isolate(result->job->name, measure_here, result, sizeof *result);
}
