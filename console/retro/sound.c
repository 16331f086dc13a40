#include "console/retro/sound.h"

#include <math.h>

#include "app/host.h"

static void flush(retro_sound *sound)
{
    kvga_stream_write(sound->stream, sound->buffer, sound->buffered);
    sound->buffered = 0;
}

/* Cores send anything from one frame at a time up. The resampler is quickest with many. */
void sound_take(retro_sound *sound, const int16_t *samples, size_t frames)
{
    sound->taken += frames;
    if (sound->dropped || frames == 0)
        return;
    if (frames > SOUND_BUFFER_FRAMES - sound->buffered)
        flush(sound);
    if (frames > SOUND_BUFFER_FRAMES) {
        kvga_stream_write(sound->stream, samples, frames);
        return;
    }
    memcpy(sound->buffer + sound->buffered * SOUND_CHANNELS, samples,
           frames * SOUND_CHANNELS * sizeof *samples);
    sound->buffered += frames;
}

void sound_follow_rate(retro_sound *sound, kvga_app *app, double rate)
{
    rate = rate >= 1 ? fmin(rate, INT_MAX) : 0;
    if (rate == sound->rate)
        return;
    sound->rate = rate;
    kvga_stream_destroy(sound->stream);
    sound->stream = NULL;
    if (rate == 0)
        return;
    kvga_mixer *mixer = kvga_app_mixer(app);
    if (!mixer)
        return;
    kvga_error error;
    kvga_pcm_format format = { (int)lround(rate), SOUND_CHANNELS };
    sound->stream = kvga_stream_create(mixer, format, &error);
    if (!sound->stream)
        kv_log(kv_app_logger(app), KVGA_LOG_WARNING, "no sound: %s", error.message);
}

static void switch_source(retro_sound *sound, bool on)
{
    if (on != sound->source_on && sound->source.set_state)
        sound->source.set_state(on);
    sound->source_on = on;
}

/* On the game's thread and by its clock, so that a replay is exact. The core chooses how much a
 * call makes, and what is over counts towards the next frame. */
static void ask_source(retro_sound *sound, double seconds)
{
    switch_source(sound, true);
    sound->due += sound->rate * seconds;
    while ((double)sound->taken < sound->due) {
        uint64_t before = sound->taken;
        sound->source.callback();
        if (sound->taken == before)
            sound->due = (double)before;
    }
}

void sound_end_frame(retro_sound *sound, double seconds)
{
    if (sound->source.callback)
        ask_source(sound, seconds);
    else
        sound->due = (double)sound->taken;
    flush(sound);
}

void sound_pause(retro_sound *sound)
{
    switch_source(sound, false);
}

void sound_finish(retro_sound *sound)
{
    sound_pause(sound);
    kvga_stream_destroy(sound->stream);
    sound->stream = NULL;
}
