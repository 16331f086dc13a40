/* Kernel templates (*_tmpl.c) are compiled once for each tier, with KV_TIER set to its name and one
 * of KV_TIER_PORTABLE, KV_TIER_NEON, KV_TIER_SSSE3, KV_TIER_AVX2 and KV_TIER_AVX512 defined.
 *
 * A template ends in a function that fills its family's table. The tiers' functions run from
 * portable up to the chosen one, so each need overwrite only the slots that it improves. */
#pragma once

#include <assert.h> /* Kernels assert their preconditions, with -Dasserts or in a debug build. */

/* Templates are specialised by inlining. Sanitizers would take minutes to instrument every copy. */
#ifdef KV_SANITIZED
#define KV_INLINE static inline
#else
#define KV_INLINE static inline __attribute__((always_inline))
#endif
#define KV_NOINLINE static __attribute__((noinline))
#define KV_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define KV_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define KV_PASTE_(a, b) a##_##b
#define KV_PASTE(a, b) KV_PASTE_(a, b)

/* KV_TIERED(name) is name_avx2 when compiling for AVX2. */
#define KV_TIERED(name) KV_PASTE(name, KV_TIER)

/* Declares name_portable(void) and its siblings. */
#define KV_DECLARE_TIERED(name)                                                                    \
    void name##_portable(void), name##_neon(void), name##_ssse3(void), name##_avx2(void),          \
        name##_avx512(void)
