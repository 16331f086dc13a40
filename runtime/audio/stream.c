/* The game's end of a stream: it resamples, through speexdsp, at the ratio that the queue asks for.
 */
#include <speex/speex_resampler.h>
#include <stdlib.h>

#include "base/error.h"
#include "runtime/audio/mixer.h"
#include "runtime/audio/stream_queue.h"

enum {
    QUALITY = 2, /* Of 10. At the default, 4, it was most of the cost of hosting an emulator. */
    CHUNK_FRAMES = 1024,
    /* speexdsp reduces each ratio, then rescales its phase in 32 bits and may choose another kind
     * of filter. A prime below 2^16 as the denominator spares it all three. */
    DENOMINATOR = 65521,
};

struct kvga_stream {
    kvga_pcm_format format;
    kv_stream_queue *queue;
    SpeexResamplerState *resampler;
    uint32_t numerator;
};

/* Frames in for DENOMINATOR frames out. */
static uint32_t wanted_numerator(const kvga_stream *stream)
{
    int64_t bent = KV_PPM + atomic_load(&stream->queue->bend_ppm);
    int64_t numerator =
        (int64_t)stream->format.rate * DENOMINATOR * KV_PPM / KVGA_MIXER_RATE / bent;
    return (uint32_t)(numerator % DENOMINATOR ? numerator : numerator - 1);
}

static bool start(kvga_stream *stream, kvga_error *error)
{
    stream->queue = kv_stream_queue_create(error);
    if (!stream->queue)
        return false;
    stream->numerator = wanted_numerator(stream);
    int status;
    stream->resampler =
        speex_resampler_init_frac(stream->format.channels, stream->numerator, DENOMINATOR,
                                  stream->format.rate, KVGA_MIXER_RATE, QUALITY, &status);
    return stream->resampler || kv_fail(error, KVGA_ERROR_MEMORY, "cannot resample %d Hz: %s",
                                        stream->format.rate, speex_resampler_strerror(status));
}

kvga_stream *kvga_stream_create(kvga_mixer *mixer, kvga_pcm_format format, kvga_error *error)
{
    if (!kv_pcm_format_resolve(&format, error))
        return NULL;
    kvga_stream *stream = kv_allocate(1, sizeof *stream, error);
    if (!stream)
        return NULL;
    stream->format = format;
    if (!start(stream, error)) {
        kvga_stream_destroy(stream);
        return NULL;
    }
    kv_mixer_play_stream(mixer, &stream->queue->sound);
    return stream;
}

void kvga_stream_write(kvga_stream *stream, const int16_t *samples, size_t frames)
{
    if (!stream)
        return;
    uint32_t numerator = wanted_numerator(stream);
    if (numerator != stream->numerator)
        speex_resampler_set_rate_frac(stream->resampler, numerator, DENOMINATOR,
                                      stream->format.rate, KVGA_MIXER_RATE);
    stream->numerator = numerator;

    while (frames > 0) {
        int16_t chunk[CHUNK_FRAMES * KV_SIDES];
        spx_uint32_t taken = frames < CHUNK_FRAMES ? (spx_uint32_t)frames : CHUNK_FRAMES;
        spx_uint32_t made = CHUNK_FRAMES;
        speex_resampler_process_interleaved_int(stream->resampler, samples, &taken, chunk, &made);
        kv_stream_queue_write(stream->queue, chunk, stream->format.channels, made);
        samples += taken * stream->format.channels;
        frames -= taken;
    }
}

void kvga_stream_destroy(kvga_stream *stream)
{
    if (!stream)
        return;
    if (stream->resampler)
        speex_resampler_destroy(stream->resampler);
    if (stream->queue) {
        atomic_store(&stream->queue->closed, true);
        kvga_sound_destroy(&stream->queue->sound);
    }
    free(stream);
}
