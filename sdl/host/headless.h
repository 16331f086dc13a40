/* When a headless tick ends. A program tells the time by the clock, so ticks come no sooner than on
 * a display. They come later while it is busy, so that a replay suits a slower machine too. */
#pragma once

#include "sdl/host/program.h"
#include "sdl/host/sound.h"

typedef struct sdl_headless {
    sdl_program *program;
    sdl_sound *sound;
    int64_t tick_ns;        /* When this tick began. */
    unsigned naps, updates; /* The program's, by then. */
    bool is_patient;        /* False from when patience runs out until the program is idle. */
} sdl_headless;

/* For each process that takes the screen. */
void sdl_headless_begin(sdl_headless *self, sdl_program *program, sdl_sound *sound);

void sdl_headless_await_tick(sdl_headless *self);
