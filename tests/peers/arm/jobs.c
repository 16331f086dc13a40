/* Marks our side of the named jobs for count_blocks.c. It needs no peer. Usage: count-jobs JOB...
 */
#include "tests/peers/arm/marks.h"

static bool count_here(void *shared)
{
    const bench_job *job = shared;
    job_work work = job->set_up(job);
    count_runs(job->name, "ours", &work, work.ours);
    return true;
}

int main(int argc, char **argv)
{
    for (int i = 0; job_at(i); i++) {
        bench_job job = *job_at(i);
        for (int named = 1; named < argc; named++)
            if (strcmp(job.name, argv[named]) == 0 &&
                job_isolate(job.name, count_here, &job, sizeof job) != JOB_DONE)
                return 1;
    }
    return 0;
}
