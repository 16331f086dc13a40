#include "app/sound/decode.h"

#include "app/sound/module.h"
#include "base/error.h"
#include "runtime/audio/fm/tune.h"
#include "runtime/audio/voc.h"
#include "runtime/formats/stranger.h"

static kvga_sound *decode_voc(const void *data, size_t size, kvga_error *error)
{
    return kv_voc_decode((kv_bytes){ data, size }, error);
}

static const kv_sound_decoder voc_decoder = { .decode = decode_voc };

enum { VOC, SNDFILE, TRACKER, DECODERS };

/* A module's title can spell any signature. So one that has a sign further in goes to the tracker
 * first; the others go there last, even if another decoder has called them damaged. */
static kvga_sound *decode(kv_bytes file, kvga_error *error)
{
    static const kv_sound_decoder *const decoders[] = { &voc_decoder, &kv_sndfile_decoder,
                                                        &kv_tracker_decoder };
    kvga_error reasons[DECODERS];
    const kvga_error *claim = NULL; /* Of the first decoder that took the file for its kind. */
    kvga_error_code verdict = KVGA_ERROR_FORMAT;
    int first = kv_module_starts_with_title(file) ? TRACKER : VOC;
    for (int turn = 0; turn < DECODERS; turn++) {
        int i = (first + turn) % DECODERS;
        if (i == SNDFILE && reasons[VOC].code != KVGA_ERROR_NOT_FOUND)
            continue; /* It would play any VOC's bytes as plain samples. */
        if (decoders[i]->load && !decoders[i]->load(&reasons[i])) {
            verdict = KVGA_ERROR_UNSUPPORTED;
            continue;
        }
        kvga_sound *sound = decoders[i]->decode(file.data, file.size, &reasons[i]);
        if (sound)
            return sound;
        if (!claim && reasons[i].code != KVGA_ERROR_NOT_FOUND)
            claim = &reasons[i];
    }
    if (claim) {
        kv_error_set(error, claim->code, "%s", claim->message);
        return NULL;
    }
    kv_error_set(error, verdict, "%s, and %s", reasons[SNDFILE].message, reasons[TRACKER].message);
    kv_name_stranger(file, KV_USE_SOUND, error);
    return NULL;
}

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
    kv_bytes file = { data, size };
    if (kv_tune_is_signed(file) && !kv_module_starts_with_title(file))
        return kvga_sound_from_fm(data, size, NULL, error);
    return decode(file, error);
}
