#include "backends/audio/playback.h"

#include "os/clock.h"
#include "os/thread.h"
#include "runtime/audio/units.h"

enum {
    MAX_PERIOD_FRAMES = 1024,
    SILENT_PERIOD_FRAMES = 10 * KV_FRAMES_PER_MS,
    MAX_CATCH_UP_NS = KV_NS_PER_SECOND / 10,
    PRIORITY = 10, /* Below the kernel's interrupt threads. */
};

/* Sleeps until `interval_ns` after the last deadline, and returns the new one. */
static int64_t pace(int64_t deadline_ns, int64_t interval_ns)
{
    int64_t now_ns = kv_now_ns();
    deadline_ns = kv_max64(deadline_ns, now_ns - MAX_CATCH_UP_NS) + interval_ns;
    if (deadline_ns > now_ns) {
        struct timespec time = kv_timespec_of(deadline_ns);
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
    }
    return deadline_ns;
}

static void *run(void *user)
{
    kv_playback *playback = user;
    kv_sound_device *device = playback->device;
    for (int64_t deadline_ns = 0; !atomic_load(&playback->stopping);) {
        int frames = device ? kv_clamp(kv_sound_device_sizes(device).period, 1, MAX_PERIOD_FRAMES)
                            : SILENT_PERIOD_FRAMES;
        int16_t samples[MAX_PERIOD_FRAMES * KV_SIDES];
        kvga_mixer_render(playback->mixer, samples, frames);
        if (device && !kv_sound_device_write(device, samples, frames)) {
            device = NULL;
            atomic_store(&playback->device_lost, true);
        }
        /* A device sets the pace itself, but ALSA's null and file devices never wait. */
        int64_t period_ns = frames * KV_NS_PER_MS / KV_FRAMES_PER_MS;
        deadline_ns = pace(deadline_ns, device ? period_ns * 15 / 16 : period_ns);
    }
    return NULL;
}

bool kv_playback_start(kv_playback *playback, kvga_mixer *mixer, kv_sound_device *device,
                       kvga_error *error)
{
    *playback = (kv_playback){ .mixer = mixer, .device = device };
    if (!kv_thread_start(&playback->thread, run, playback))
        return kv_fail_errno(error, "cannot start the audio thread");
    playback->started = true;
    pthread_setname_np(playback->thread, "kmsvga audio");
    /* Most users may not have this, and do well enough without. */
    pthread_setschedparam(playback->thread, SCHED_FIFO,
                          &(struct sched_param){ .sched_priority = PRIORITY });
    return true;
}

void kv_playback_stop(kv_playback *playback)
{
    if (!playback->started)
        return;
    atomic_store(&playback->stopping, true);
    pthread_join(playback->thread, NULL);
    playback->started = false;
}
