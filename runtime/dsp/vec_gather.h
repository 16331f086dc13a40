/* Bytes that are fetched one at a time are collected in machine words, and go to a vector together.
 * Stored singly and loaded as one, they would stall the CPU. */
#pragma once

#include "runtime/dsp/vec.h"

enum { KV_WORD_SIZE = sizeof(uintptr_t), KV_GATHER = KV_VEC_SIZE < 8 ? 4 : 8 };

typedef union kv_eight {
    uintptr_t words[8 / KV_WORD_SIZE];
    uint8_t bytes[8];
} kv_eight;

/* Sets byte i, which is 0. */
KV_INLINE void kv_eight_put(kv_eight *eight, int i, uint8_t byte)
{
    int lane = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : 7 - i;
    eight->words[i / KV_WORD_SIZE] |= (uintptr_t)byte << lane % KV_WORD_SIZE * 8;
#if defined(__arm__) || defined(__aarch64__)
    /* In a chain each shift is free with its OR, but not in the tree that GCC would make of it. */
    __asm__("" : "+r"(eight->words[i / KV_WORD_SIZE]));
#endif
}

/* Its first KV_GATHER bytes. */
KV_INLINE kv_vec kv_vec_of_eight(kv_eight eight)
{
    return kv_vec_load(eight.bytes, KV_GATHER);
}
