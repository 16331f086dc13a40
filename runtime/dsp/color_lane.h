/* Sixteen bytes, for the colour kernels that wider vectors would not help. Tiers that have them
 * define KV_HAVE_LANE and these:
 *
 *   load_lane(from), store_lane(to, v)  Memory need not be aligned.
 *   fold_lanes(a, b)                    A byte for each pair of bytes, 0 only if both are.
 *   nonzero_pairs(v)                    LANE_PAIR_BITS set for each pair of bytes that is not 0.
 *   shuffle_lane(v, picks)              Byte i is byte picks[i] of v.
 *   zip_lanes(out, a, b, size)          Two lanes of pixels, taken from a and b in turn. */
#pragma once

#include "runtime/dsp/color.h"
#include "runtime/dsp/vec.h"

#if defined(KV_TIER_NEON)

#define KV_HAVE_LANE
typedef uint8x16_t lane;
enum { LANE_PAIR_BITS = 4 };

KV_INLINE lane load_lane(const uint8_t *from)
{
    return vld1q_u8(from);
}

KV_INLINE void store_lane(uint8_t *to, lane v)
{
    vst1q_u8(to, v);
}

KV_INLINE lane fold_lanes(lane a, lane b)
{
#ifdef __aarch64__
    return vpmaxq_u8(a, b);
#else
    return vcombine_u8(vqmovn_u16(vreinterpretq_u16_u8(a)), vqmovn_u16(vreinterpretq_u16_u8(b)));
#endif
}

KV_INLINE uint32_t nonzero_pairs(lane v)
{
    uint16x8_t pairs = vreinterpretq_u16_u8(v);
    uint8x8_t bytes = vmovn_u16(vtstq_u16(pairs, pairs));
    uint8x8_t nibbles = vshrn_n_u16(vreinterpretq_u16_u8(vcombine_u8(bytes, bytes)), 4);
    return vget_lane_u32(vreinterpret_u32_u8(nibbles), 0);
}

KV_INLINE lane shuffle_lane(lane v, lane picks)
{
#ifdef __aarch64__
    return vqtbl1q_u8(v, picks);
#else
    uint8x8x2_t table = { { vget_low_u8(v), vget_high_u8(v) } };
    return vcombine_u8(vtbl2_u8(table, vget_low_u8(picks)), vtbl2_u8(table, vget_high_u8(picks)));
#endif
}

KV_INLINE void zip_lanes(lane *out, lane a, lane b, int size)
{
    if (size == 1) {
        uint8x16x2_t zipped = vzipq_u8(a, b);
        out[0] = zipped.val[0];
        out[1] = zipped.val[1];
    } else if (size == 2) {
        uint16x8x2_t zipped = vzipq_u16((uint16x8_t)a, (uint16x8_t)b);
        out[0] = (lane)zipped.val[0];
        out[1] = (lane)zipped.val[1];
    } else {
        uint32x4x2_t zipped = vzipq_u32((uint32x4_t)a, (uint32x4_t)b);
        out[0] = (lane)zipped.val[0];
        out[1] = (lane)zipped.val[1];
    }
}

#elif !defined(KV_TIER_PORTABLE)

#define KV_HAVE_LANE
typedef __m128i lane;
enum { LANE_PAIR_BITS = 2 };

KV_INLINE lane load_lane(const uint8_t *from)
{
    return _mm_loadu_si128((const __m128i_u *)from);
}

KV_INLINE void store_lane(uint8_t *to, lane v)
{
    _mm_storeu_si128((__m128i_u *)to, v);
}

KV_INLINE lane fold_lanes(lane a, lane b)
{
    return _mm_packs_epi16(a, b);
}

KV_INLINE uint32_t nonzero_pairs(lane v)
{
    return _mm_movemask_epi8(_mm_cmpeq_epi16(v, _mm_setzero_si128())) ^ UINT16_MAX;
}

KV_INLINE lane shuffle_lane(lane v, lane picks)
{
    return _mm_shuffle_epi8(v, picks);
}

KV_INLINE void zip_lanes(lane *out, lane a, lane b, int size)
{
    if (size == 1) {
        out[0] = _mm_unpacklo_epi8(a, b);
        out[1] = _mm_unpackhi_epi8(a, b);
    } else if (size == 2) {
        out[0] = _mm_unpacklo_epi16(a, b);
        out[1] = _mm_unpackhi_epi16(a, b);
    } else {
        out[0] = _mm_unpacklo_epi32(a, b);
        out[1] = _mm_unpackhi_epi32(a, b);
    }
}

#endif

#ifdef KV_HAVE_LANE

/* Returns the end of what it wrote. */
KV_INLINE uint8_t *store_lanes(uint8_t *to, const lane *lanes, int count)
{
#pragma GCC unroll 3
    for (int i = 0; i < count; i++, to += KV_LANE_BYTES)
        store_lane(to, lanes[i]);
    return to;
}

#endif
