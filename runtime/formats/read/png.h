/* What the readers of PNGs share: of still ones, of animated ones, and the launcher's. */
#pragma once

#include <png.h>

#include "runtime/formats/read/decoder.h"

/* It drops libpng's warnings. A failure fills `error`, and jumps to the reader's png_jmpbuf. */
png_structp kv_png_reader_create(kvga_error *error);

typedef enum kv_png_checksums { KV_PNG_CHECKED, KV_PNG_UNCHECKED } kv_png_checksums;

bool kv_still_png_decode(kvga_asset *asset, kv_bytes file, kv_png_checksums checksums,
                         kvga_error *error);
