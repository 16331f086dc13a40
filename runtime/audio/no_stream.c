/* In place of stream.c, in a build without speexdsp. */
#include "base/error.h"
#include "runtime/audio/units.h"

kvga_stream *kvga_stream_create(kvga_mixer *mixer, kvga_pcm_format format, kvga_error *error)
{
    (void)mixer;
    (void)format;
    kv_error_set(error, KVGA_ERROR_UNSUPPORTED, "this build has no sound streams (-Dspeexdsp)");
    return NULL;
}

void kvga_stream_write(kvga_stream *stream, const int16_t *samples, size_t frames)
{
    (void)stream;
    (void)samples;
    (void)frames;
}

void kvga_stream_destroy(kvga_stream *stream)
{
    (void)stream;
}
