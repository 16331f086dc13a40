#include "tools/bench/timing.h"

#include <math.h>
#include <stdlib.h>

#include "os/clock.h"

/* Reading a thread's CPU time is a system call, which this dwarfs. */
enum { SHORTEST_ROUND_NS = 200000 };

void timing_warm_up(const timing_subject *subject)
{
    if (subject->prepare)
        subject->prepare(subject->setting);
    subject->run();
}

static double time_per_call(const timing_subject *subject, long calls)
{
    timing_warm_up(subject);
    int64_t start = kv_thread_cpu_ns();
    for (long call = 0; call < calls; call++)
        subject->run();
    return (double)(kv_thread_cpu_ns() - start) / (double)calls;
}

static double estimate_call(const timing_subject *subject)
{
    for (long calls = 1;; calls *= 2) {
        double ns = time_per_call(subject, calls);
        if (ns * (double)calls >= SHORTEST_ROUND_NS)
            return ns;
    }
}

/* Each round costs one call more than it times. */
static void plan_rounds(timing_subject *subject, double budget_ns, int fewest_rounds)
{
    double call_ns = estimate_call(subject);
    double calls = fmax(budget_ns / TIMING_ROUNDS / call_ns - 1, SHORTEST_ROUND_NS / call_ns);
    subject->calls_per_round = (long)ceil(calls);
    double rounds = budget_ns / (call_ns * (calls + 1));
    subject->rounds = (int)lround(fmax(fewest_rounds, fmin(rounds, TIMING_ROUNDS)));
    subject->rounds_done = 0;
}

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

static void summarise(timing_subject *subject)
{
    double *sorted = subject->round_ns;
    int count = subject->rounds;
    qsort(sorted, count, sizeof(*sorted), compare_doubles);
    subject->median_ns = sorted[count / 2];
    subject->spread = (sorted[count * 3 / 4] - sorted[count / 4]) / subject->median_ns;
}

void timing_compare(timing_subject *subjects, size_t count, double budget_ns, int fewest_rounds)
{
    timing_subject *end = subjects + count;
    for (timing_subject *each = subjects; each < end; each++)
        plan_rounds(each, budget_ns, fewest_rounds);

    for (int round = 1; round <= TIMING_ROUNDS; round++)
        for (timing_subject *each = subjects; each < end; each++)
            if (each->rounds_done < round * each->rounds / TIMING_ROUNDS)
                each->round_ns[each->rounds_done++] = time_per_call(each, each->calls_per_round);

    for (timing_subject *each = subjects; each < end; each++)
        summarise(each);
}
