/* Rows with less than a byte for each pixel. The leftmost pixel is in the highest bits. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* From pixels of 1, 2, 4 or 8 bits. */
void kv_unpack_pixels(uint8_t *out, const uint8_t *packed, int w, int bits);

/* From up to eight bit planes, `plane_size` bytes apart, the lowest first. */
void kv_unpack_planes(uint8_t *out, const uint8_t *planes, int w, int count, size_t plane_size);
