/* In place of tracker.c, in a build without libxmp. */
#include "app/sound/decode.h"
#include "base/error.h"

static bool refuse(kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "this build reads no tracker music (-Dxmp)");
}

const kv_sound_decoder kv_tracker_decoder = { .load = refuse };
