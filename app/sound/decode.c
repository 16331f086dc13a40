#include "app/sound/decode.h"

#include "base/error.h"

/* Trackers come last: some of their formats have no signature. */
static const kv_sound_decoder *const decoders[] = { &kv_sndfile_decoder, &kv_tracker_decoder };

kvga_sound *kvga_sound_decode(const void *data, size_t size, kvga_error *error)
{
    if (size == 0) {
        kv_error_set(error, KVGA_ERROR_FORMAT, "the file is empty");
        return NULL;
    }
    if (size > KVGA_SOUND_MAX_FILE) {
        kv_error_set(error, KVGA_ERROR_LIMIT, "a sound file may have at most %d bytes",
                     KVGA_SOUND_MAX_FILE);
        return NULL;
    }
    kvga_error reasons[KV_COUNT(decoders)];
    kvga_error_code verdict = KVGA_ERROR_FORMAT;
    for (size_t i = 0; i < KV_COUNT(decoders); i++) {
        if (!decoders[i]->load(&reasons[i])) {
            verdict = KVGA_ERROR_UNSUPPORTED;
            continue;
        }
        kvga_sound *sound = decoders[i]->decode(data, size, &reasons[i]);
        if (sound)
            return sound;
        if (reasons[i].code != KVGA_ERROR_NOT_FOUND) {
            kv_error_set(error, reasons[i].code, "%s", reasons[i].message);
            return NULL;
        }
    }
    kv_error_set(error, verdict, "%s, and %s", reasons[0].message, reasons[1].message);
    return NULL;
}
