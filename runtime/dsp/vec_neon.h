/* The vectors of vec.h in NEON, on AArch64 and ARMv7. */
#pragma once

#include <arm_neon.h>

typedef uint8x16_t kv_vec;
#define KV_VEC_SIZE 16

typedef kv_vec kv_half;
#define kv_vec_widen(half) (half)
#define kv_vec_narrow(v) (v)

KV_INLINE kv_vec kv_vec_splat(uint8_t byte)
{
    return vdupq_n_u8(byte);
}

KV_INLINE kv_vec kv_vec_load(const uint8_t *from, int n)
{
    if (n == 16)
        return vld1q_u8(from);
    if (n == 8)
        return vcombine_u8(vld1_u8(from), vdup_n_u8(0));
    uint32_t word = 0;
    memcpy(&word, from, n);
    return vreinterpretq_u8_u32(vdupq_n_u32(word));
}

KV_INLINE void kv_vec_store(uint8_t *to, kv_vec v, int n)
{
    if (n == 16) {
        vst1q_u8(to, v);
    } else if (n == 8) {
        vst1_u8(to, vget_low_u8(v));
    } else {
        uint32_t word = vgetq_lane_u32(vreinterpretq_u32_u8(v), 0);
        memcpy(to, &word, n);
    }
}

KV_INLINE kv_vec kv_vec_reverse(kv_vec v, int n)
{
    if (n == 16) {
        kv_vec halves = vrev64q_u8(v);
        return vextq_u8(halves, halves, 8);
    }
    if (n == 8)
        return vrev64q_u8(v);
    if (n == 4)
        return vrev32q_u8(v);
    return n == 2 ? vrev16q_u8(v) : v;
}

KV_INLINE kv_vec kv_vec_add(kv_vec a, kv_vec b)
{
    return vaddq_u8(a, b);
}

KV_INLINE kv_vec kv_vec_equal(kv_vec a, kv_vec b)
{
    return vceqq_u8(a, b);
}

KV_INLINE kv_vec kv_vec_select(kv_vec mask, kv_vec yes, kv_vec no)
{
    return vbslq_u8(mask, yes, no);
}

KV_INLINE kv_vec kv_vec_keyed(kv_vec source, kv_vec key, kv_vec over, kv_vec under)
{
    return kv_vec_select(kv_vec_equal(source, key), under, over);
}

KV_INLINE bool kv_vec_any(kv_vec mask)
{
    uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(mask), 4);
    return vget_lane_u64(vreinterpret_u64_u8(nibbles), 0) != 0;
}

KV_INLINE kv_vec kv_vec_load_groups(const uint8_t *first, const uint8_t *second)
{
    (void)second;
    return vld1q_u8(first);
}

KV_INLINE kv_vec kv_vec_join(kv_vec lower, kv_vec upper)
{
#ifdef __aarch64__
    /* For vcombine_u8, GCC 12 would copy the halves from register to register. */
    return (kv_vec)vzip1q_u64((uint64x2_t)lower, (uint64x2_t)upper);
#else
    return vcombine_u8(vget_low_u8(lower), vget_low_u8(upper));
#endif
}

KV_INLINE kv_vec kv_vec_load_eights(const uint8_t *const *places, ptrdiff_t offset)
{
    return kv_vec_join(kv_vec_load(places[0] + offset, 8), kv_vec_load(places[1] + offset, 8));
}

KV_INLINE kv_vec kv_vec_zip(kv_vec a, kv_vec b)
{
    return vzipq_u8(a, b).val[0];
}

#ifdef __aarch64__

KV_INLINE kv_vec kv_vec_shuffle(kv_vec v, kv_vec order)
{
    return vqtbl1q_u8(v, order);
}

KV_INLINE kv_vec kv_vec_pick_eight(const uint8_t *first, const uint8_t *second, kv_vec order)
{
    uint8x16x2_t table = { { vld1q_u8(first), vld1q_u8(second) } };
    uint8x8_t picked = vqtbl2_u8(table, vget_low_u8(order));
    return vcombine_u8(picked, vdup_n_u8(0));
}

KV_INLINE kv_vec kv_vec_upper(kv_vec v)
{
    return vextq_u8(v, v, 8);
}

#define KV_VEC_LOOKUP
typedef struct kv_vec_table {
    uint8x16x4_t *a, *b, *c, *d;
} kv_vec_table;

/* Each quarter is a variable of its own. GCC 12 would keep a struct of them on the stack, and load
 * all 256 bytes for each lookup. */
#define KV_VEC_TABLE(name)                                                                         \
    uint8x16x4_t name##_a, name##_b, name##_c, name##_d;                                           \
    kv_vec_table name = { &name##_a, &name##_b, &name##_c, &name##_d }

KV_INLINE void kv_vec_table_load(kv_vec_table *table, const uint8_t *bytes)
{
    *table->a = vld1q_u8_x4(bytes);
    *table->b = vld1q_u8_x4(bytes + 64);
    *table->c = vld1q_u8_x4(bytes + 128);
    *table->d = vld1q_u8_x4(bytes + 192);
}

KV_INLINE kv_vec kv_vec_lookup(const kv_vec_table *table, kv_vec v)
{
    /* TBX leaves a lane alone unless its index is below 64. */
    kv_vec found = vqtbl4q_u8(*table->a, v);
    found = vqtbx4q_u8(found, *table->b, v ^ 64);
    found = vqtbx4q_u8(found, *table->c, v ^ 128);
    return vqtbx4q_u8(found, *table->d, v ^ 192);
}

#else

KV_INLINE kv_vec kv_vec_shuffle(kv_vec v, kv_vec order)
{
    uint8x8x2_t table = { { vget_low_u8(v), vget_high_u8(v) } };
    return vcombine_u8(vtbl2_u8(table, vget_low_u8(order)), vtbl2_u8(table, vget_high_u8(order)));
}

KV_INLINE kv_vec kv_vec_pick_eight(const uint8_t *first, const uint8_t *second, kv_vec order)
{
    kv_vec a = vld1q_u8(first), b = vld1q_u8(second);
    uint8x8x4_t table = { { vget_low_u8(a), vget_high_u8(a), vget_low_u8(b), vget_high_u8(b) } };
    return vcombine_u8(vtbl4_u8(table, vget_low_u8(order)), vdup_n_u8(0));
}

#endif
