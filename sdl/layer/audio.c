/* Sound. Each device is opened on SDL's dummy driver, for its number and its lock, and is left
 * paused there. A thread of the layer's calls the program for as much as the host asks. */
#include <stdlib.h>

#include "sdl/layer/layer.h"

enum {
    DEVICES = 17, /* SDL numbers them from 1 to 16. */
    LEGACY_DEVICE = 1,
    CHUNK_FRAMES = 256,
    LOWEST_RATE = 8000,
    HIGHEST_RATE = 96000,
    USUAL_RATE = 48000,
    ABSENT_MS = 100,
};

typedef struct device {
    SDL_AudioDeviceID id;
    SDL_AudioSpec spec;
    SDL_AudioStream *queue;  /* For one with no callback. It converts nothing. */
    SDL_AudioStream *output; /* To the host's format. */
    atomic_bool plays;
    Uint8 buffer[];
} device;

static _Atomic(device *) devices[DEVICES];

/* Held while the devices are mixed, and so by whoever closes one. */
static pthread_mutex_t mixing = PTHREAD_MUTEX_INITIALIZER;
static pthread_once_t feeder_once = PTHREAD_ONCE_INIT;

static device *find(SDL_AudioDeviceID id)
{
    return id < DEVICES ? devices[id] : NULL;
}

static bool refill(device *self)
{
    int size = (int)self->spec.size;
    memset(self->buffer, self->spec.silence, size);
    sdl.LockAudioDevice(self->id);
    if (self->plays && self->queue)
        sdl.AudioStreamGet(self->queue, self->buffer, size);
    else if (self->plays)
        self->spec.callback(self->spec.userdata, self->buffer, size);
    sdl.UnlockAudioDevice(self->id);
    return sdl.AudioStreamPut(self->output, self->buffer, size) == 0;
}

static void mix_device(device *self, Uint8 *mix, int size)
{
    Uint8 own[CHUNK_FRAMES * sizeof shared->sound[0]];
    while (sdl.AudioStreamAvailable(self->output) < size)
        if (!self->plays || !refill(self))
            break;
    int got = sdl.AudioStreamGet(self->output, own, size);
    if (got > 0)
        sdl.MixAudioFormat(mix, own, AUDIO_S16SYS, got, SDL_MIX_MAXVOLUME);
}

static bool feed_chunk(void)
{
    unsigned written = shared->sound_written, start = written % LINK_SOUND_FRAMES;
    int frames = kv_min((int)(shared->sound_wanted - written), CHUNK_FRAMES);
    frames = kv_min(frames, (int)(LINK_SOUND_FRAMES - start));
    if (frames <= 0)
        return false;
    Uint8 *mix = (Uint8 *)shared->sound + start * sizeof shared->sound[0];
    int size = frames * (int)sizeof shared->sound[0];
    memset(mix, 0, size);
    pthread_mutex_lock(&mixing);
    for (int id = 0; id < DEVICES; id++)
        if (devices[id])
            mix_device(devices[id], mix, size);
    pthread_mutex_unlock(&mixing);
    shared->sound_written = written + frames;
    return true;
}

static int feed(void *unused)
{
    (void)unused;
    for (;;) {
        sem_wait(&shared->sound_bell);
        if (!session_is_open()) { /* The bell is for whichever program has the screen now. */
            sem_post(&shared->sound_bell);
            sdl.Delay(ABSENT_MS);
            continue;
        }
        while (feed_chunk())
            continue;
        if (shared->is_headless)
            session_nudge();
    }
    return 0;
}

static void start_feeder(void)
{
    sdl.DetachThread(sdl.CreateThread(feed, "kmsvga sound", NULL));
}

static void destroy(device *self)
{
    if (!self)
        return;
    sdl.FreeAudioStream(self->queue);
    sdl.FreeAudioStream(self->output);
    free(self);
}

/* The host resamples more cheaply than SDL, so it is sent the first device's own rate. */
static bool adopt(SDL_AudioDeviceID id, const SDL_AudioSpec *spec)
{
    device *self = id < DEVICES ? calloc(1, sizeof *self + spec->size) : NULL;
    if (!self)
        return false;
    int rate = shared->sound_rate;
    if (!rate)
        rate = spec->freq >= LOWEST_RATE && spec->freq <= HIGHEST_RATE ? spec->freq : USUAL_RATE;
    self->id = id;
    self->spec = *spec;
    self->output = sdl.NewAudioStream(spec->format, spec->channels, spec->freq, AUDIO_S16SYS,
                                      KV_COUNT(shared->sound[0]), rate);
    if (!spec->callback)
        self->queue = sdl.NewAudioStream(spec->format, spec->channels, spec->freq, spec->format,
                                         spec->channels, spec->freq);
    if (!self->output || (!spec->callback && !self->queue)) {
        destroy(self);
        return false;
    }
    shared->sound_rate = rate;
    devices[id] = self;
    pthread_once(&feeder_once, start_feeder);
    return true;
}

/* Whichever device it names, it gets the host's. */
static SDL_AudioDeviceID open_device(const char *name, int records, const SDL_AudioSpec *wanted,
                                     SDL_AudioSpec *granted, int allowed_changes)
{
    if (records)
        return sdl.OpenAudioDevice(name, records, wanted, granted, allowed_changes);
    SDL_AudioSpec spec;
    SDL_AudioDeviceID id = sdl.OpenAudioDevice(NULL, false, wanted, &spec, 0);
    if (id && !adopt(id, &spec)) {
        sdl.CloseAudioDevice(id);
        return 0;
    }
    if (id && granted)
        *granted = spec;
    return id;
}

static int open_legacy(SDL_AudioSpec *wanted, SDL_AudioSpec *granted)
{
    SDL_AudioSpec spec;
    if (!session_need(SDL_INIT_AUDIO) || sdl.OpenAudio(wanted, &spec) < 0)
        return -1;
    if (!adopt(LEGACY_DEVICE, &spec)) {
        sdl.CloseAudio();
        return -1;
    }
    *(granted ? granted : wanted) = spec;
    return 0;
}

/* The caller is `mixing`. */
static void drop(SDL_AudioDeviceID id)
{
    destroy(atomic_exchange(&devices[id], NULL));
    for (int other = 0; other < DEVICES; other++)
        if (devices[other])
            return;
    if (session_is_open())
        shared->sound_rate = 0;
}

static void close_device(SDL_AudioDeviceID id)
{
    if (find(id)) {
        pthread_mutex_lock(&mixing);
        drop(id);
        pthread_mutex_unlock(&mixing);
    }
    sdl.CloseAudioDevice(id);
}

void audio_close_all(void)
{
    for (int id = 0; id < DEVICES; id++)
        if (devices[id])
            close_device(id);
}

/* SDL counts how often it was started, so it may or may not close the devices. */
void audio_quit_subsystem(void)
{
    pthread_mutex_lock(&mixing);
    sdl.QuitSubSystem(SDL_INIT_AUDIO);
    for (int id = 0; id < DEVICES && !sdl.WasInit(SDL_INIT_AUDIO); id++)
        drop(id);
    pthread_mutex_unlock(&mixing);
}

static void pause_device(SDL_AudioDeviceID id, int paused)
{
    device *self = find(id);
    if (!self) {
        sdl.PauseAudioDevice(id, paused);
        return;
    }
    sdl.LockAudioDevice(id);
    self->plays = !paused;
    sdl.UnlockAudioDevice(id);
}

static SDL_AudioStatus get_status(SDL_AudioDeviceID id)
{
    const device *self = find(id);
    return self && self->plays ? SDL_AUDIO_PLAYING : sdl.GetAudioDeviceStatus(id);
}

static SDL_AudioStream *queue_of(SDL_AudioDeviceID id)
{
    const device *self = find(id);
    return self ? self->queue : NULL;
}

static int enqueue(SDL_AudioDeviceID id, const void *samples, Uint32 size)
{
    if (!queue_of(id))
        return sdl.QueueAudio(id, samples, size);
    sdl.LockAudioDevice(id);
    int result = sdl.AudioStreamPut(queue_of(id), samples, (int)size);
    sdl.UnlockAudioDevice(id);
    return result;
}

static Uint32 get_queued_size(SDL_AudioDeviceID id)
{
    if (!queue_of(id))
        return sdl.GetQueuedAudioSize(id);
    sdl.LockAudioDevice(id);
    int size = sdl.AudioStreamAvailable(queue_of(id));
    sdl.UnlockAudioDevice(id);
    return size;
}

static void clear_queue(SDL_AudioDeviceID id)
{
    sdl.ClearQueuedAudio(id);
    sdl.LockAudioDevice(id);
    if (queue_of(id))
        sdl.AudioStreamClear(queue_of(id));
    sdl.UnlockAudioDevice(id);
}

static void close_legacy(void)
{
    close_device(LEGACY_DEVICE);
}

static void pause_legacy(int paused)
{
    pause_device(LEGACY_DEVICE, paused);
}

static SDL_AudioStatus get_legacy_status(void)
{
    return get_status(LEGACY_DEVICE);
}

void audio_hook(sdl_functions *hooks)
{
    hooks->OpenAudioDevice = open_device;
    hooks->OpenAudio = open_legacy;
    hooks->CloseAudioDevice = close_device;
    hooks->CloseAudio = close_legacy;
    hooks->PauseAudioDevice = pause_device;
    hooks->PauseAudio = pause_legacy;
    hooks->GetAudioDeviceStatus = get_status;
    hooks->GetAudioStatus = get_legacy_status;
    hooks->QueueAudio = enqueue;
    hooks->GetQueuedAudioSize = get_queued_size;
    hooks->ClearQueuedAudio = clear_queue;
}
