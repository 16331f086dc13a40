/* Kernels: the VGA's four bit planes. */
#pragma once

#include <stdint.h>

#include "runtime/dsp/tier.h"

extern struct kv_planar_kernels {
    /* Writes eight pixels for each cell. A cell has a byte of each plane, with plane 0 lowest and
     * the leftmost pixel in bit 7. A pixel's four bits choose one of the 16 `colors`. */
    void (*to_indexed)(uint8_t *out, const uint32_t *cells, int count, const uint8_t *colors);
} kv_planar_kernels __attribute__((visibility("hidden")));

KV_DECLARE_TIERED(kv_planar_kernels_init);
