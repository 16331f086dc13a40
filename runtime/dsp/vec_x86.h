/* The vectors of vec.h in SSSE3 and AVX2. The AVX-512 tier has AVX2's: a 64-byte access to a sprite
 * nearly always straddles two cache lines. */
#pragma once

#include <immintrin.h>

#ifdef KV_TIER_SSSE3
typedef __m128i kv_vec;
#define KV_VEC_SIZE 16
#define KV_MM(name) _mm_##name
#define KV_SI(name) _mm_##name##_si128
#define kv_vec_widen(half) (half)
#define kv_vec_narrow(v) (v)
#else
typedef __m256i kv_vec;
#define KV_VEC_SIZE 32
#define KV_MM(name) _mm256_##name
#define KV_SI(name) _mm256_##name##_si256
#define kv_vec_widen _mm256_castsi128_si256
#define kv_vec_narrow _mm256_castsi256_si128
#endif

typedef __m128i kv_half;

KV_INLINE kv_vec kv_vec_splat(uint8_t byte)
{
    return KV_MM(set1_epi8)((char)byte);
}

KV_INLINE kv_vec kv_vec_load(const uint8_t *from, int n)
{
    if (n == KV_VEC_SIZE)
        return KV_SI(loadu)((const void *)from);
    if (n == 16)
        return kv_vec_widen(_mm_loadu_si128((const __m128i_u *)from));
    if (n == 8)
        return kv_vec_widen(_mm_loadl_epi64((const __m128i_u *)from));
    int word = 0;
    memcpy(&word, from, n < 4 ? n : 4);
    return kv_vec_widen(_mm_cvtsi32_si128(word));
}

KV_INLINE void kv_vec_store(uint8_t *to, kv_vec v, int n)
{
    if (n == KV_VEC_SIZE) {
        KV_SI(storeu)((void *)to, v);
    } else if (n == 16) {
        _mm_storeu_si128((__m128i_u *)to, kv_vec_narrow(v));
    } else if (n == 8) {
        _mm_storel_epi64((__m128i_u *)to, kv_vec_narrow(v));
    } else {
        int word = _mm_cvtsi128_si32(kv_vec_narrow(v));
        memcpy(to, &word, n < 4 ? n : 4);
    }
}

KV_INLINE kv_vec kv_vec_reverse(kv_vec v, int n)
{
    __m128i lanes = _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    __m128i order = _mm_sub_epi8(_mm_set1_epi8((char)(n - 1)), lanes);
#if KV_VEC_SIZE == 32
    if (n == 32) {
        kv_vec halves = _mm256_shuffle_epi8(v, _mm256_set_m128i(order, order));
        return _mm256_permute4x64_epi64(halves, _MM_SHUFFLE(1, 0, 3, 2));
    }
#endif
    return kv_vec_widen(_mm_shuffle_epi8(kv_vec_narrow(v), order));
}

KV_INLINE kv_vec kv_vec_add(kv_vec a, kv_vec b)
{
    return KV_MM(add_epi8)(a, b);
}

KV_INLINE kv_vec kv_vec_equal(kv_vec a, kv_vec b)
{
    return KV_MM(cmpeq_epi8)(a, b);
}

KV_INLINE kv_vec kv_vec_select(kv_vec mask, kv_vec yes, kv_vec no)
{
#ifdef KV_TIER_AVX2
    return _mm256_blendv_epi8(no, yes, mask);
#else
    return no ^ ((no ^ yes) & mask); /* One instruction in AVX-512. */
#endif
}

KV_INLINE kv_vec kv_vec_keyed(kv_vec source, kv_vec key, kv_vec over, kv_vec under)
{
    return kv_vec_select(kv_vec_equal(source, key), under, over);
}

KV_INLINE bool kv_vec_any(kv_vec mask)
{
    return KV_MM(movemask_epi8)(mask) != 0;
}

KV_INLINE kv_vec kv_vec_load_groups(const uint8_t *first, const uint8_t *second)
{
#if KV_VEC_SIZE == 32
    return _mm256_loadu2_m128i((const __m128i_u *)second, (const __m128i_u *)first);
#else
    (void)second;
    return kv_vec_load(first, 16);
#endif
}

KV_INLINE kv_vec kv_vec_load_eights(const uint8_t *const *places, ptrdiff_t offset)
{
    long long eights[KV_VEC_SIZE / 8];
#pragma GCC unroll 4
    for (int i = 0; i < KV_VEC_SIZE / 8; i++)
        memcpy(&eights[i], places[i] + offset, sizeof(eights[i]));
#if KV_VEC_SIZE == 32
    return _mm256_set_epi64x(eights[3], eights[2], eights[1], eights[0]);
#else
    return _mm_set_epi64x(eights[1], eights[0]);
#endif
}

KV_INLINE kv_vec kv_vec_zip(kv_vec a, kv_vec b)
{
    return kv_vec_widen(_mm_unpacklo_epi8(kv_vec_narrow(a), kv_vec_narrow(b)));
}

KV_INLINE kv_vec kv_vec_shuffle(kv_vec v, kv_vec order)
{
    return KV_MM(shuffle_epi8)(v, order);
}

KV_INLINE kv_vec kv_vec_pick_eight(const uint8_t *first, const uint8_t *second, kv_vec order)
{
    /* A shuffle gives 0 where the index has bit 7. */
    kv_half in_first = _mm_add_epi8(kv_vec_narrow(order), _mm_set1_epi8(0x70));
    kv_half in_second = _mm_sub_epi8(kv_vec_narrow(order), _mm_set1_epi8(16));
    return kv_vec_widen(_mm_shuffle_epi8(kv_vec_narrow(kv_vec_load(first, 16)), in_first) |
                        _mm_shuffle_epi8(kv_vec_narrow(kv_vec_load(second, 16)), in_second));
}

#if KV_VEC_SIZE == 32

#define KV_VEC_TABLE(name) kv_vec_table name = { 0 }

KV_INLINE kv_vec kv_vec_join(kv_vec lower, kv_vec upper)
{
    return _mm256_inserti128_si256(lower, kv_vec_narrow(upper), 1);
}

KV_INLINE kv_vec kv_vec_upper(kv_vec v)
{
    return kv_vec_widen(_mm256_extracti128_si256(v, 1));
}

#endif

#if defined(KV_TIER_AVX512)

#define KV_VEC_LANES
typedef __mmask32 kv_lanes;

KV_INLINE kv_lanes kv_lanes_first(int count)
{
    return _bzhi_u32(UINT32_MAX, count);
}

KV_INLINE kv_lanes kv_lanes_unequal(kv_lanes among, kv_vec a, kv_vec b)
{
    return _mm256_mask_cmpneq_epi8_mask(among, a, b);
}

KV_INLINE kv_vec kv_vec_load_lanes(const uint8_t *from, kv_lanes lanes, int n)
{
    return n == 16 ? kv_vec_widen(_mm_maskz_loadu_epi8((__mmask16)lanes, from))
                   : _mm256_maskz_loadu_epi8(lanes, from);
}

KV_INLINE void kv_vec_store_lanes(uint8_t *to, kv_vec v, kv_lanes lanes, int n)
{
    if (n == 16)
        _mm_mask_storeu_epi8(to, (__mmask16)lanes, kv_vec_narrow(v));
    else
        _mm256_mask_storeu_epi8(to, lanes, v);
}

KV_INLINE kv_vec kv_vec_reverse_first(kv_vec v, int count)
{
    kv_vec lanes = _mm256_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
                                    18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31);
    return _mm256_permutexvar_epi8(_mm256_sub_epi8(kv_vec_splat(count - 1), lanes), v);
}

#define KV_VEC_LOOKUP
typedef struct kv_vec_table {
    __m512i a, b, c, d;
} kv_vec_table;

KV_INLINE void kv_vec_table_load(kv_vec_table *table, const uint8_t *bytes)
{
    table->a = _mm512_loadu_si512(bytes);
    table->b = _mm512_loadu_si512(bytes + 64);
    table->c = _mm512_loadu_si512(bytes + 128);
    table->d = _mm512_loadu_si512(bytes + 192);
}

KV_INLINE kv_vec kv_vec_lookup(const kv_vec_table *table, kv_vec v)
{
    __m512i index = _mm512_castsi256_si512(v);
    __m512i low = _mm512_permutex2var_epi8(table->a, index, table->b);
    __m512i high = _mm512_permutex2var_epi8(table->c, index, table->d);
    return _mm256_blendv_epi8(_mm512_castsi512_si256(low), _mm512_castsi512_si256(high), v);
}

#elif defined(KV_TIER_AVX2)

/* Looks up bits 0 to 3 and 7. A shuffle gives 0 where the index has bit 7. */
KV_INLINE kv_vec kv_vec_lookup_32(const uint8_t *table, kv_vec v)
{
    kv_vec low = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i_u *)table));
    kv_vec high = _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i_u *)(table + 128)));
    return kv_vec_shuffle(low, v) | kv_vec_shuffle(high, v ^ kv_vec_splat(0x80));
}

KV_INLINE kv_vec kv_vec_by_bit(kv_vec v, int bit, kv_vec clear, kv_vec set)
{
    return _mm256_blendv_epi8(clear, set, _mm256_slli_epi16(v, 7 - bit));
}

KV_INLINE kv_vec kv_vec_lookup_128(const uint8_t *table, kv_vec v)
{
    kv_vec low = kv_vec_by_bit(v, 4, kv_vec_lookup_32(table, v), kv_vec_lookup_32(table + 16, v));
    kv_vec high =
        kv_vec_by_bit(v, 4, kv_vec_lookup_32(table + 32, v), kv_vec_lookup_32(table + 48, v));
    return kv_vec_by_bit(v, 5, low, high);
}

#define KV_VEC_LOOKUP
typedef const uint8_t *kv_vec_table;

KV_INLINE void kv_vec_table_load(kv_vec_table *table, const uint8_t *bytes)
{
    *table = bytes;
}

KV_INLINE kv_vec kv_vec_lookup(const kv_vec_table *table, kv_vec v)
{
    return kv_vec_by_bit(v, 6, kv_vec_lookup_128(*table, v), kv_vec_lookup_128(*table + 64, v));
}

#endif
