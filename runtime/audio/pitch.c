#include "runtime/audio/pitch.h"

#include "runtime/audio/units.h"

enum {
    FRACTION_BITS = 30,
    ONE = 1 << FRACTION_BITS,
    LN_2 = 744261118, /* Times ONE. */
    STEP_BITS = 32,
};

static uint32_t multiply(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> FRACTION_BITS);
}

kv_pitch kv_pitch_from_hz(uint32_t hz)
{
    kv_pitch pitch = 0;
    while (hz >> pitch > 1)
        pitch++;
    uint32_t rest = (uint32_t)(((uint64_t)hz << FRACTION_BITS) >> pitch);
    /* Squaring doubles a logarithm, which brings up its next bit. */
    for (int bit = 0; bit < KV_OCTAVE_BITS; bit++) {
        rest = multiply(rest, rest);
        int carry = rest >= 2U * ONE;
        rest >>= carry;
        pitch = pitch * 2 + carry;
    }
    return pitch;
}

/* 2 to the power of less than an octave, by the series for e: good to a hundredth of a cent. */
static uint32_t ratio_within_octave(uint32_t pitch)
{
    static const uint32_t terms[] = {
        ONE / 5040, ONE / 720, ONE / 120, ONE / 24, ONE / 6, ONE / 2, ONE, ONE,
    };
    uint32_t exponent = multiply(pitch << (FRACTION_BITS - KV_OCTAVE_BITS), LN_2);
    uint32_t sum = 0;
    for (size_t i = 0; i < sizeof terms / sizeof terms[0]; i++)
        sum = multiply(sum, exponent) + terms[i];
    return sum;
}

uint64_t kv_pitch_step(uint32_t per_second, kv_pitch pitch)
{
    uint64_t scaled = (uint64_t)per_second * ratio_within_octave(pitch & (KV_OCTAVE - 1));
    int shift = (pitch >> KV_OCTAVE_BITS) + STEP_BITS - FRACTION_BITS;
    return kv_divide_unsigned(shift < 0 ? scaled >> -shift : scaled << shift, KVGA_MIXER_RATE);
}
