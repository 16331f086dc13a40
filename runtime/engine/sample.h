/* Reading a layer's pixels along a path. */
#pragma once

#include "runtime/engine/band.h"

/* One axis of a layer's table, with what it takes to find a pixel's cell without dividing. */
typedef struct kv_table_axis {
    int cells, cell_size;
    kvga_edge edge;
    int64_t size; /* In 16.16. */
    bool wraps_by_mask;
    kv_trail_axis trail; /* Its `at` and `step` are not set. */
    /* For single pixels: one that is below `near` once it is masked is in the cell pixel *
     * reciprocal >> 31. */
    uint32_t mask, near, reciprocal;
} kv_table_axis;

typedef struct kv_sampler {
    const kvga_layer *layer;
    bool by_shifts; /* Its cells are a power of two each way. */
    kv_table_axis across, down;
} kv_sampler;

kv_sampler kv_sampler_of(const kvga_layer *layer);

/* Writes up to KV_LONGEST_TRAIL pixels, with 0 where the layer is clear. */
void kv_sample(uint8_t *out, int count, const kv_sampler *sampler, kv_path path);

/* The same with each pixel moved by an offset, of which there are `spacing` to a pixel. */
void kv_sample_moved(uint8_t *out, int count, const kv_sampler *sampler, kv_path path,
                     const kvga_pixel_offset *offsets, ptrdiff_t spacing);
