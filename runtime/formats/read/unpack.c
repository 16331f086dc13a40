#include "runtime/formats/read/unpack.h"

#include <endian.h>
#include <string.h>

void kv_unpack_pixels(uint8_t *out, const uint8_t *packed, int w, int bits)
{
    if (bits == 8) {
        memcpy(out, packed, w);
    } else if (bits == 1) {
        kv_unpack_planes(out, packed, w, 1, 0);
    } else {
        for (unsigned x = 0, bit = 0; x < (unsigned)w; x++, bit += bits)
            out[x] = (uint8_t)(packed[bit / 8] << bit % 8) >> (8 - bits);
    }
}

/* Bit 7 goes to the bottom of byte 0, bit 6 to that of byte 1, and so on. */
static uint64_t spread_bits(uint8_t bits)
{
    return (bits * UINT64_C(0x8040201008040201)) >> 7 & UINT64_C(0x0101010101010101);
}

static uint64_t eight_pixels(const uint8_t *planes, int count, size_t plane_size)
{
    uint64_t pixels = 0;
    for (int plane = 0; plane < count; plane++)
        pixels |= spread_bits(planes[plane * plane_size]) << plane;
    return htole64(pixels);
}

void kv_unpack_planes(uint8_t *out, const uint8_t *planes, int w, int count, size_t plane_size)
{
    for (; w >= 8; w -= 8, out += 8) {
        uint64_t pixels = eight_pixels(planes++, count, plane_size);
        memcpy(out, &pixels, 8);
    }
    if (w > 0) {
        uint64_t pixels = eight_pixels(planes, count, plane_size);
        memcpy(out, &pixels, w);
    }
}
