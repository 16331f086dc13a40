/* Bytes that are fetched one at a time are collected in machine words, and go to a vector together.
 * Stored singly and loaded as one, they would stall the CPU. */
#pragma once

#include "runtime/dsp/vec.h"

enum { KV_WORD_SIZE = sizeof(uintptr_t), KV_GATHER = KV_VEC_SIZE < 8 ? 4 : 8 };

typedef union kv_eight {
    uintptr_t words[8 / KV_WORD_SIZE];
    uint8_t bytes[8];
} kv_eight;

/* Sets byte i, going down from the last byte to the first. In such a chain, ARM's shifts are free.
 */
KV_INLINE void kv_eight_put(kv_eight *eight, int i, uint8_t byte)
{
    uintptr_t *word = &eight->words[i / KV_WORD_SIZE];
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
        *word = *word << 8 | byte;
    else
        *word = *word >> 8 | (uintptr_t)byte << 8 * (KV_WORD_SIZE - 1);
}

/* Its first KV_GATHER bytes. */
KV_INLINE kv_vec kv_vec_of_eight(kv_eight eight)
{
#if defined(KV_TIER_NEON) && defined(__ARMEL__)
    /* Otherwise GCC takes the words through memory. */
    return vcombine_u8(vcreate_u8((uint64_t)eight.words[1] << 32 | eight.words[0]), vdup_n_u8(0));
#else
    return kv_vec_load(eight.bytes, KV_GATHER);
#endif
}

/* Its first n bytes. */
KV_INLINE void kv_eight_store(uint8_t *to, kv_eight eight, int n)
{
    memcpy(to, &eight.words[0], n < KV_WORD_SIZE ? n : KV_WORD_SIZE);
    if (sizeof eight > KV_WORD_SIZE && n > KV_WORD_SIZE)
        memcpy(to + KV_WORD_SIZE, eight.bytes + KV_WORD_SIZE, n - KV_WORD_SIZE);
}
