/* Kernels: rows of tiles, and the test behind pixel-exact collisions. */
#pragma once

#include <kmsvga/engine.h>

#include "runtime/dsp/blit.h"

typedef enum kv_coverage {
    KV_COVERS_NONE,
    KV_COVERS_PART,
    KV_COVERS_ALL,
    KV_COVERS_MORE, /* The tile reaches out of its cell. */
} kv_coverage;

/* A tile in one orientation: w * h packed pixels of the atlas, in which 0 is clear. It holds their
 * offset, above their coverage. Slot 0 is blank. */
typedef uint32_t kv_slot;
enum { KV_COVERAGE_BITS = 2 };

KV_INLINE kv_coverage kv_slot_coverage(kv_slot slot)
{
    return slot & ((1 << KV_COVERAGE_BITS) - 1);
}

/* Every tile in every orientation. */
typedef struct kv_atlas {
    int w, h;
    uint8_t *pixels;
    const kv_slot *slots; /* What each cell shows at present, with its flips and its animation. */
    uint32_t cell_bits;   /* Those of a cell that count: all, or just its tile's. */
} kv_atlas;

KV_INLINE kv_slot kv_atlas_slot(const kv_atlas *atlas, kvga_cell cell)
{
    return atlas->slots[cell & atlas->cell_bits];
}

KV_INLINE uint8_t *kv_atlas_pixels(const kv_atlas *atlas, kv_slot slot)
{
    return atlas->pixels + (slot >> KV_COVERAGE_BITS);
}

/* Pixels to read, of which `key` is clear. */
typedef struct kv_keyed {
    const uint8_t *pixels;
    ptrdiff_t stride;
    uint8_t key;
} kv_keyed;

enum {
    KV_LONGEST_TRAIL = 512,
    KV_TRAIL_GROUP = 8, /* Pixels that are fetched together. */
    KV_TRAIL_BITS = 15, /* Of a pixel's place on a trail that does not wrap. */
};

typedef struct kv_trail_axis {
    uint32_t at, step; /* In 16.16, from the trail's corner. */
    /* A pixel's column or row is (pixel * multiplier >> shift) & wrap. Cells that are a power of
     * two each way have a multiplier of 1, and only those can wrap. */
    uint32_t multiplier, wrap;
    int shift;
} kv_trail_axis;

/* A straight path that stays on a table. */
typedef struct kv_trail {
    const kvga_cell *corner; /* No cell of the path is above or to the left of it. */
    uint32_t columns;
    kv_trail_axis x, y;
} kv_trail;

extern struct kv_tile_kernels {
    /* Draws size.w cells side by side: their whole width, and size.h rows from `first_row`. Here
     * and below, tiles are cut off at the edges of their cells. */
    void (*row)(uint8_t *to, ptrdiff_t stride, const kv_atlas *atlas, const kvga_cell *cells,
                kv_size size, int first_row);

    /* Draws `count` whole cells one below another, from a table that is `columns` wide. */
    void (*column)(uint8_t *to, ptrdiff_t stride, const kv_atlas *atlas, const kvga_cell *cells,
                   int count, int columns);

    /* Writes up to KV_LONGEST_TRAIL pixels. */
    void (*sample)(uint8_t *out, int count, const kv_atlas *atlas, const kv_trail *trail);

    /* The same for whole groups, on a trail that wraps both ways, with each pixel moved. */
    void (*sample_moved)(uint8_t *out, int count, const kv_atlas *atlas, const kv_trail *trail,
                         const kvga_pixel_offset *offsets);

    /* Whether there is a place at which neither rectangle is clear. */
    bool (*overlap)(const kv_keyed *a, const kv_keyed *b, kv_size size);
} kv_tile_kernels __attribute__((visibility("hidden")));

KV_DECLARE_TIERED(kv_tile_kernels_init);
