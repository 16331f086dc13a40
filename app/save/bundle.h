/* The files of a folder as one run of bytes, for a recording to keep. Each file is
 *
 *     text      its path from the folder, and a NUL
 *     4 bytes   its size, little-endian
 *     size      its data */
#pragma once

#include "base/buffer.h"
#include "base/path.h"

/* Adds the files under a folder, following no link. Fails if they have over `limit` bytes. */
bool kv_bundle_pack(kv_buffer *bundle, const char *folder, size_t limit, kvga_error *error);

/* Takes the first file off a bundle. It fails for a name that leads out of the folder. */
bool kv_bundle_take(kv_bytes *bundle, char name[PATH_MAX], kv_bytes *data, kvga_error *error);

bool kv_bundle_unpack(kv_bytes bundle, const char *folder, kvga_error *error);
