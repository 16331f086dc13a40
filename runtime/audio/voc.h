/* Creative Voice files. */
#pragma once

#include "base/bytes.h"
#include "runtime/audio/sound.h"

/* Fails with KVGA_ERROR_NOT_FOUND if the file is of another kind. */
kvga_sound *kv_voc_decode(kv_bytes file, kvga_error *error);
