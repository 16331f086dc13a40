/* Data that zlib or gzip has packed. */
#pragma once

#include "base/buffer.h"

/* The third byte is the one method that there is. */
#define KV_GZIP_SIGNATURE "\x1f\x8b\x08"

/* All but the last piece of a stream have this size. */
enum { KV_INFLATE_PIECE = 16384 };

typedef bool kv_piece_taker(void *user, kv_bytes piece, kvga_error *error);

/* A piece at a time, so that the taker can stop data that outgrows its limit. */
typedef bool kv_unpacker(kv_bytes packed, kv_piece_taker *take, void *user, kvga_error *error);
kv_unpacker kv_inflate;

/* Adds all of it to the buffer, and fails if that grows past `limit` bytes. */
bool kv_inflate_whole(kv_bytes packed, size_t limit, kv_buffer *out, kvga_error *error);
