/* An Aseprite file's layers and cels, between reading them and flattening them. */
#pragma once

#include "base/array.h"
#include "runtime/formats/read/flic_family.h"
#include "runtime/palette/modes.h"

enum { KV_ASE_INDEXED = 1, KV_ASE_GREY = 2, KV_ASE_RGBA = 4 }; /* Bytes a pixel. */
enum { KV_ASE_NO_GROUP = -1 };

typedef struct kv_ase_layer {
    bool shows, is_background;
    kv_mode mode;
    uint8_t opacity;
    /* The nearest group round it that is drawn apart, for a mode or an opacity of its own. */
    int group;
    uint32_t tileset_id;
} kv_ase_layer;

typedef struct kv_ase_tileset {
    uint32_t id, count;
    int w, h;
    kv_bytes packed;  /* Empty if its tiles are in another file. */
    kv_buffer pixels; /* Tile under tile, once one is needed. */
} kv_ase_tileset;

typedef enum kv_ase_cel_kind {
    KV_ASE_RAW,
    KV_ASE_LINKED,
    KV_ASE_PACKED,
    KV_ASE_TILES
} kv_ase_cel_kind;

typedef struct kv_ase_cel {
    int frame, layer;
    int lift; /* It is drawn as if its layer were this many higher. */
    uint8_t opacity;
    kv_ase_cel_kind kind;
    kvga_rect area; /* Its size is in tiles, if it has those. */
    kv_bytes data;
    uint32_t tile_bits, mirror_x_bit, mirror_y_bit, transpose_bit;
} kv_ase_cel;

typedef struct kv_ase_sprite {
    int pixel_size;
    uint8_t clear_index;
    kv_flic_palette palette; /* As of the last frame that was read. */
    KV_ARRAY(kv_ase_layer) layers;
    KV_ARRAY(kv_ase_tileset) tilesets;
    KV_ARRAY(kv_ase_cel) cels; /* Those that show, by frame, and then by layer. */
    int64_t pixels_drawn;
} kv_ase_sprite;

/* Draws the cels from `first_cel` on, which are one frame's, on that picture of the asset. */
bool kv_ase_flatten(kv_ase_sprite *sprite, size_t first_cel, kvga_asset *asset, int frame,
                    kvga_error *error);

/* These add what a chunk holds to the asset. */
bool kv_ase_read_tags(kvga_asset *asset, kv_fields *chunk, kvga_error *error);
bool kv_ase_read_slice(kvga_asset *asset, size_t *capacity, kv_fields *chunk, kvga_error *error);

static inline kv_bytes kv_ase_take_string(kv_fields *fields)
{
    return kv_take_bytes(fields, kv_take_u16(fields));
}
