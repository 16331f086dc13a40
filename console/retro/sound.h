/* The core's sound, on its way to the mixer. */
#pragma once

#include <kmsvga/audio.h>

#include <libretro.h>

#include "base/error.h"

enum { SOUND_BUFFER_FRAMES = 4096, SOUND_CHANNELS = 2 };

/* Zeroed, it goes nowhere. */
typedef struct retro_sound {
    bool dropped; /* This frame's is not to be heard. */

    kvga_stream *stream;
    double rate;
    int16_t buffer[SOUND_BUFFER_FRAMES * SOUND_CHANNELS];
    size_t buffered;

    /* For a core that makes sound only when it is asked. */
    struct retro_audio_callback source;
    bool source_on;
    uint64_t taken;
    double due;
} retro_sound;

void sound_take(retro_sound *sound, const int16_t *samples, size_t frames);

/* Starts a new stream if the core's rate has changed. A game plays on without sound. */
void sound_follow_rate(retro_sound *sound, kvga_app *app, double rate);

/* Asks the source, if there is one, for this much time, and sends on all that has come. */
void sound_end_frame(retro_sound *sound, double seconds);

/* Tells the source that it will not be asked until the next frame ends. */
void sound_pause(retro_sound *sound);

void sound_finish(retro_sound *sound);
