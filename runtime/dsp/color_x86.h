/* What color_vector.h needs of SSSE3, AVX2 and AVX-512. */
#pragma once

#include "runtime/dsp/color_lane.h"
#include "runtime/dsp/color_scalar.h"

KV_INLINE kv_vec load_lanes(const uint8_t *bytes, const uint32_t *starts)
{
#if KV_VEC_SIZE == 32
    return _mm256_set_m128i(load_lane(bytes + starts[1]), load_lane(bytes + starts[0]));
#else
    return load_lane(bytes + starts[0]);
#endif
}

KV_INLINE kv_vec shuffle_lanes(kv_vec bytes, kv_vec picks)
{
    return KV_MM(shuffle_epi8)(bytes, picks);
}

KV_INLINE kv_vec splat_word(uint32_t word)
{
    return KV_MM(set1_epi32)((int)word);
}

KV_INLINE kv_vec weigh_pairs(kv_vec pairs, kv_vec weights)
{
    kv_vec sums = KV_MM(maddubs_epi16)(pairs, weights);
    return KV_MM(mulhrs_epi16)(sums, KV_MM(set1_epi16)(1 << (15 - KV_WEIGHT_BITS)));
}

KV_INLINE kv_vec mix_vectors(kv_vec first, kv_vec second, kv_vec taps)
{
    /* A tap's weights are its upper half; each of its pixel's channels needs a copy. */
    kv_vec weights = KV_MM(shufflehi_epi16)(KV_MM(shufflelo_epi16)(taps, _MM_SHUFFLE(3, 3, 1, 1)),
                                            _MM_SHUFFLE(3, 3, 1, 1));
    kv_vec low =
        weigh_pairs(KV_MM(unpacklo_epi8)(first, second), KV_MM(unpacklo_epi32)(weights, weights));
    kv_vec high =
        weigh_pairs(KV_MM(unpackhi_epi8)(first, second), KV_MM(unpackhi_epi32)(weights, weights));
    return KV_MM(packus_epi16)(low, high);
}

/* Each RGB565 pixel ends up sign-extended in its word, ready for a saturating pack. */
KV_INLINE kv_vec to_rgb565(const uint32_t *colors)
{
    kv_vec v = kv_vec_load((const uint8_t *)colors, KV_VEC_SIZE);
    kv_vec red_blue = KV_MM(madd_epi16)(v & splat_word(0xf800f8), splat_word(0x20000004));
    return KV_MM(srai_epi32)(KV_MM(slli_epi32)(red_blue | (v & splat_word(0xfc00)), 11), 16);
}

KV_INLINE void pack_rgb565_block(uint16_t *out, const uint32_t *colors)
{
    for (int i = 0; i < KV_COLOR_BLOCK; i += KV_VEC_SIZE / 2) {
        kv_vec words =
            KV_MM(packs_epi32)(to_rgb565(colors + i), to_rgb565(colors + i + KV_VEC_SIZE / 4));
#if KV_VEC_SIZE == 32
        words = _mm256_permute4x64_epi64(words, _MM_SHUFFLE(3, 1, 2, 0));
#endif
        kv_vec_store((uint8_t *)(out + i), words, KV_VEC_SIZE);
    }
}

/* A channel of `bits` bits at `shift`, with its high bits repeated below it, in each low byte. */
KV_INLINE kv_vec widen_channel(kv_vec words, int shift, int bits)
{
    if (shift == 0) {
        shift = 16 - bits;
        words = KV_MM(slli_epi16)(words, shift);
    } else {
        words &= KV_MM(set1_epi16)((short)(((1 << bits) - 1) << shift));
    }
    int repeater = ((1 << bits) + 1) << (24 - 2 * bits - shift);
    return KV_MM(mulhi_epu16)(words, KV_MM(set1_epi16)((short)repeater));
}

KV_INLINE void widen_block(uint32_t *out, const uint16_t *words, int green_bits)
{
#pragma GCC unroll 2
    for (int i = 0; i < KV_COLOR_BLOCK; i += KV_VEC_SIZE / 2) {
        kv_vec v = kv_vec_load((const uint8_t *)(words + i), KV_VEC_SIZE);
#if KV_VEC_SIZE == 32
        v = _mm256_permute4x64_epi64(v, _MM_SHUFFLE(3, 1, 2, 0));
#endif
        kv_vec low = widen_channel(v, 0, 5) | KV_MM(slli_epi16)(widen_channel(v, 5, green_bits), 8);
        kv_vec red = widen_channel(v, 5 + green_bits, 5);
        uint8_t *to = (uint8_t *)(out + i);
        kv_vec_store(to, KV_MM(unpacklo_epi16)(low, red), KV_VEC_SIZE);
        kv_vec_store(to + KV_VEC_SIZE, KV_MM(unpackhi_epi16)(low, red), KV_VEC_SIZE);
    }
}

#ifdef KV_TIER_AVX512

KV_INLINE __m512i look_up_channel(const uint8_t *channel, __m512i indices)
{
    const __m512i_u *quarters = (const __m512i_u *)channel;
    __m512i low = _mm512_permutex2var_epi8(quarters[0], indices, quarters[1]);
    __m512i high = _mm512_permutex2var_epi8(quarters[2], indices, quarters[3]);
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), low, high);
}

static void expand_indexed_avx512(void *restrict colors, const void *pixels, int count,
                                  const kv_color_table *table)
{
    enum { STEP = sizeof(__m512i) };
    /* Unpacking works inside lanes, so the indices are first dealt out to them in fours. */
    const __m512i deal = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    const __m512i zero = _mm512_setzero_si512();
    const uint8_t *indices = pixels;
    uint32_t *out = colors;
    for (; count >= STEP; count -= STEP, indices += STEP, out += STEP) {
        __m512i dealt = _mm512_permutexvar_epi32(deal, _mm512_loadu_si512(indices));
        __m512i blue = look_up_channel(table->blue, dealt);
        __m512i green = look_up_channel(table->green, dealt);
        __m512i red = look_up_channel(table->red, dealt);
        __m512i blue_green[] = { _mm512_unpacklo_epi8(blue, green),
                                 _mm512_unpackhi_epi8(blue, green) };
        __m512i red_zero[] = { _mm512_unpacklo_epi8(red, zero), _mm512_unpackhi_epi8(red, zero) };
        __m512i_u *to = (__m512i_u *)out;
        to[0] = _mm512_unpacklo_epi16(blue_green[0], red_zero[0]);
        to[1] = _mm512_unpackhi_epi16(blue_green[0], red_zero[0]);
        to[2] = _mm512_unpacklo_epi16(blue_green[1], red_zero[1]);
        to[3] = _mm512_unpackhi_epi16(blue_green[1], red_zero[1]);
    }
    scalar_expand_indexed(out, indices, count, table);
}

static void expand_to_rgb565_avx512(void *restrict words, const void *pixels, int count,
                                    const kv_color_table *table)
{
    enum { STEP = sizeof(__m512i) };
    const __m512i deal = _mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7);
    const uint8_t *indices = pixels;
    uint16_t *out = words;
    for (; count >= STEP; count -= STEP, indices += STEP, out += STEP) {
        __m512i dealt = _mm512_permutexvar_epi64(deal, _mm512_loadu_si512(indices));
        __m512i low = look_up_channel(table->blue, dealt);
        __m512i high = look_up_channel(table->green, dealt);
        __m512i_u *to = (__m512i_u *)out;
        to[0] = _mm512_unpacklo_epi8(low, high);
        to[1] = _mm512_unpackhi_epi8(low, high);
    }
    scalar_expand_to_rgb565(out, indices, count, table);
}

#else

/* Inserting into a vector beats both a store for each pixel and the gather instruction. */
KV_INLINE uint8_t *insert_rgb565_burst(uint8_t *out, const uint8_t *indices, const uint32_t *colors)
{
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++, indices += sizeof(uint64_t), out += KV_LANE_BYTES) {
        uint32_t words[2];
        memcpy(words, indices, sizeof(words));
        uint16_t __attribute__((vector_size(KV_LANE_BYTES))) eight = { 0 };
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++)
            eight[i] = colors[words[i / 4] >> i % 4 * 8 & 0xff];
        store_lane(out, (lane)eight);
    }
    return out;
}

static void expand_to_rgb565(void *out, const void *pixels, int count, const kv_color_table *table)
{
    expand_by_bursts(out, pixels, count, sizeof(uint16_t), table->colors, insert_rgb565_burst);
}

#endif

#ifdef KV_TIER_AVX2

KV_INLINE uint8_t *insert_burst(uint8_t *out, const uint8_t *indices, const uint32_t *colors)
{
#pragma GCC unroll 2
    for (int half = 0; half < 2; half++, indices += sizeof(uint32_t), out += KV_LANE_BYTES) {
        uint32_t word;
        memcpy(&word, indices, sizeof(word));
        store_lane(out, _mm_setr_epi32(colors[word & 0xff], colors[word >> 8 & 0xff],
                                       colors[word >> 16 & 0xff], colors[word >> 24]));
    }
    return out;
}

static void expand_indexed_avx2(void *out, const void *pixels, int count,
                                const kv_color_table *table)
{
    expand_by_bursts(out, pixels, count, sizeof(uint32_t), table->colors, insert_burst);
}

#endif

/* Streaming part of a cache line is slow, so the two ends are stored plainly. */
static void stream(uint8_t *screen, const uint8_t *row, size_t size)
{
    enum { LINE = 64 };
    size_t done = -(uintptr_t)screen % LINE;
    done = done < size ? done : size;
    if (done)
        memcpy(screen, row, done);
    for (; done + LINE <= size; done += LINE) {
#pragma GCC unroll 4
        for (size_t i = 0; i < LINE; i += KV_VEC_SIZE)
            KV_SI(stream)((void *)(screen + done + i), kv_vec_load(row + done + i, KV_VEC_SIZE));
    }
    if (done < size)
        memcpy(screen + done, row + done, size - done);
}

static void end_stream(void)
{
    _mm_sfence();
}

static void install_own_kernels(void)
{
    kv_color_kernels.stream = stream;
    kv_color_kernels.end_stream = end_stream;
#ifdef KV_TIER_AVX512
    kv_color_kernels.expand[KVGA_PIXEL_INDEXED] = expand_indexed_avx512;
    kv_color_kernels.expand_to_rgb565 = expand_to_rgb565_avx512;
#else
    kv_color_kernels.expand_to_rgb565 = expand_to_rgb565;
#endif
#ifdef KV_TIER_AVX2
    kv_color_kernels.expand[KVGA_PIXEL_INDEXED] = expand_indexed_avx2;
#endif
}
