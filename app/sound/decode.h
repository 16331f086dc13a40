/* The decoders of sound files. One that stands on a library loads it when first tried. */
#pragma once

#include "runtime/audio/sound.h"

typedef struct kv_sound_decoder {
    bool (*load)(kvga_error *error); /* May be NULL. */
    /* Fails with KVGA_ERROR_NOT_FOUND if the data is not its kind, and says what it would take. */
    kvga_sound *(*decode)(const void *data, size_t size, kvga_error *error);
} kv_sound_decoder;

extern const kv_sound_decoder kv_sndfile_decoder, kv_tracker_decoder;
