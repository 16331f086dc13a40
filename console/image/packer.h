/* The standard tools that pack and unpack files. */
#pragma once

#include "base/buffer.h"

/* The kernel unpacks an image into at most half of the RAM, and a Pi has little. */
enum { IMAGE_MAX_BYTES = 1 << 30 };

/* The caller frees the content, even after a failure. */
bool read_whole(kv_buffer *content, const char *path, kvga_error *error);

/* Unpacks a file that ends in .gz, .xz or .zst. */
bool read_unpacked(kv_buffer *content, const char *path, kvga_error *error);

/* Packs with zstd or xz where the name's ending asks for it, and else with gzip. */
bool pack_for(kv_buffer *content, const char *name, kvga_error *error);
