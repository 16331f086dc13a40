/* kv_filter_frame(out, taps, left, right, length): one frame of a filter, rounded and saturated.
 * The length is a multiple of KV_TAP_GROUP, and nothing need be aligned. */
#pragma once

#include "base/core.h"
#include "runtime/dsp/sound.h"

#if defined(KV_TIER_NEON)
#include <arm_neon.h>

KV_INLINE int32x2_t kv_convolve(const int16_t *taps, const int16_t *samples, int length)
{
    int32x4_t sum = vdupq_n_s32(0);
#pragma GCC unroll 4
    for (int i = 0; i < length; i += 8) {
        int16x8_t a = vld1q_s16(taps + i), b = vld1q_s16(samples + i);
        sum = vmlal_s16(sum, vget_low_s16(a), vget_low_s16(b));
        sum = vmlal_s16(sum, vget_high_s16(a), vget_high_s16(b));
    }
    return vadd_s32(vget_low_s32(sum), vget_high_s32(sum));
}

KV_INLINE void kv_filter_frame(int16_t out[2], const int16_t *taps, const int16_t *left,
                               const int16_t *right, int length)
{
    int32x2_t sums = vpadd_s32(kv_convolve(taps, left, length), kv_convolve(taps, right, length));
    int16x4_t frames = vqrshrn_n_s32(vcombine_s32(sums, sums), KV_TAP_BITS);
    int32_t frame = vget_lane_s32(vreinterpret_s32_s16(frames), 0);
    memcpy(out, &frame, sizeof frame);
}

#elif !defined(KV_TIER_PORTABLE)
#include <immintrin.h>

KV_INLINE __m128i kv_convolve(const int16_t *taps, const int16_t *samples, int length)
{
    __m128i sum = _mm_setzero_si128();
#pragma GCC unroll 4
    for (int i = 0; i < length; i += 8)
        sum = _mm_add_epi32(sum, _mm_madd_epi16(_mm_loadu_si128((const void *)(taps + i)),
                                                _mm_loadu_si128((const void *)(samples + i))));
    return sum;
}

KV_INLINE void kv_filter_frame(int16_t out[2], const int16_t *taps, const int16_t *left,
                               const int16_t *right, int length)
{
    __m128i sums =
        _mm_hadd_epi32(kv_convolve(taps, left, length), kv_convolve(taps, right, length));
    sums = _mm_add_epi32(_mm_hadd_epi32(sums, sums), _mm_set1_epi32(1 << (KV_TAP_BITS - 1)));
    sums = _mm_srai_epi32(sums, KV_TAP_BITS);
    int32_t frame = _mm_cvtsi128_si32(_mm_packs_epi32(sums, sums));
    memcpy(out, &frame, sizeof frame);
}

#else
#ifdef __ARM_FEATURE_SIMD32
#include <arm_acle.h>

/* ARMv6 multiplies two pairs in one instruction, and loads a word from any address. */
KV_INLINE int32_t kv_add_two_products(int32_t sum, const int16_t *a, const int16_t *b)
{
    int32_t first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return __smlad(first, second, sum);
}

KV_INLINE int16_t kv_saturate(int32_t sample)
{
    return (int16_t)__ssat(sample, 16);
}
#else
KV_INLINE int32_t kv_add_two_products(int32_t sum, const int16_t *a, const int16_t *b)
{
    return sum + a[0] * b[0] + a[1] * b[1];
}

KV_INLINE int16_t kv_saturate(int32_t sample)
{
    return (int16_t)kv_clamp(sample, INT16_MIN, INT16_MAX);
}
#endif

KV_INLINE void kv_filter_frame(int16_t out[2], const int16_t *taps, const int16_t *left,
                               const int16_t *right, int length)
{
    int32_t left_sum = 1 << (KV_TAP_BITS - 1), right_sum = left_sum;
#pragma GCC unroll 16
    for (int i = 0; i < length; i += 2) {
        left_sum = kv_add_two_products(left_sum, taps + i, left + i);
        right_sum = kv_add_two_products(right_sum, taps + i, right + i);
    }
    out[0] = kv_saturate(left_sum >> KV_TAP_BITS);
    out[1] = kv_saturate(right_sum >> KV_TAP_BITS);
}
#endif
