/* A 16-byte vector as a block of 4 by 4 pixels, row after row. Only SSSE3 and NEON have these.
 *
 *   kv_block_load(from, stride)
 *   kv_block_store(to, stride, block)
 *   kv_block_pick(window, stride, places)  Lane i is the pixel at 8 * y + x = places[i] in a window
 *                                          of 6 rows. All 8 bytes of each row are read.
 *   kv_block_above(number, limits)         A mask: whether it is above each of 16 limits. */
#pragma once

#include "runtime/dsp/vec.h"

/* For loads and stores of a row, at any address. */
typedef uint32_t kv_block_row __attribute__((aligned(1), may_alias));
typedef uint32_t kv_block_rows __attribute__((vector_size(16)));

KV_INLINE kv_vec kv_block_load(const uint8_t *from, ptrdiff_t stride)
{
    return (kv_vec)(kv_block_rows){ *(const kv_block_row *)from,
                                    *(const kv_block_row *)(from + stride),
                                    *(const kv_block_row *)(from + 2 * stride),
                                    *(const kv_block_row *)(from + 3 * stride) };
}

KV_INLINE void kv_block_store(uint8_t *to, ptrdiff_t stride, kv_vec block)
{
#pragma GCC unroll 4
    for (int y = 0; y < 4; y++)
        *(kv_block_row *)(to + y * stride) = ((kv_block_rows)block)[y];
}

KV_INLINE kv_vec kv_block_two_rows(const uint8_t *window, ptrdiff_t stride, int y)
{
    return kv_vec_load_eights((const uint8_t *[]){ window, window + stride }, y * stride);
}

#ifdef KV_TIER_NEON

typedef int16x8_t kv_block_limits;

KV_INLINE kv_vec kv_block_pick(const uint8_t *window, ptrdiff_t stride, kv_vec places)
{
#ifdef __aarch64__
    uint8x16x3_t rows = { { kv_block_two_rows(window, stride, 0),
                            kv_block_two_rows(window, stride, 2),
                            kv_block_two_rows(window, stride, 4) } };
    return vqtbl3q_u8(rows, places);
#else
    /* VTBX leaves a lane alone if its index is past the table. */
    uint8x8x3_t upper, lower;
#pragma GCC unroll 3
    for (int y = 0; y < 3; y++) {
        upper.val[y] = vld1_u8(window + y * stride);
        lower.val[y] = vld1_u8(window + (y + 3) * stride);
    }
    kv_vec in_lower = places - 24;
    return vcombine_u8(
        vtbx3_u8(vtbl3_u8(upper, vget_low_u8(places)), lower, vget_low_u8(in_lower)),
        vtbx3_u8(vtbl3_u8(upper, vget_high_u8(places)), lower, vget_high_u8(in_lower)));
#endif
}

KV_INLINE kv_vec kv_block_above(int16_t number, const kv_block_limits *limits)
{
    int16x8_t numbers = vdupq_n_s16(number);
    return vuzpq_u8(vreinterpretq_u8_u16(vcgtq_s16(numbers, limits[0])),
                    vreinterpretq_u8_u16(vcgtq_s16(numbers, limits[1])))
        .val[0];
}

#else

typedef int16_t kv_block_limits __attribute__((vector_size(16)));

KV_INLINE kv_vec kv_block_pick(const uint8_t *window, ptrdiff_t stride, kv_vec places)
{
    /* A shuffle gives 0 for a negative index, and otherwise heeds four bits of it. So each pair of
     * rows also answers for those below it, and they cancel that. */
    kv_vec top = kv_block_two_rows(window, stride, 0),
           middle = kv_block_two_rows(window, stride, 2);
    kv_vec bottom = kv_block_two_rows(window, stride, 4);
    return kv_vec_shuffle(top, places) ^
           kv_vec_shuffle(top ^ middle, kv_vec_add(places, kv_vec_splat(-16))) ^
           kv_vec_shuffle(middle ^ bottom, kv_vec_add(places, kv_vec_splat(-32)));
}

KV_INLINE kv_vec kv_block_above(int16_t number, const kv_block_limits *limits)
{
    kv_vec numbers = _mm_set1_epi16(number);
    return _mm_packs_epi16(_mm_cmpgt_epi16(numbers, (kv_vec)limits[0]),
                           _mm_cmpgt_epi16(numbers, (kv_vec)limits[1]));
}

#endif
