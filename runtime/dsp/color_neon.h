/* What color_vector.h needs of NEON, on AArch64 and ARMv7. */
#pragma once

#include "runtime/dsp/color_lane.h"
#include "runtime/dsp/color_scalar.h"
#include "runtime/dsp/vec.h"

KV_INLINE kv_vec load_lanes(const uint8_t *bytes, const uint32_t *starts)
{
    return vld1q_u8(bytes + starts[0]);
}

KV_INLINE kv_vec shuffle_lanes(kv_vec bytes, kv_vec picks)
{
    return shuffle_lane(bytes, picks);
}

KV_INLINE kv_vec splat_word(uint32_t word)
{
    return vreinterpretq_u8_u32(vdupq_n_u32(word));
}

/* Copies one byte of each tap to all four of its pixel's channels. */
KV_INLINE kv_vec spread_weights(kv_vec taps, int offset)
{
    const kv_vec tap_starts = { 0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12 };
    return shuffle_lanes(taps, tap_starts + kv_vec_splat(offset));
}

KV_INLINE kv_vec mix_vectors(kv_vec first, kv_vec second, kv_vec taps)
{
    kv_vec of_first = spread_weights(taps, offsetof(kv_tap, first));
    kv_vec of_second = spread_weights(taps, offsetof(kv_tap, second));
    uint16x8_t low = vmull_u8(vget_low_u8(first), vget_low_u8(of_first));
    uint16x8_t high = vmull_u8(vget_high_u8(first), vget_high_u8(of_first));
    low = vmlal_u8(low, vget_low_u8(second), vget_low_u8(of_second));
    high = vmlal_u8(high, vget_high_u8(second), vget_high_u8(of_second));
    return vcombine_u8(vrshrn_n_u16(low, KV_WEIGHT_BITS), vrshrn_n_u16(high, KV_WEIGHT_BITS));
}

KV_INLINE void pack_rgb565_block(uint16_t *out, const uint32_t *colors)
{
    uint8x16x4_t channels = vld4q_u8((const uint8_t *)colors);
    kv_vec blue = channels.val[0];
    kv_vec green = channels.val[1];
    kv_vec red = channels.val[2];
    uint8x16x2_t halves = { { vsriq_n_u8(vshlq_n_u8(green, 3), blue, 3),
                              vsriq_n_u8(red, green, 5) } };
    vst2q_u8((uint8_t *)out, halves);
}

KV_INLINE void widen_block(uint32_t *out, const uint16_t *words, int green_bits)
{
    uint8x16x2_t halves = vld2q_u8((const uint8_t *)words);
    kv_vec low = halves.val[0];
    kv_vec high = halves.val[1];
    kv_vec blue = vshlq_n_u8(low, 3);
    kv_vec red = high;
    kv_vec green;
    if (green_bits == 6) {
        green = vsriq_n_u8(vshlq_n_u8(high, 5), low, 3);
        green = vsriq_n_u8(green, green, 6);
    } else {
        red = vshlq_n_u8(high, 1);
        green = vsriq_n_u8(vshlq_n_u8(high, 6), low, 2);
        green = vsriq_n_u8(green, green, 5);
    }
    uint8x16x4_t channels = { { vsriq_n_u8(blue, blue, 5), green, vsriq_n_u8(red, red, 5),
                                kv_vec_splat(0) } };
    vst4q_u8((uint8_t *)out, channels);
}

static void install_own_kernels(void)
{
}
