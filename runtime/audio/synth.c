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
    FULL_LEVEL = 1 << KV_LEVEL_BITS,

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
    if (time >= length)
        return to;
    return from + (int32_t)kv_divide((to - from) * time, length);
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
    uint32_t clock = (uint32_t)age; /* For what repeats. It wraps once a day. */
    if (note->slide)
        pitch += glide(0, note->slide, age, note->length);
    if (note->step_count > 1) {
        int8_t semitones = note->steps[clock / note->step_length % note->step_count];
        pitch += kv_pitch_from_cents(semitones * KV_SEMITONE_CENTS);
    }
    if (note->vibrato) {
        int swing = abs((int)((clock + VIBRATO_FRAMES / 4) % VIBRATO_FRAMES) - VIBRATO_FRAMES / 2);
        pitch += glide(-note->vibrato, note->vibrato, swing, VIBRATO_FRAMES / 2);
    }
    return kv_max(pitch, 0);
}

static void tune(kv_synth *synth, kv_pitch pitch)
{
    if (pitch == synth->pitch && synth->oscillator.step)
        return;
    uint64_t step = kv_pitch_step(1, pitch);
    synth->pitch = pitch;
    synth->oscillator.step = step < max_step ? (uint32_t)step : max_step;
}

static void begin_span(kv_synth *synth, kv_pitch transpose, bool held)
{
    const kv_note *note = &synth->note;
    tune(synth, pitch_at(note, synth->age) + transpose);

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

/* An edge falls between two frames, and rounding both off by where it falls keeps high notes from
 * aliasing (a polynomial band-limited step). The edge rises by twice `amplitude`, at `edge`. */
static void soften_edges(const kv_synth *synth, int32_t *wave, int count, uint32_t edge,
                         int32_t amplitude)
{
    uint32_t step = synth->oscillator.step;
    uint32_t next = synth->oscillator.phase - edge + step; /* The next frame's phase. */
    for (int i = 0; i < count; i++, next += step) {
        if (next >= 2 * step) {
            if ((uint64_t)step * (uint32_t)(count - 1 - i) <= ~next)
                return;
            uint32_t skipped = ~next / step + 1;
            i += (int)skipped;
            next += skipped * step;
        }
        bool after = next >= step;
        uint32_t distance = after ? next - step : step - next;
        int32_t nearness = AMPLITUDE - (int32_t)kv_divide((int64_t)distance * AMPLITUDE, step);
        int32_t rounding = nearness * nearness / AMPLITUDE * amplitude / AMPLITUDE;
        wave[i] += after ? -rounding : rounding;
    }
}

static void make_square(const kv_synth *synth, int32_t *wave, int count)
{
    uint32_t fall = UINT32_MAX / KV_PERCENT * synth->note.duty;
    int32_t mean = AMPLITUDE * (2 * synth->note.duty - KV_PERCENT) / KV_PERCENT;
    kv_sound_kernels.square(wave, count, synth->oscillator, fall, AMPLITUDE - mean,
                            -AMPLITUDE - mean);
    soften_edges(synth, wave, count, 0, AMPLITUDE);
    soften_edges(synth, wave, count, fall, -AMPLITUDE);
}

static void make_noise(kv_synth *synth, int32_t *restrict wave, int count)
{
    enum { PERIOD = 1 << (32 - NOISE_RATE_BITS) };
    uint32_t phase = synth->oscillator.phase, step = synth->oscillator.step;
    for (int i = 0; i < count; i++, phase += step) {
        /* A linear congruential generator, with the constants of Numerical Recipes. */
        if (phase % PERIOD < step)
            synth->noise = synth->noise * 1664525 + 1013904223;
        wave[i] = synth->noise >> 31 ? AMPLITUDE : -AMPLITUDE;
    }
}

static void oscillate(kv_synth *synth, int32_t *wave, int count)
{
    switch (synth->note.wave) {
    case KVGA_WAVE_TRIANGLE:
        kv_sound_kernels.incline(wave, count, synth->oscillator, SLOPED_AMPLITUDE, true);
        break;
    case KVGA_WAVE_SAW:
        kv_sound_kernels.incline(wave, count, synth->oscillator, SLOPED_AMPLITUDE, false);
        soften_edges(synth, wave, count, 0, -SLOPED_AMPLITUDE);
        break;
    case KVGA_WAVE_NOISE:
        make_noise(synth, wave, count);
        break;
    default:
        make_square(synth, wave, count);
    }
    synth->oscillator.phase += count * synth->oscillator.step;
}

static void add_span(kv_synth *synth, kv_mix_frame *out, int count)
{
    int32_t wave[SPAN_FRAMES];
    oscillate(synth, wave, count);
    kv_sound_kernels.add_wave(out, wave, count, synth->level, synth->slope);
    for (int side = 0; side < KV_SIDES; side++)
        synth->level[side] += count * synth->slope[side];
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
