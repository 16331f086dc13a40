#include "tools/bench/job.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *running_name = "bench";

bool job_name_matches(const char *name, char *const *filters, int filter_count)
{
    for (int i = 0; i < filter_count; i++)
        if (strcasestr(name, filters[i]))
            return true;
    return filter_count == 0;
}

bool job_is_chosen(const bench_job *job, job_choice choice)
{
    return (!choice.own || job->takes & choice.own) &&
           job_name_matches(job->name, choice.filters, choice.filter_count);
}

void job_give_up(const char *what)
{
    fprintf(stderr, "%s: cannot set up %s\n", running_name, what);
    _exit(JOB_FAILED);
}

void job_skip(const char *reason)
{
    fprintf(stderr, "%s: skipped: %s\n", running_name, reason);
    _exit(JOB_SKIPPED);
}

static job_status wait_for_job(pid_t child)
{
    int status = 0;
    require(waitpid(child, &status, 0) == child, "a wait for its process");
    if (WIFEXITED(status))
        return WEXITSTATUS(status) <= JOB_SKIPPED ? WEXITSTATUS(status) : JOB_FAILED;
    fprintf(stderr, "%s: %s\n", running_name, strsignal(WTERMSIG(status)));
    return JOB_FAILED;
}

job_status job_isolate(const char *name, bool (*body)(void *result), void *result, size_t size)
{
    running_name = name;
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(shared != MAP_FAILED, "shared memory");
    memcpy(shared, result, size);

    fflush(stdout);
    pid_t child = fork();
    require(child >= 0, "a process");
    if (child == 0)
        _exit(body(shared) ? JOB_DONE : JOB_FAILED);
    job_status status = wait_for_job(child);
    memcpy(result, shared, size);
    munmap(shared, size);
    return status;
}
