/* A tileset, as drawing and collisions read it. */
#pragma once

#include "runtime/dsp/tile.h"

/* A tile's picture or shape, kept whole. */
typedef struct kv_whole_tile {
    /* Prepared, and upright; then transposed, if the tileset has flips. Colour 0 is clear. It is
     * NULL if none is kept. */
    kvga_surface *images;
    kvga_point offset;
} kv_whole_tile;

/* A layer is drawn in a pass for each, in which the other's tiles are blank. */
typedef enum kv_plane { KV_PLANE_USUAL, KV_PLANE_FRONT, KV_PLANES } kv_plane;

typedef struct kv_tile_loop {
    int tile;
    kv_plane plane;
    kvga_tile_frame *frames;
    int64_t ticks; /* Of all its frames: more than 0. */
} kv_tile_loop;

struct kvga_tileset {
    kv_atlas atlas;
    int count;
    int orientations;   /* 8, or 1 with no flips. */
    kv_slot *own_slots; /* Of each tile's own picture, for each orientation in turn. */
    uint16_t *shown;    /* By tile, the one whose picture it shows at present. */
    /* By tile: the pictures that reach out of their cells, and large ones that gain from being
     * prepared. */
    kv_whole_tile *pictures;
    bool has_prepared; /* There are some of the latter. */
    /* For the atlas. Only the pages of tiles that exist are ever written. That of the front plane
     * is NULL if no tile is in front. */
    kv_slot *slots[KV_PLANES];
    struct {
        int left, up, right, down;
    } reach;                /* The most cells by which a tile overhangs. */
    bool *may_overhang;     /* By a cell without its mirrors; NULL if no tile overhangs. */
    kv_whole_tile *shapes;  /* By tile; NULL if none has a shape. */
    kvga_point shape_reach; /* The most cells by which a shape overhangs, either way. */
    kv_tile_loop *loops;
    int loop_count;
    /* A blend that makes no difference but to the tiles marked in `veiled`, or NULL. Whoever sets
     * these two owns them. */
    const kvga_blend *veil_blend;
    const bool *veiled;
    kvga_tile_flags flags[KVGA_MAX_TILES];
};

/* Mirrors do not change the room that a tile takes. */
enum { KV_CELL_SHAPE = KVGA_CELL_TILE | KVGA_CELL_TRANSPOSE };

/* Whether a cell's tile overhangs at any time, in a tileset where some tile does. */
static inline bool kv_tileset_may_overhang(const kvga_tileset *tileset, kvga_cell cell)
{
    return tileset->may_overhang[cell & KV_CELL_SHAPE];
}

/* Makes the atlas show one plane's tiles, as they are after so many ticks. */
void kv_tileset_show(kvga_tileset *tileset, kv_plane plane, uint32_t ticks);

/* The slot of a tile's own picture, whatever the atlas shows. The tile must be in the set. */
static inline kv_slot kv_tileset_own_slot(const kvga_tileset *tileset, kvga_cell cell)
{
    int orientation = (cell & tileset->atlas.cell_bits) / KVGA_MAX_TILES;
    return tileset->own_slots[orientation * tileset->count + (cell & KVGA_CELL_TILE)];
}

/* A slot's pixels. */
static inline kvga_surface kv_tileset_slot(const kvga_tileset *tileset, kv_slot slot)
{
    const kv_atlas *atlas = &tileset->atlas;
    return (kvga_surface){ kv_atlas_pixels(atlas, slot), atlas->w, atlas->h };
}

/* How a tile's whole picture or shape lies in a cell. */
typedef struct kv_tile_pose {
    const kvga_surface *image; /* NULL if none is kept. */
    int x, y;                  /* From the cell's top left corner. */
    kvga_blit_flags flags;
} kv_tile_pose;

/* What a cell shows at present. Its slot must not be blank. */
kv_tile_pose kv_tileset_picture(const kvga_tileset *tileset, kvga_cell cell);

/* The cell's tile must be in the set, and some tile must have a shape. */
kv_tile_pose kv_tileset_shape(const kvga_tileset *tileset, kvga_cell cell);
