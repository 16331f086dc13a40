/* Every job, in the order of the report. */
#include "tools/bench/job.h"

const bench_job *job_at(int index)
{
    static const bench_job *const families[] = {
        blit_jobs,   transform_jobs, text_jobs, shape_jobs,   engine_jobs,
        effect_jobs, collision_jobs, vga_jobs,  present_jobs,
    };
    for (size_t i = 0; i < KV_COUNT(families); i++)
        for (const bench_job *job = families[i]; job->name; job++)
            if (index-- == 0)
                return job;
    return NULL;
}
