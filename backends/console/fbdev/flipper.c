#include "backends/console/fbdev/flipper.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/divide.h"
#include "os/clock.h"
#include "os/thread.h"

enum {
    TIMED_FRAMES = 7,
    SHORTEST_FRAME_US = 2000,
    STEADY_PERCENT = 2,
    US_PER_KS = 1000000000,
};

/* The two threads share nothing that changes: they pass these over a socket. */
typedef struct flip {
    bool pans;
    struct fb_var_screeninfo view;
    bool failed;
    int64_t done_us;
} flip;

struct kv_flipper {
    int fb;
    int own_end, thread_end;
    pthread_t thread;
    bool has_vsync;
    bool panning_waits; /* For vsync, as it does on KMS drivers' emulation of fbdev. */
    int64_t period_us;  /* 0 if it could not be measured well enough to keep time by. */
    int64_t last_us;
};

static int64_t now_us(void)
{
    return kv_divide(kv_now_ns(), KV_NS_PER_US);
}

static int compare_times(const void *a, const void *b)
{
    const int64_t *first = a;
    const int64_t *second = b;
    return (*first > *second) - (*first < *second);
}

typedef struct timing {
    int64_t median_us, spread_us;
} timing;

static timing time_call(int fb, unsigned long request, void *argument)
{
    int64_t times[TIMED_FRAMES];
    if (ioctl(fb, request, argument) < 0)
        return (timing){ 0 };
    int64_t last = now_us();
    for (int i = 0; i < TIMED_FRAMES; i++) {
        ioctl(fb, request, argument);
        times[i] = now_us() - last;
        last += times[i];
    }
    qsort(times, TIMED_FRAMES, sizeof *times, compare_times);
    return (timing){ times[TIMED_FRAMES / 2], times[TIMED_FRAMES - 2] - times[1] };
}

static void measure(kv_flipper *flipper)
{
    timing vsync = time_call(flipper->fb, FBIO_WAITFORVSYNC, &(uint32_t){ 0 });
    flipper->has_vsync = vsync.median_us >= SHORTEST_FRAME_US;
    if (!flipper->has_vsync)
        return;
    if (vsync.spread_us * 100 <= vsync.median_us * STEADY_PERCENT)
        flipper->period_us = vsync.median_us;

    struct fb_var_screeninfo view = { 0 };
    ioctl(flipper->fb, FBIOGET_VSCREENINFO, &view);
    timing pan = time_call(flipper->fb, FBIOPAN_DISPLAY, &view);
    flipper->panning_waits = pan.median_us > vsync.median_us / 2;
}

static void *serve_flips(void *argument)
{
    const kv_flipper *flipper = argument;
    flip job;
    while (recv(flipper->thread_end, &job, sizeof job, 0) > 0) {
        /* Otherwise a driver with deferred I/O sends its pixels only 20 or so times a second. */
        fsync(flipper->fb);
        job.failed = job.pans && ioctl(flipper->fb, FBIOPAN_DISPLAY, &job.view) < 0;
        if (flipper->has_vsync && !(job.pans && flipper->panning_waits))
            ioctl(flipper->fb, FBIO_WAITFORVSYNC, &(uint32_t){ 0 });
        job.done_us = now_us();
        send(flipper->thread_end, &job, sizeof job, MSG_NOSIGNAL);
    }
    return NULL;
}

static bool start_thread(kv_flipper *flipper)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) < 0)
        return false;
    flipper->own_end = ends[0];
    flipper->thread_end = ends[1];

    if (kv_thread_start(&flipper->thread, serve_flips, flipper))
        return true;
    close(ends[0]);
    close(ends[1]);
    return false;
}

kv_flipper *kv_flipper_create(int fb, kvga_error *error)
{
    kv_flipper *flipper = kv_allocate(1, sizeof *flipper, error);
    if (!flipper)
        return NULL;
    flipper->fb = fb;
    measure(flipper);
    if (!start_thread(flipper)) {
        kv_error_set_errno(error, "cannot start a thread for page flips");
        free(flipper);
        return NULL;
    }
    return flipper;
}

void kv_flipper_destroy(kv_flipper *flipper)
{
    if (!flipper)
        return;
    shutdown(flipper->own_end, SHUT_RDWR);
    pthread_join(flipper->thread, NULL);
    close(flipper->own_end);
    close(flipper->thread_end);
    free(flipper);
}

bool kv_flipper_has_vsync(const kv_flipper *flipper)
{
    return flipper->has_vsync;
}

int kv_flipper_fd(const kv_flipper *flipper)
{
    return flipper->own_end;
}

void kv_flipper_start(kv_flipper *flipper, const struct fb_var_screeninfo *view)
{
    flip job = { .pans = view };
    if (view)
        job.view = *view;
    send(flipper->own_end, &job, sizeof job, MSG_NOSIGNAL);
}

bool kv_flipper_finish(kv_flipper *flipper, kv_display_status *status)
{
    flip job;
    if (recv(flipper->own_end, &job, sizeof job, MSG_DONTWAIT) <= 0)
        return true;
    int64_t period = flipper->period_us;
    int64_t vblanks = 1;
    if (period && flipper->last_us)
        vblanks = kv_divide(job.done_us - flipper->last_us + period / 2, period);
    flipper->last_us = job.done_us;
    status->flips++;
    status->vblanks += (uint64_t)kv_max64(vblanks, 1);
    status->vblank_ns = job.pans ? job.done_us * KV_NS_PER_US : 0;
    status->refresh_mhz = period ? (int)kv_divide(US_PER_KS, period) : 0;
    status->flip_pending = false;
    return !job.failed;
}
