/* One oscillator with an envelope. It plays a tone, or a channel of a score. */
#pragma once

#include "runtime/audio/pitch.h"
#include "runtime/audio/units.h"
#include "runtime/dsp/sound.h"

enum { KV_TONE_MAX_MS = 60000 };

/* A tone with its defaults filled in and its limits applied. Times are in frames. */
typedef struct kv_note {
    kvga_wave wave;
    int duty, volume, pan;
    kv_pitch pitch, slide, vibrato;
    int length, attack, decay, sustain, release;
    int8_t steps[KVGA_TONE_STEPS];
    int step_count, step_length;
} kv_note;

kv_note kv_note_from_tone(const kvga_tone *tone);

/* Zeroed, it is silent. */
typedef struct kv_synth {
    kv_note note;
    bool sounding;
    int64_t age; /* At the end of this span. */
    int span_left;
    kv_oscillator oscillator;
    kv_pitch pitch; /* That its step was worked out for. */
    uint32_t noise;
    int32_t level[KV_SIDES], slope[KV_SIDES];
} kv_synth;

/* Starts a note, `age` frames into its envelope. The phase and the level carry on from the last. */
void kv_synth_start(kv_synth *synth, const kv_note *note, int age);

/* Adds to `out`, and returns how many frames: fewer than `count` if the note has died away. A
 * note that is `held` is not released. */
int kv_synth_add(kv_synth *synth, kv_mix_frame *out, int count, kv_pitch transpose, bool held);
