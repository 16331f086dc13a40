#include "runtime/audio/sample.h"

#include <string.h>

#include "base/error.h"

enum {
    MARGIN_FRAMES = 2, /* How far interpolation reaches. */
    POSITION_BITS = 32,
    WEIGHT_BITS = 14,
    WHOLE_WEIGHT = 1 << WEIGHT_BITS,
};

/* Along a Catmull-Rom spline, which passes through every sample. */
static inline void interpolate(const int16_t *samples, int channels, uint64_t position,
                               kv_mix_frame out)
{
    int32_t t = (int32_t)((uint32_t)position >> (POSITION_BITS - WEIGHT_BITS));
    int32_t t2 = t * t >> WEIGHT_BITS;
    int32_t t3 = t2 * t >> WEIGHT_BITS;
    /* Each weight is doubled. */
    int32_t before = 2 * t2 - t3 - t;
    int32_t next = 4 * t2 - 3 * t3 + t;
    int32_t after = t3 - t2;
    int32_t here = 2 * WHOLE_WEIGHT - before - next - after;

    const int16_t *at = samples + (size_t)(position >> POSITION_BITS) * channels;
    for (int side = 0; side < channels; side++, at++) {
        int32_t sum =
            before * at[-channels] + here * at[0] + next * at[channels] + after * at[2 * channels];
        out[side] = sum >> (WEIGHT_BITS + 1);
    }
    out[1] = out[channels - 1];
}

static void resample(const int16_t *samples, int channels, uint64_t position, uint64_t step,
                     kv_mix_frame *restrict out, int count)
{
    if (step == (uint64_t)1 << POSITION_BITS && (uint32_t)position == 0) {
        const int16_t *at = samples + (size_t)(position >> POSITION_BITS) * channels;
        for (int i = 0; i < count; i++, at += channels) {
            out[i][0] = at[0];
            out[i][1] = at[channels - 1];
        }
    } else if (channels == 1) {
        for (int i = 0; i < count; i++, position += step)
            interpolate(samples, 1, position, out[i]);
    } else {
        for (int i = 0; i < count; i++, position += step)
            interpolate(samples, KV_SIDES, position, out[i]);
    }
}

static uint64_t position_of(int64_t frame)
{
    return (uint64_t)frame << POSITION_BITS;
}

/* The first frame whose interpolation reaches past the loop's end. The seam starts one before. */
static int64_t first_in_seam(kv_loop loop)
{
    return kv_max64(loop.end - MARGIN_FRAMES, 0);
}

/* A looping voice goes back one frame late, since interpolation looks one frame behind. */
static int read_sample(kvga_sound *sound, kv_cursor *cursor, kv_mix_frame *out, int count)
{
    const kv_sample *sample = (const kv_sample *)sound;
    if (cursor->loop && sample->looped)
        sample = sample->looped;
    kv_loop loop = sample->loop;
    int channels = sample->format.channels;
    bool loops = cursor->loop && sample->frames > 0;
    uint64_t seam = position_of(loops ? first_in_seam(loop) : (int64_t)sample->frames);
    uint64_t end = loops ? position_of(loop.end + 1) : seam;
    uint64_t step = kv_pitch_step(sample->format.rate, cursor->transpose);
    int done = 0;
    while (done < count && cursor->position < end) {
        uint64_t at = cursor->position, stop = at < seam ? seam : end;
        int part = kv_steps_before(stop, at, step, count - done);
        if (at < seam)
            resample(sample->samples, channels, at, step, out + done, part);
        else
            resample(sample->seam + channels, channels, at - seam, step, out + done, part);
        done += part;
        cursor->position += step * part;
        if (loops && cursor->position >= end) {
            uint32_t beyond = (uint32_t)((cursor->position - end) >> POSITION_BITS);
            beyond %= (uint32_t)(loop.end - loop.start);
            cursor->position = position_of(loop.start + 1 + beyond) + (uint32_t)cursor->position;
        }
    }
    return done;
}

static void finish_sample(kvga_sound *sound)
{
    kv_sample *looped = ((kv_sample *)sound)->looped;
    if (looped)
        kvga_sound_destroy(&looped->sound);
}

kv_sample *kv_sample_create(uint64_t frames, kvga_pcm_format format, kvga_error *error)
{
    static const kv_sound_kind kind = { read_sample, finish_sample };
    if (!kv_pcm_format_resolve(&format, error))
        return NULL;
    if (frames > (uint64_t)KVGA_SOUND_MAX_SAMPLES / format.channels) {
        kv_error_set(error, KVGA_ERROR_LIMIT, "a sound may have at most %d samples",
                     KVGA_SOUND_MAX_SAMPLES);
        return NULL;
    }
    size_t size = ((size_t)frames + 2 * MARGIN_FRAMES) * format.channels * sizeof(int16_t);
    kv_sample *sample = kv_sound_create(&kind, sizeof *sample + size, error);
    if (!sample)
        return NULL;
    sample->format = format;
    sample->samples = sample->storage + MARGIN_FRAMES * format.channels;
    return sample;
}

static void set_loop(kv_sample *sample, kv_loop loop)
{
    int64_t frames = (int64_t)sample->frames;
    if (loop.end <= 0 || loop.end > frames)
        loop.end = frames;
    if (loop.start >= loop.end)
        loop = (kv_loop){ 0, frames };
    sample->loop = loop;

    int channels = sample->format.channels;
    for (int i = 0; frames > 0 && i < KV_SEAM_FRAMES; i++) {
        int64_t frame = first_in_seam(loop) - 1 + i;
        if (frame >= loop.end)
            frame = loop.start + (frame - loop.end) % (loop.end - loop.start);
        memcpy(sample->seam + i * channels, sample->samples + frame * channels,
               channels * sizeof *sample->seam);
    }
}

kvga_sound *kv_sample_seal(kv_sample *sample, size_t frames, kv_loop loop)
{
    sample->frames = frames;
    sample->sound.length_ms = (int)((uint64_t)frames * 1000 / sample->format.rate);

    /* Each margin repeats the other end, which suits a wave that is cut to whole cycles. */
    int16_t *start = sample->samples, *end = start + frames * sample->format.channels;
    for (int i = 0; i < MARGIN_FRAMES * sample->format.channels; i++) {
        end[i] = start[i];
        start[-1 - i] = end[-1 - i];
    }
    set_loop(sample, loop);
    return &sample->sound;
}

bool kv_sample_turn_loop(kv_sample *sample, bool alternates, kvga_error *error)
{
    kv_loop loop = sample->loop;
    int64_t frames = 2 * loop.end - loop.start;
    kv_sample *looped = sample->looped = kv_sample_create(frames, sample->format, error);
    if (!looped)
        return false;
    int channels = sample->format.channels;
    for (int64_t i = 0; i < frames; i++) {
        int64_t from = i < loop.end ? i : 2 * loop.end - 1 - i;
        memcpy(looped->samples + i * channels, sample->samples + from * channels,
               channels * sizeof *looped->samples);
    }
    kv_sample_seal(looped, frames, (kv_loop){ alternates ? loop.start : loop.end, frames });
    return true;
}

kvga_sound *kvga_sound_from_pcm(const int16_t *samples, size_t frames, kvga_pcm_format format,
                                kvga_error *error)
{
    kv_sample *sample = kv_sample_create(frames, format, error);
    if (!sample)
        return NULL;
    if (frames)
        memcpy(sample->samples, samples, frames * sample->format.channels * sizeof *samples);
    return kv_sample_seal(sample, frames, (kv_loop){ 0 });
}

kvga_sound *kvga_sound_from_pcm8(const uint8_t *samples, size_t frames, kvga_pcm_format format,
                                 kvga_error *error)
{
    kv_sample *sample = kv_sample_create(frames, format, error);
    if (!sample)
        return NULL;
    kv_samples_from_8_bits(sample->samples, samples, frames * sample->format.channels);
    return kv_sample_seal(sample, frames, (kv_loop){ 0 });
}
