/* The game's end of a stream: it resamples at the ratio that the queue asks for. */
#include <stdlib.h>

#include "base/error.h"
#include "runtime/audio/mixer.h"
#include "runtime/audio/resampler.h"
#include "runtime/audio/stream_queue.h"

enum { CHUNK_FRAMES = 1024 };

struct kvga_stream {
    kvga_pcm_format format;
    kv_stream_queue *queue;
    kv_resampler resampler;
};

kvga_stream *kvga_stream_create(kvga_mixer *mixer, kvga_pcm_format format, kvga_error *error)
{
    if (!kv_pcm_format_resolve(&format, error))
        return NULL;
    kvga_stream *stream = kv_allocate(1, sizeof *stream, error);
    if (!stream)
        return NULL;
    stream->format = format;
    stream->queue = kv_stream_queue_create(error);
    if (!stream->queue) {
        free(stream);
        return NULL;
    }
    kv_resampler_init(&stream->resampler, format.rate);
    kv_mixer_play_on(mixer, KVGA_VOICE_STREAM, &stream->queue->sound);
    return stream;
}

static void pass_on(kvga_stream *stream)
{
    int16_t chunk[CHUNK_FRAMES][KV_SIDES];
    int made;
    do {
        made = kv_resampler_read(&stream->resampler, chunk, CHUNK_FRAMES);
        kv_stream_queue_write(stream->queue, chunk, made);
    } while (made == CHUNK_FRAMES);
}

void kvga_stream_write(kvga_stream *stream, const int16_t *samples, size_t frames)
{
    if (!stream)
        return;
    kv_resampler_bend(&stream->resampler, atomic_load(&stream->queue->bend_ppm));
    while (frames > 0) {
        int channels = stream->format.channels;
        int taken = kv_resampler_write(&stream->resampler, samples, channels, frames);
        pass_on(stream);
        samples += taken * channels;
        frames -= taken;
    }
}

void kvga_stream_write8(kvga_stream *stream, const uint8_t *samples, size_t frames)
{
    while (stream && frames > 0) {
        int16_t wide[CHUNK_FRAMES * KV_SIDES];
        size_t count = frames < CHUNK_FRAMES ? frames : CHUNK_FRAMES;
        kv_samples_from_8_bits(wide, samples, count * stream->format.channels);
        kvga_stream_write(stream, wide, count);
        samples += count * stream->format.channels;
        frames -= count;
    }
}

void kvga_stream_destroy(kvga_stream *stream)
{
    if (!stream)
        return;
    atomic_store(&stream->queue->closed, true);
    kvga_sound_destroy(&stream->queue->sound);
    free(stream);
}
