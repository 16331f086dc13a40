/* A sound that the game's callback makes, on the audio thread. */
#include "base/error.h"
#include "runtime/audio/resampler.h"
#include "runtime/audio/sound.h"

typedef struct source {
    kvga_sound sound;
    kvga_source_desc desc;
    bool ended;
    kv_resampler resampler;
} source;

static void refill(source *self, int wanted)
{
    int16_t samples[KV_RESAMPLER_ROOM * KV_SIDES];
    size_t asked = kv_min(kv_resampler_wants(&self->resampler, wanted), KV_RESAMPLER_ROOM);
    size_t made = self->desc.fill(self->desc.user, samples, asked);
    self->ended = made < asked;
    kv_resampler_write(&self->resampler, samples, self->desc.format.channels,
                       self->ended ? made : asked);
}

static int read_source(kvga_sound *sound, kv_cursor *cursor, kv_mix_frame *out, int count)
{
    source *self = (source *)sound;
    if (cursor->position++ == 0)
        self->ended = false;
    int done = kv_resampler_read_wide(&self->resampler, out, count);
    while (done < count && !self->ended) {
        refill(self, count - done);
        done += kv_resampler_read_wide(&self->resampler, out + done, count - done);
    }
    return done;
}

static void finish_source(kvga_sound *sound)
{
    const kvga_source_desc *desc = &((source *)sound)->desc;
    if (desc->finish)
        desc->finish(desc->user);
}

kvga_sound *kvga_sound_from_source(const kvga_source_desc *desc, kvga_error *error)
{
    static const kv_sound_kind kind = { read_source, finish_source, .one_voice = true };
    if (!desc || !desc->fill) {
        kv_error_set(error, KVGA_ERROR_ARGUMENT, "a source of sound needs a `fill` function");
        return NULL;
    }
    kvga_pcm_format format = desc->format;
    if (!kv_pcm_format_resolve(&format, error))
        return NULL;
    source *self = kv_sound_create(&kind, sizeof *self, error);
    if (!self)
        return NULL;
    self->desc = *desc;
    self->desc.format = format;
    kv_resampler_init(&self->resampler, format.rate);
    return &self->sound;
}
