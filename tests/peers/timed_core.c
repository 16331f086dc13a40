/* For scripts/bench-retro. Linked with a core, it stands in for that in any frontend, and writes
 * the core's own CPU time, in nanoseconds, to the file that CORE_TIME names. That is its time in
 * retro_run, less the frontend's in the three callbacks that do real work. */
#include <dlfcn.h>
#include <inttypes.h>
#include <libretro.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/clock.h"

static __typeof__(retro_run) *run;
static retro_video_refresh_t show;
static retro_audio_sample_batch_t play;
static retro_input_poll_t poll_input;
static int64_t core_ns;

#define FIND(function, name)                                                                       \
    memcpy(&(function), &(void *){ dlsym(RTLD_NEXT, name) }, sizeof(void *))

static void timed_show(const void *pixels, unsigned w, unsigned h, size_t pitch)
{
    core_ns += kv_thread_cpu_ns();
    show(pixels, w, h, pitch);
    core_ns -= kv_thread_cpu_ns();
}

static size_t timed_play(const int16_t *samples, size_t frames)
{
    core_ns += kv_thread_cpu_ns();
    size_t taken = play(samples, frames);
    core_ns -= kv_thread_cpu_ns();
    return taken;
}

static void timed_poll(void)
{
    core_ns += kv_thread_cpu_ns();
    poll_input();
    core_ns -= kv_thread_cpu_ns();
}

void retro_run(void)
{
    if (!run)
        FIND(run, "retro_run");
    core_ns -= kv_thread_cpu_ns();
    run();
    core_ns += kv_thread_cpu_ns();
}

void retro_set_video_refresh(retro_video_refresh_t callback)
{
    __typeof__(retro_set_video_refresh) *set;
    FIND(set, "retro_set_video_refresh");
    show = callback;
    set(timed_show);
}

void retro_set_audio_sample_batch(retro_audio_sample_batch_t callback)
{
    __typeof__(retro_set_audio_sample_batch) *set;
    FIND(set, "retro_set_audio_sample_batch");
    play = callback;
    set(timed_play);
}

void retro_set_input_poll(retro_input_poll_t callback)
{
    __typeof__(retro_set_input_poll) *set;
    FIND(set, "retro_set_input_poll");
    poll_input = callback;
    set(timed_poll);
}

__attribute__((destructor)) static void report(void)
{
    const char *path = getenv("CORE_TIME");
    FILE *file = path && run ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%" PRId64 "\n", core_ns);
        fclose(file);
    }
}
