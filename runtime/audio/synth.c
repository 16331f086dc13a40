#include "runtime/audio/synth.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_DUTY = 50,
    DEFAULT_LENGTH_MS = 100,
    DEFAULT_STEP_MS = 50,
    MAX_HZ = 20000,
    VIBRATO_FRAMES = KVGA_MIXER_RATE / 6,

    SPAN_FRAMES = 64, /* Pitch and envelope are worked out once in so many. */

    AMPLITUDE = 4096,                     /* Of a square. */
    SLOPED_AMPLITUDE = AMPLITUDE * 7 / 4, /* Gives a triangle or a saw the same power. */
    LEVEL_BITS = 20,
    FULL_LEVEL = 1 << LEVEL_BITS,
    GAIN_BITS = 12, /* Those of a level that multiply the wave. */

    CYCLE_BITS = 16,     /* Those of the phase that shape the wave. */
    NOISE_RATE_BITS = 4, /* Noise takes 16 values in a cycle. */
};

static const uint32_t max_step = ((uint64_t)MAX_HZ << 32) / KVGA_MIXER_RATE;

static int or_default(int value, int fallback)
{
    return value ? value : fallback;
}

static int frames_from_ms(int ms)
{
    return kv_clamp(ms, 0, KV_TONE_MAX_MS) * KV_FRAMES_PER_MS;
}

static kv_pitch pitch_from_hz(int hz)
{
    return kv_pitch_from_hz(kv_clamp(hz, 1, MAX_HZ));
}

kv_note kv_note_from_tone(const kvga_tone *tone)
{
    kv_note note = {
        .wave = tone->wave,
        .duty = kv_clamp(or_default(tone->duty, DEFAULT_DUTY), 1, KV_PERCENT - 1),
        .volume = kv_clamp(or_default(tone->volume, KV_PERCENT), 0, KV_MAX_VOLUME),
        .pitch = pitch_from_hz(or_default(tone->hz, KV_CONCERT_A_HZ)),
        .vibrato = kv_pitch_from_cents(kv_clamp(tone->vibrato_cents, 0, KV_OCTAVE_CENTS)),
        .attack = frames_from_ms(tone->attack_ms),
        .decay = frames_from_ms(tone->decay_ms),
        .sustain = kv_clamp(tone->sustain, 0, KV_PERCENT),
        .release = frames_from_ms(tone->release_ms),
        .step_count = KVGA_TONE_STEPS,
        .step_length = or_default(frames_from_ms(tone->step_ms), frames_from_ms(DEFAULT_STEP_MS)),
    };
    int natural_length = note.attack + or_default(note.decay, frames_from_ms(DEFAULT_LENGTH_MS));
    note.length = or_default(frames_from_ms(tone->length_ms), natural_length);
    if (tone->hz < 0 || tone->length_ms < 0) /* From kvga_exactly(0). */
        note.volume = 0;
    if (tone->end_hz)
        note.slide = pitch_from_hz(tone->end_hz) - note.pitch;
    memcpy(note.steps, tone->steps, sizeof note.steps);
    while (note.step_count > 1 && note.steps[note.step_count - 1] == 0)
        note.step_count--;
    return note;
}

void kv_synth_start(kv_synth *synth, const kv_note *note, int age)
{
    synth->note = *note;
    synth->sounding = true;
    synth->age = age;
    synth->span_left = 0;
}

/* From `from` to `to` as `time` goes from 0 to `length`, and then it stays. */
static int32_t glide(int32_t from, int32_t to, int64_t time, int length)
{
    return time >= length ? to : from + (int32_t)((to - from) * time / length);
}

static int32_t level_while_held(const kv_note *note, int32_t peak, int64_t age)
{
    if (age < note->attack)
        return glide(0, peak, age, note->attack);
    if (!note->decay)
        return peak;
    return glide(peak, peak * note->sustain / KV_PERCENT, age - note->attack, note->decay);
}

static int32_t level_at(const kv_note *note, int32_t peak, int64_t age, bool held)
{
    if (held || age < note->length)
        return level_while_held(note, peak, age);
    return glide(level_while_held(note, peak, note->length), 0, age - note->length, note->release);
}

static kv_pitch pitch_at(const kv_note *note, int64_t age)
{
    kv_pitch pitch = note->pitch;
    if (note->slide)
        pitch += glide(0, note->slide, age, note->length);
    if (note->step_count > 1) {
        int8_t semitones = note->steps[age / note->step_length % note->step_count];
        pitch += kv_pitch_from_cents(semitones * KV_SEMITONE_CENTS);
    }
    if (note->vibrato) {
        int swing = abs((int)((age + VIBRATO_FRAMES / 4) % VIBRATO_FRAMES) - VIBRATO_FRAMES / 2);
        pitch += glide(-note->vibrato, note->vibrato, swing, VIBRATO_FRAMES / 2);
    }
    return kv_max(pitch, 0);
}

static void begin_span(kv_synth *synth, kv_pitch transpose, bool held)
{
    const kv_note *note = &synth->note;
    uint64_t step = kv_pitch_step(1, pitch_at(note, synth->age) + transpose);
    synth->step = step < max_step ? (uint32_t)step : max_step;

    bool over = !held && synth->age >= note->length + note->release;
    synth->sounding = !over || kv_max(synth->level[0], synth->level[1]) >= SPAN_FRAMES;
    synth->age += SPAN_FRAMES;
    synth->span_left = SPAN_FRAMES;

    /* However sudden the envelope is, the level takes a ramp's time to go all the way. */
    int32_t peak = FULL_LEVEL * note->volume / KV_PERCENT;
    int32_t steepest = kv_max(peak, FULL_LEVEL) / KV_RAMP_FRAMES;
    int32_t level = level_at(note, peak, synth->age, held);
    for (int side = 0; side < KV_SIDES; side++) {
        int32_t change = level * kv_pan_share(note->pan, side) / KV_PERCENT - synth->level[side];
        synth->slope[side] = kv_clamp(change / SPAN_FRAMES, -steepest, steepest);
    }
}

/* What to add near a rising edge at phase 0. An edge falls between two frames, and rounding it off
 * by where it falls keeps high notes from aliasing (a polynomial band-limited step). */
static inline int32_t soften_edge(uint32_t phase, uint32_t step, int32_t amplitude)
{
    if (phase + step >= 2 * step)
        return 0;
    bool after = phase < step;
    uint32_t distance = after ? phase : -phase;
    int32_t nearness = AMPLITUDE - (int32_t)((uint64_t)distance * AMPLITUDE / step);
    int32_t rounding = nearness * nearness / AMPLITUDE * amplitude / AMPLITUDE;
    return after ? -rounding : rounding;
}

static inline int32_t square(uint32_t phase, uint32_t step, int duty)
{
    uint32_t fall = UINT32_MAX / KV_PERCENT * duty;
    int32_t mean = AMPLITUDE * (2 * duty - KV_PERCENT) / KV_PERCENT;
    return (phase < fall ? AMPLITUDE : -AMPLITUDE) - mean + soften_edge(phase, step, AMPLITUDE) -
           soften_edge(phase - fall, step, AMPLITUDE);
}

/* From -SLOPED_AMPLITUDE up to SLOPED_AMPLITUDE in a cycle. */
static inline int32_t incline(uint32_t phase)
{
    return (int32_t)((phase >> CYCLE_BITS) * 2 * SLOPED_AMPLITUDE >> CYCLE_BITS) - SLOPED_AMPLITUDE;
}

static inline int32_t noise(kv_synth *synth, uint32_t phase, uint32_t step)
{
    enum { PERIOD = 1 << (32 - NOISE_RATE_BITS) };
    /* A linear congruential generator, with the constants of Numerical Recipes. */
    if (phase % PERIOD < step)
        synth->noise = synth->noise * 1664525 + 1013904223;
    return synth->noise >> 31 ? AMPLITUDE : -AMPLITUDE;
}

static void oscillate(kv_synth *synth, int32_t *restrict wave, int count)
{
    uint32_t phase = synth->phase, step = synth->step;
    switch (synth->note.wave) {
    case KVGA_WAVE_TRIANGLE:
        for (int i = 0; i < count; i++, phase += step)
            wave[i] = SLOPED_AMPLITUDE - 2 * abs(incline(phase));
        break;
    case KVGA_WAVE_SAW:
        for (int i = 0; i < count; i++, phase += step)
            wave[i] = incline(phase) - soften_edge(phase, step, SLOPED_AMPLITUDE);
        break;
    case KVGA_WAVE_NOISE:
        for (int i = 0; i < count; i++, phase += step)
            wave[i] = noise(synth, phase, step);
        break;
    default:
        for (int i = 0; i < count; i++, phase += step)
            wave[i] = square(phase, step, synth->note.duty);
    }
    synth->phase = phase;
}

static void add_span(kv_synth *restrict synth, kv_mix_frame *restrict out, int count)
{
    int32_t wave[SPAN_FRAMES];
    oscillate(synth, wave, count);
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < KV_SIDES; side++) {
            synth->level[side] += synth->slope[side];
            out[i][side] += wave[i] * (synth->level[side] >> (LEVEL_BITS - GAIN_BITS)) >> GAIN_BITS;
        }
    }
    synth->span_left -= count;
}

int kv_synth_add(kv_synth *synth, kv_mix_frame *out, int count, kv_pitch transpose, bool held)
{
    int done = 0;
    while (done < count && synth->sounding) {
        int part = kv_min(count - done, synth->span_left);
        if (part)
            add_span(synth, out + done, part);
        else
            begin_span(synth, transpose, held);
        done += part;
    }
    return done;
}
