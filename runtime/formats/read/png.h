/* What the readers of still and of animated PNGs share. */
#pragma once

#include "runtime/formats/read/decoder.h"

typedef enum kv_png_checksums { KV_PNG_CHECKED, KV_PNG_UNCHECKED } kv_png_checksums;

bool kv_still_png_decode(kvga_asset *asset, kv_bytes file, kv_png_checksums checksums,
                         kvga_error *error);
