/* A map, with what it owns. */
#pragma once

#include <kmsvga/asset.h>
#include <kmsvga/map.h>

#include "base/bytes.h"
#include "runtime/formats/read/inflate.h"
#include "runtime/tiled/ink.h"

/* A GID's flips are a cell's, this many bits higher. */
enum { KV_GID_FLIP_SHIFT = 16 };

/* Something to release along with a map, or at the end of its loading. */
typedef struct kv_owned {
    struct kv_owned *next;
    void (*release)(void *thing);
    void *thing;
} kv_owned;

void kv_owned_release(kv_owned *list);

typedef struct kv_map {
    kvga_map public;
    kv_owned *owned;
    kv_ink_table *tables;
} kv_map;

/* The decoders whose libraries are loaded on first use, which the runtime cannot do itself. */
typedef struct kv_map_codecs {
    kv_unpacker *unzstd;
    /* Gives an empty asset one picture, in true colours. */
    bool (*read_jpeg)(kvga_asset *asset, kv_bytes file, kvga_error *error);
} kv_map_codecs;

/* kvga_map_decode, with a descriptor whose logger is as it should be. */
kvga_map *kv_map_decode(const char *path, kvga_map_reader *read, void *user,
                        const kvga_map_desc *desc, const kv_map_codecs *codecs, kvga_error *error);

/* A file without its byte-order mark and the padding at either end, and the line where it starts.
 */
kv_bytes kv_map_document(kv_bytes file, int *first_line);
