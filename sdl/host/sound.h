/* The program's sound, fetched a tick at a time and played as the app's stream. */
#pragma once

#include <kmsvga/audio.h>

#include "sdl/link.h"

/* It starts zeroed. */
typedef struct sdl_sound {
    kvga_stream *stream;
    int rate;
    unsigned read;
    int64_t remainder; /* The part of a frame that is owed, in frame-nanoseconds. */
} sdl_sound;

/* Asks the program for that much more. */
void sdl_sound_ask(sdl_sound *self, sdl_link *link, int64_t duration_ns);
bool sdl_sound_is_awaited(const sdl_link *link);

/* Of what has come and is yet to be played. */
bool sdl_sound_is_silent(const sdl_sound *self, const sdl_link *link);

/* Plays what has come. With no app, it drops it. */
void sdl_sound_play(sdl_sound *self, const sdl_link *link, kvga_app *app);

void sdl_sound_finish(sdl_sound *self);
