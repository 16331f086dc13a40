/* Rendering a mixer, and measuring what comes out. */
#pragma once

#include "runtime/audio/units.h"
#include "tests/support/suite.h"

enum { LEFT, RIGHT, MS = KV_FRAMES_PER_MS, SECOND = KVGA_MIXER_RATE, RAMP = KV_RAMP_FRAMES };

typedef int16_t frame[KV_SIDES];

/* Each test has a new mixer, and a recording of all that it has rendered. */
extern kvga_mixer *mixer;
extern frame recording[10 * SECOND];
extern int recorded;

void add_mixer_fixture(TCase *tests);

/* Starts both again. */
void reset_mixer(void);

/* Under a sanitizer, the test fails if this allocates or frees. */
void render_into(frame *frames, int count);

/* Adds to the recording, and returns the new part. */
frame *render(int count);

/* Plays a sound that must exist, and gives it up to the mixer. */
kvga_voice play(kvga_sound *sound, kvga_play_desc desc);

/* A mono sound of 100 ms that stays at one value. */
kvga_sound *steady_sound(int16_t value);

/* A sine of this amplitude. The caller frees it. */
enum { SINE_PEAK = 16000 };
int16_t *make_sine(double hz, int rate, int count);

uint32_t checksum(frame *frames, int count);
int peak(frame *frames, int count, int side);
int largest_step(frame *frames, int count); /* From one frame to the next, on either side. */
double frequency(frame *frames, int count); /* Of the left side, by its rising zero crossings. */

/* The share of the left side's power that is at `hz`. */
double purity(frame *frames, int count, double hz);
