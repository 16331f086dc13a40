/* A vector as blocks of 4 by 4 pixels that lie side by side: one for each group of 16 lanes, which
 * holds it row after row. Only tiers with real vectors have these.
 *
 *   kv_block_pick(windows, stride, places)   Lane i is the pixel at 8 * y + x = places[i] in its
 *                                            block's window of 6 rows. All 8 bytes of each row are
 *                                            read.
 *   kv_block_above(numbers, limits)          A mask: whether a block's number, which fills its
 *                                            group, is above each of its 16 limits.
 *   kv_block_draw(to, stride, blocks, key)   Stores the pixels that are not the key. */
#pragma once

#include "runtime/dsp/vec.h"

enum { KV_BLOCKS = KV_VEC_SIZE / 16 };

/* Eight numbers for each block. Of its limits, the first eight are in one and the rest in another.
 */
typedef int16_t kv_block_numbers __attribute__((vector_size(KV_VEC_SIZE)));

#if KV_VEC_SIZE == 16
typedef uint32_t kv_block_row __attribute__((aligned(1), may_alias));
typedef uint32_t kv_block_rows __attribute__((vector_size(KV_VEC_SIZE)));
#else
typedef uint64_t kv_block_row __attribute__((aligned(1), may_alias));
typedef uint64_t kv_block_rows __attribute__((vector_size(KV_VEC_SIZE)));
#endif

KV_INLINE void kv_block_draw(uint8_t *to, ptrdiff_t stride, kv_vec blocks, kv_vec key)
{
#if KV_VEC_SIZE == 32
    blocks = _mm256_permutevar8x32_epi32(blocks, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
#endif
    kv_block_rows under = { *(const kv_block_row *)to, *(const kv_block_row *)(to + stride),
                            *(const kv_block_row *)(to + 2 * stride),
                            *(const kv_block_row *)(to + 3 * stride) };
    kv_block_rows rows = (kv_block_rows)kv_vec_keyed(blocks, key, blocks, (kv_vec)under);
#pragma GCC unroll 4
    for (int y = 0; y < 4; y++)
        *(kv_block_row *)(to + y * stride) = rows[y];
}

KV_INLINE kv_vec kv_block_two_rows(const uint8_t *const *windows, ptrdiff_t stride, int y)
{
    const uint8_t *first = windows[0], *last = windows[KV_BLOCKS - 1];
    return kv_vec_load_eights((const uint8_t *[]){ first, first + stride, last, last + stride },
                              y * stride);
}

#ifdef KV_TIER_NEON

KV_INLINE kv_vec kv_block_pick(const uint8_t *const *windows, ptrdiff_t stride, kv_vec places)
{
#ifdef __aarch64__
    uint8x16x3_t rows = { { kv_block_two_rows(windows, stride, 0),
                            kv_block_two_rows(windows, stride, 2),
                            kv_block_two_rows(windows, stride, 4) } };
    return vqtbl3q_u8(rows, places);
#else
    /* VTBX leaves a lane alone if its index is past the table. */
    uint8x8x3_t upper, lower;
#pragma GCC unroll 3
    for (int y = 0; y < 3; y++) {
        upper.val[y] = vld1_u8(windows[0] + y * stride);
        lower.val[y] = vld1_u8(windows[0] + (y + 3) * stride);
    }
    kv_vec in_lower = places - 24;
    return vcombine_u8(
        vtbx3_u8(vtbl3_u8(upper, vget_low_u8(places)), lower, vget_low_u8(in_lower)),
        vtbx3_u8(vtbl3_u8(upper, vget_high_u8(places)), lower, vget_high_u8(in_lower)));
#endif
}

KV_INLINE kv_vec kv_block_above(kv_block_numbers numbers, const kv_block_numbers *limits)
{
    return vuzpq_u8((kv_vec)(numbers > limits[0]), (kv_vec)(numbers > limits[1])).val[0];
}

#else

KV_INLINE kv_vec kv_block_pick(const uint8_t *const *windows, ptrdiff_t stride, kv_vec places)
{
    /* A shuffle gives 0 for a negative index, and otherwise heeds four bits of it. So each pair of
     * rows also answers for those below it, and they cancel that. */
    kv_vec top = kv_block_two_rows(windows, stride, 0),
           middle = kv_block_two_rows(windows, stride, 2);
    kv_vec bottom = kv_block_two_rows(windows, stride, 4);
    return kv_vec_shuffle(top, places) ^
           kv_vec_shuffle(top ^ middle, kv_vec_add(places, kv_vec_splat(-16))) ^
           kv_vec_shuffle(middle ^ bottom, kv_vec_add(places, kv_vec_splat(-32)));
}

KV_INLINE kv_vec kv_block_above(kv_block_numbers numbers, const kv_block_numbers *limits)
{
    return KV_MM(packs_epi16)((kv_vec)(numbers > limits[0]), (kv_vec)(numbers > limits[1]));
}

#endif
