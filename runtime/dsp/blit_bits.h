/* From one bit a pixel to one colour on a clear background, for kernel templates. */
#pragma once

#include "runtime/dsp/blit.h"
#include "runtime/dsp/vec.h"

enum { KV_BYTE = 8 };

KV_INLINE int kv_glyph_left(const kv_glyphs *text, int i)
{
    return text->lefts ? text->lefts[i] : text->left + i * text->w;
}

/* Each lane of `bytes` holds the byte that its pixel is in. The first has bit 7 - skip. */
KV_INLINE void kv_draw_bits(uint8_t *to, int n, kv_vec bytes, int skip, kv_vec color)
{
#define KV_BITS 0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01
    static const uint8_t bit_of_lane[] = { KV_BITS, KV_BITS, KV_BITS, KV_BITS };
    kv_vec bits = bytes & kv_vec_load(bit_of_lane + skip, n), none = kv_vec_splat(0);
#ifdef KV_VEC_LANES
    if (n >= 16) {
        kv_vec_store_lanes(to, color, kv_lanes_unequal(kv_lanes_first(n), bits, none), n);
        return;
    }
#endif
    kv_vec_store(to, kv_vec_keyed(bits, none, color, kv_vec_load(to, n)), n);
}
