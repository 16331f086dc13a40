/* From one bit a pixel to one colour on a clear background, for kernel templates. */
#pragma once

#include "runtime/dsp/blit.h"
#include "runtime/dsp/vec.h"

enum { KV_BYTE = 8 };

/* Each lane of `bytes` holds the byte that its pixel is in. The first has bit 7 - skip. */
KV_INLINE void kv_draw_bits(uint8_t *to, int n, kv_vec bytes, int skip, kv_vec color)
{
#define KV_BITS 0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01
    static const uint8_t bit_of_lane[] = { KV_BITS, KV_BITS, KV_BITS, KV_BITS };
    kv_vec bit = kv_vec_load(bit_of_lane + skip, n);
#ifdef KV_TIER_NEON
    kv_vec_store(to, kv_vec_select(vtstq_u8(bytes, bit), color, kv_vec_load(to, n)), n);
#else
    kv_vec none = kv_vec_splat(0);
#ifdef KV_VEC_LANES
    if (n >= 16) {
        kv_vec_store_lanes(to, color, kv_lanes_unequal(kv_lanes_first(n), bytes & bit, none), n);
        return;
    }
#endif
    kv_vec_store(to, kv_vec_keyed(bytes & bit, none, color, kv_vec_load(to, n)), n);
#endif
}

/* The same for pixels that are all in one byte. */
KV_INLINE void kv_draw_byte(uint8_t *to, int n, uint8_t byte, int skip, kv_vec color)
{
    const int step = n < KV_VEC_SIZE ? n : KV_VEC_SIZE;
#pragma GCC unroll 2
    for (int x = 0; x < n; x += step) {
#if KV_VEC_SIZE == 4 && defined(__ARM_FEATURE_SIMD32) && defined(__ARMEL__)
        /* Copies nine bits apart put a bit at the top of each lane, and doubling carries it out. */
        kv_vec spread = byte * 0x08040201U << (skip + x), under = kv_vec_load(to + x, step);
        (void)__uadd8(spread, spread);
        kv_vec_store(to + x, __sel(color, under), step);
#else
        kv_draw_bits(to + x, step, kv_vec_splat(byte), skip + x, color);
#endif
    }
}
