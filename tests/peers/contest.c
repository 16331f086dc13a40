#include "tests/peers/contest.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/peers/arm/marks.h"
#include "tools/bench/timing.h"

enum { BUDGET_NS = 40000000 };

typedef struct contest {
    job_work work;
    candidate list[1 + MAX_PEERS + 1]; /* Ours, the peers, and room for the plain loop. */
    int count;
} contest;

const bench_job *contest_job(const bench_row *row)
{
    for (int i = 0; job_at(i); i++)
        if (strcmp(job_at(i)->name, row->name) == 0)
            return job_at(i);
    require(row->own_job.set_up, "a row with no job");
    return &row->own_job;
}

static contest set_up(const bench_row *row)
{
    const bench_job *job = contest_job(row);
    contest match = { job->set_up(job) };
    match.list[0] = (candidate){ "ours", match.work.ours };
    if (row->enlist)
        row->enlist(match.list + 1);
    while (match.list[match.count].run)
        match.count++;
    return match;
}

static void add_plain_loop(contest *match)
{
    if (match->work.plain)
        match->list[match->count++] = (candidate){ "plain", match->work.plain };
}

/* A peer that samples in its own way can miss whole lines of a user's small, thin sprites. That is
 * reported, and the peer is timed all the same. */
static bool check_outputs(const char *row, const contest *match, bool own_sprites)
{
    checker check = checker_start(row, &match->work);
    bool right = true;
    for (const candidate *each = match->list; each < match->list + match->count; each++) {
        bool excused = own_sprites && each->leeway.share > 0;
        right &= checker_accepts(&check, each->name, each->run, each->leeway) || excused;
    }
    checker_finish(&check);
    return right;
}

static int compare_scores(const void *a, const void *b)
{
    double left = ((const score *)a)->ns;
    double right = ((const score *)b)->ns;
    return (left > right) - (left < right);
}

static bool measure_here(void *shared)
{
    outcome *result = shared;
    contest match = set_up(result->row);
    result->peer_count = match.count - 1;
    if (result->peer_count == 0)
        add_plain_loop(&match);
    if (!check_outputs(result->row->name, &match, result->own_sprites))
        return false;

    timing_subject subjects[KV_COUNT(match.list)];
    for (int i = 0; i < match.count; i++)
        subjects[i] = (timing_subject){ match.list[i].run };
    timing_compare(subjects, match.count, BUDGET_NS, TIMING_ROUNDS);

    for (int i = 0; i < match.count; i++) {
        score *entry = i == 0 ? &result->ours : &result->peers[i - 1];
        *entry = (score){ match.list[i].name, subjects[i].median_ns / match.work.operations };
    }
    if (result->peer_count == 0)
        result->plain_ns = result->peers[0].ns;
    qsort(result->peers, result->peer_count, sizeof(score), compare_scores);
    return true;
}

bool contest_measure(outcome *result)
{
    return job_isolate(result->row->name, measure_here, result, sizeof *result) == JOB_DONE;
}

static bool count_here(void *shared)
{
    const bench_row *row = shared;
    contest match = set_up(row);
    add_plain_loop(&match);
    for (const candidate *each = match.list; each < match.list + match.count; each++)
        count_runs(row->name, each->name, &match.work, each->run);
    return true;
}

bool contest_count(const bench_row *row)
{
    bench_row copy = *row;
    return job_isolate(row->name, count_here, &copy, sizeof copy) == JOB_DONE;
}

bool contest_repeat(const bench_row *row, const char *name, long runs)
{
    contest match = set_up(row);
    add_plain_loop(&match);

    for (const candidate *each = match.list; each < match.list + match.count; each++) {
        if (!name) {
            puts(each->name);
        } else if (strcmp(each->name, name) == 0) {
            for (long run = 0; run < runs; run++)
                each->run();
            printf("%lld\n", (long long)runs * match.work.operations);
            return true;
        }
    }
    if (name)
        fprintf(stderr, "%s has no candidate \"%s\"; leave it out for a list\n", row->name, name);
    return !name;
}
