#include "runtime/audio/sound.h"

#include <stdlib.h>

#include "base/error.h"

void *kv_sound_create(const kv_sound_kind *kind, size_t size, kvga_error *error)
{
    kvga_sound *sound = kv_allocate(1, size, error);
    if (sound)
        *sound = (kvga_sound){ .kind = kind, .references = 1 };
    return sound;
}

kvga_sound *kv_sound_hold(kvga_sound *sound)
{
    if (sound)
        sound->references++;
    return sound;
}

void kvga_sound_destroy(kvga_sound *sound)
{
    if (!sound || --sound->references > 0)
        return;
    if (sound->kind->finish)
        sound->kind->finish(sound);
    free(sound);
}

int kvga_sound_length_ms(const kvga_sound *sound)
{
    return sound ? sound->length_ms : 0;
}

bool kv_pcm_format_resolve(kvga_pcm_format *format, kvga_error *error)
{
    if (!format->rate)
        format->rate = KVGA_MIXER_RATE;
    if (!format->channels)
        format->channels = KV_SIDES;
    if (format->channels < 1 || format->channels > KV_SIDES)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "sound of %d channels: it must be mono or stereo", format->channels);
    if (format->rate < KVGA_SOUND_MIN_RATE || format->rate > KVGA_SOUND_MAX_RATE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "sound at %d Hz: the rate must be %d to %d",
                       format->rate, KVGA_SOUND_MIN_RATE, KVGA_SOUND_MAX_RATE);
    return true;
}
