#include "backends/audio/alsa.h"
#include "runtime/audio/units.h"

enum { PATIENCE_MS = 1000, MAX_RECOVERIES = 8 /* In one write. */ };

/* The kernel's own ENOTSUPP, for which the C library has no name or text. */
enum { KERNEL_NOT_SUPPORTED = 524 };

struct kv_sound_device {
    snd_pcm_t *pcm;
    kv_device_sizes sizes;
};

#define SONAME "libasound.so.2"
KV_LIBRARY_NOTE(SONAME);

struct kv_alsa kv_alsa;

bool kv_alsa_load(kvga_error *error)
{
    static kv_library library = { SONAME, KV_ALSA_FUNCTIONS(KV_LIBRARY_NAME), &kv_alsa };
    return kv_library_load(&library, error);
}

static void ignore_message(const char *file, int line, const char *function, int code,
                           const char *format, va_list arguments)
{
    (void)file;
    (void)line;
    (void)function;
    (void)code;
    (void)format;
    (void)arguments;
}

snd_local_error_handler_t kv_alsa_hush(void)
{
    return kv_alsa.lib_error_set_local(ignore_message);
}

static int open_pcm(kv_sound_device *device, const char *name, int latency_ms)
{
    int status = kv_alsa.pcm_open(&device->pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
    if (status < 0)
        return status;
    bool may_resample = true;
    status = kv_alsa.pcm_set_params(device->pcm, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED,
                                    KV_SIDES, KVGA_MIXER_RATE, may_resample, latency_ms * 1000);
    if (status < 0)
        return status;
    snd_pcm_uframes_t buffer = 0, period = 0;
    status = kv_alsa.pcm_get_params(device->pcm, &buffer, &period);
    device->sizes = (kv_device_sizes){ (int)buffer, (int)period };
    return status;
}

kv_sound_device *kv_sound_device_open(const char *name, int latency_ms, kvga_error *error)
{
    if (!kv_alsa_load(error))
        return NULL;
    kv_sound_device *device = kv_allocate(1, sizeof *device, error);
    if (!device)
        return NULL;
    snd_local_error_handler_t handler = kv_alsa_hush();
    int status = open_pcm(device, name, latency_ms);
    kv_alsa.lib_error_set_local(handler);
    if (status >= 0)
        return device;
    kv_sound_device_close(device);
    errno = -status;
    if (errno == KERNEL_NOT_SUPPORTED && strstr(name, "hdmi"))
        kv_error_set(error, KVGA_ERROR_UNSUPPORTED,
                     "%s has a DVI monitor or none, and so carries no sound; plug in USB speakers "
                     "or an HDMI TV",
                     name);
    else
        kv_error_set_errno(error, "cannot open the sound device %s", name);
    return NULL;
}

void kv_sound_device_close(kv_sound_device *device)
{
    if (!device)
        return;
    snd_local_error_handler_t handler = kv_alsa_hush();
    if (device->pcm)
        kv_alsa.pcm_close(device->pcm);
    kv_alsa.lib_error_set_local(handler);
    free(device);
}

kv_device_sizes kv_sound_device_sizes(const kv_sound_device *device)
{
    return device->sizes;
}

/* A negative result is an error code. */
static int wait_for_room(const kv_sound_device *device)
{
    /* ALSA starts by itself when the buffer is quite full, which odd-sized writes may stop short
     * of. */
    if (kv_alsa.pcm_state(device->pcm) == SND_PCM_STATE_PREPARED &&
        kv_alsa.pcm_avail_update(device->pcm) < device->sizes.period)
        kv_alsa.pcm_start(device->pcm);
    int ready = kv_alsa.pcm_wait(device->pcm, PATIENCE_MS);
    return ready == 0 ? -ETIMEDOUT : ready;
}

bool kv_sound_device_write(kv_sound_device *device, const int16_t *samples, int frames)
{
    snd_local_error_handler_t handler = kv_alsa_hush();
    int written = 0, recoveries = 0, status = 0;
    while (written < frames && status >= 0) {
        status =
            (int)kv_alsa.pcm_writei(device->pcm, samples + written * KV_SIDES, frames - written);
        written += kv_max(status, 0);
        if (status >= 0 || status == -EAGAIN)
            status = wait_for_room(device);
        /* After an underrun or a suspend. Playing resumes once the buffer is full again. */
        if ((status == -EPIPE || status == -ESTRPIPE) && recoveries++ < MAX_RECOVERIES)
            status = kv_alsa.pcm_prepare(device->pcm);
    }
    kv_alsa.lib_error_set_local(handler);
    return status >= 0;
}
