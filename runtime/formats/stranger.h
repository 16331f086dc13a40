/* Saying what a file is, when it is not what its reader takes. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

/* Maps and the launcher read such pictures. */
#define KV_JPEG_SIGNATURE "\xff\xd8\xff"

typedef enum kv_file_use {
    KV_USE_NONE,
    KV_USE_ASSET, /* A picture, a palette or a font. */
    KV_USE_SOUND,
    KV_USE_MAP, /* Or a part of one, such as a tileset. */
} kv_file_use;

/* Fails, with the file's kind and what to do, if it is plainly not of the use that is wanted. */
bool kv_check_not_stranger(kv_bytes file, kv_file_use wanted, kvga_error *error);

/* For a file that could not be read. It also goes by signs that are too short to be sure of, and
 * leaves the error as it is if it finds none. */
void kv_name_stranger(kv_bytes file, kv_file_use wanted, kvga_error *error);
