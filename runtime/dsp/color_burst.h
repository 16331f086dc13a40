/* Eight words stored one after another, which a write buffer joins into one burst to uncached
 * memory. */
#pragma once

#include "runtime/dsp/color.h"

enum { BURST_WORDS = 8, BURST_BYTES = BURST_WORDS * sizeof(uint32_t) };

/* 32-bit ARM moves several words in one instruction, but only where they are aligned. */
#ifdef __arm__
enum { BURST_ALIGNMENT = sizeof(uint32_t) };
#else
enum { BURST_ALIGNMENT = 1 };
#endif

typedef uint32_t __attribute__((aligned(BURST_ALIGNMENT), may_alias)) burst_word;
typedef uint64_t __attribute__((aligned(BURST_ALIGNMENT), may_alias)) burst_pair;

KV_INLINE bool can_burst(uintptr_t address)
{
    return address % BURST_ALIGNMENT == 0;
}

/* Returns the end of what it wrote. */
KV_INLINE uint8_t *store_burst(uint8_t *to, const uint32_t *words)
{
#pragma GCC unroll 8
    for (int i = 0; i < BURST_WORDS; i++)
        ((burst_word *)to)[i] = words[i];
    return to + BURST_BYTES;
}

/* Copies colours, and clears their X. */
KV_INLINE void mask_burst(uint8_t *restrict to, const uint8_t *from)
{
    const uint64_t mask = (uint64_t)KV_RGB_MASK << 32 | KV_RGB_MASK;
#pragma GCC unroll 4
    for (int i = 0; i < BURST_WORDS / 2; i++)
        ((burst_pair *)to)[i] = ((const burst_pair *)from)[i] & mask;
}
