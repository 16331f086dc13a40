/* In place of sndfile.c, in a build without libsndfile. */
#include "app/sound/decode.h"
#include "base/error.h"

static bool refuse(kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "this build reads no sound files (-Dsndfile)");
}

const kv_sound_decoder kv_sndfile_decoder = { .load = refuse };
