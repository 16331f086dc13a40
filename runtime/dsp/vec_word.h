/* The vectors of vec.h in a machine word, for CPUs that have no others. */
#pragma once

#ifdef __ARM_FEATURE_SIMD32
#include <arm_acle.h>
#endif

#if UINTPTR_MAX > UINT32_MAX
typedef uint64_t kv_vec;
#define KV_VEC_SIZE 8
#else
typedef uint32_t kv_vec;
#define KV_VEC_SIZE 4
#endif

KV_INLINE kv_vec kv_vec_splat(uint8_t byte)
{
    return (kv_vec)-1 / UINT8_MAX * byte;
}

KV_INLINE kv_vec kv_vec_load(const uint8_t *from, int n)
{
    kv_vec v = 0;
    memcpy(&v, from, n);
    return v;
}

KV_INLINE void kv_vec_store(uint8_t *to, kv_vec v, int n)
{
    memcpy(to, &v, n);
}

KV_INLINE kv_vec kv_vec_reverse(kv_vec v, int n)
{
    kv_vec whole = KV_VEC_SIZE == 8 ? __builtin_bswap64(v) : __builtin_bswap32(v);
    return kv_vec_load((const uint8_t *)&whole + KV_VEC_SIZE - n, n);
}

KV_INLINE kv_vec kv_vec_add(kv_vec a, kv_vec b)
{
    kv_vec low = kv_vec_splat(INT8_MAX);
    return ((a & low) + (b & low)) ^ ((a ^ b) & ~low);
}

KV_INLINE kv_vec kv_vec_select(kv_vec mask, kv_vec yes, kv_vec no)
{
    return no ^ ((no ^ yes) & mask);
}

#ifdef __ARM_FEATURE_SIMD32

/* ARMv6 keeps a carry for each byte of a word, and can select by them. */
KV_INLINE kv_vec kv_vec_keyed(kv_vec source, kv_vec key, kv_vec over, kv_vec under)
{
    (void)__uadd8(source ^ key, UINT32_MAX);
    return __sel(over, under);
}

KV_INLINE kv_vec kv_vec_equal(kv_vec a, kv_vec b)
{
    return kv_vec_keyed(a, b, 0, UINT32_MAX);
}

#else

KV_INLINE kv_vec kv_vec_equal(kv_vec a, kv_vec b)
{
    /* Adding 127 to a byte's low seven bits carries into its top bit unless they are all 0. */
    kv_vec low = kv_vec_splat(INT8_MAX), difference = a ^ b;
    kv_vec top = ~(((difference & low) + low) | difference | low);
    return (top << 1) - (top >> 7);
}

KV_INLINE kv_vec kv_vec_keyed(kv_vec source, kv_vec key, kv_vec over, kv_vec under)
{
    return kv_vec_select(kv_vec_equal(source, key), under, over);
}

#endif

/* The low byte of each 16 bits. */
KV_INLINE kv_vec kv_vec_low_bytes(kv_vec v)
{
#ifdef __ARM_FEATURE_SIMD32
    return __uxtb16(v); /* It needs no register for a mask. */
#else
    return v & (kv_vec)-1 / UINT16_MAX * UINT8_MAX;
#endif
}

KV_INLINE bool kv_vec_any(kv_vec mask)
{
    return mask != 0;
}
