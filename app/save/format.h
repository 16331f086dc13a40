/* A save's file. Numbers are little-endian.
 *
 *     8 bytes   "KVGASAVE"
 *     4         the version of this layout: 1
 *     4         the game's own version
 *     4         the size of the data
 *     size      the data
 *     8         64-bit FNV-1a of all of the above */
#pragma once

#include <kmsvga/save.h>

enum { KV_SAVE_OVERHEAD = 28 };

/* The caller frees the result, which is KV_SAVE_OVERHEAD bytes larger than the data. */
uint8_t *kv_save_encode(const kvga_save *save, kvga_error *error);

kvga_save *kv_save_decode(const uint8_t *bytes, size_t size, kvga_error *error);
