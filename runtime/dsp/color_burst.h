/* Eight words stored at once. On 32-bit ARM that is one instruction and one burst to uncached
 * memory, which no compiler makes of C. */
#pragma once

#include <string.h>

#include "runtime/dsp/color.h"

enum { BURST_WORDS = 8, BURST_BYTES = BURST_WORDS * sizeof(uint32_t) };

/* Without optimisation, GCC has too few registers left in Thumb code. */
#if defined(__arm__) && defined(__OPTIMIZE__)

#define KV_ARM_BURSTS

KV_INLINE bool can_burst(uintptr_t address)
{
    return address % sizeof(uint32_t) == 0;
}

/* Returns the end of what it wrote. Thumb code may keep its frame pointer in r7. */
KV_INLINE uint8_t *store_burst(uint8_t *to, const uint32_t *words)
{
    register uint32_t a __asm__("r0") = words[0], b __asm__("r1") = words[1];
    register uint32_t c __asm__("r2") = words[2], d __asm__("r3") = words[3];
    register uint32_t e __asm__("r4") = words[4], f __asm__("r5") = words[5];
    register uint32_t g __asm__("r6") = words[6], h __asm__("r8") = words[7];
    __asm__ volatile("stmia %0!, {r0-r6, r8}"
                     : "+&r"(to)
                     : "r"(a), "r"(b), "r"(c), "r"(d), "r"(e), "r"(f), "r"(g), "r"(h)
                     : "memory");
    return to;
}

KV_INLINE void copy_burst(uint8_t **to, const uint8_t **from)
{
    __asm__ volatile("ldmia %1!, {r0-r6, r8}\n\tstmia %0!, {r0-r6, r8}"
                     : "+&r"(*to), "+&r"(*from)
                     :
                     : "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r8", "memory");
}

/* Copies colours, and clears their X. */
KV_INLINE void mask_burst(uint8_t **to, const uint8_t **from)
{
    __asm__ volatile("ldmia %1!, {r0-r6, r8}\n\t"
                     "bic r0, r0, %2\n\tbic r1, r1, %2\n\tbic r2, r2, %2\n\tbic r3, r3, %2\n\t"
                     "bic r4, r4, %2\n\tbic r5, r5, %2\n\tbic r6, r6, %2\n\tbic r8, r8, %2\n\t"
                     "stmia %0!, {r0-r6, r8}"
                     : "+&r"(*to), "+&r"(*from)
                     : "I"(0xff000000)
                     : "r0", "r1", "r2", "r3", "r4", "r5", "r6", "r8", "memory");
}

#else

KV_INLINE bool can_burst(uintptr_t address)
{
    (void)address;
    return true;
}

KV_INLINE uint8_t *store_burst(uint8_t *to, const uint32_t *words)
{
#pragma GCC unroll 8
    for (int i = 0; i < BURST_WORDS; i++)
        memcpy(to + i * sizeof(uint32_t), &words[i], sizeof(uint32_t));
    return to + BURST_BYTES;
}

KV_INLINE void mask_burst(uint8_t **to, const uint8_t **from)
{
    uint64_t pairs[BURST_WORDS / 2];
    memcpy(pairs, *from, sizeof(pairs));
#pragma GCC unroll 4
    for (int i = 0; i < BURST_WORDS / 2; i++) {
        uint64_t pair = pairs[i] & ((uint64_t)KV_RGB_MASK << 32 | KV_RGB_MASK);
        memcpy(*to + i * sizeof(pair), &pair, sizeof(pair));
    }
    *to += BURST_BYTES;
    *from += BURST_BYTES;
}

#endif
