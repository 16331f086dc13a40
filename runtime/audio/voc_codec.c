#include "runtime/audio/voc_codec.h"

#include "base/core.h"

/* The Sound Blaster's ADPCM. A code is a sign and a number of steps; a large number makes the step
 * grow, and zero makes it shrink. */
typedef struct adpcm {
    int bits, codes_per_byte;
    int grows_from;
    int top_level;
    uint8_t steps[6];
} adpcm;

static const adpcm adpcms[] = {
    [KV_VOC_ADPCM4] = { 4, 2, 5, 3, { 1, 2, 4, 8 } },
    [KV_VOC_ADPCM3] = { 3, 3, 3, 4, { 1, 2, 4, 8, 10 } },
    [KV_VOC_ADPCM2] = { 2, 4, 1, 5, { 1, 2, 4, 8, 16, 32 } },
};

bool kv_voc_codec_is_known(int id)
{
    return id <= KV_VOC_PCM16 || id == KV_VOC_A_LAW || id == KV_VOC_MU_LAW || id == KV_VOC_ADPCM16;
}

static int16_t from_8bit(int level)
{
    return (int16_t)((level - 128) * 256);
}

/* These two are G.711's: a sign, three bits of exponent and four of mantissa. */
static int16_t from_a_law(uint8_t byte)
{
    int code = byte ^ 0x55, exponent = code >> 4 & 7, level = (code & 15) * 16 + 8;
    if (exponent > 0)
        level = (level + 256) << (exponent - 1);
    return (int16_t)(code & 0x80 ? level : -level);
}

static int16_t from_mu_law(uint8_t byte)
{
    enum { BIAS = 132 };
    int code = byte ^ 0xff, level = (((code & 15) * 8 + BIAS) << (code >> 4 & 7)) - BIAS;
    return (int16_t)(code & 0x80 ? -level : level);
}

static struct kv_voc_predictor *next_side(kv_voc_codec *codec)
{
    return &codec->sides[codec->samples++ % codec->channels];
}

static int16_t from_adpcm(struct kv_voc_predictor *side, const adpcm *kind, int code)
{
    int sign = 1 << (kind->bits - 1), size = code & (sign - 1);
    int step = kind->steps[side->step], change = size * step + step / 2;
    side->value = kv_clamp(side->value + (code & sign ? -change : change), 0, UINT8_MAX);
    side->step =
        kv_clamp(side->step + (size >= kind->grows_from) - (size == 0), 0, kind->top_level);
    return from_8bit(side->value);
}

static int unpack_adpcm(kv_voc_codec *codec, uint8_t byte, int16_t *out)
{
    if (codec->samples < (size_t)codec->channels) { /* Each channel starts with a plain sample. */
        next_side(codec)->value = byte;
        out[0] = from_8bit(byte);
        return 1;
    }
    const adpcm *kind = &adpcms[codec->id];
    for (int i = 0; i < kind->codes_per_byte; i++) {
        uint8_t rest = (uint8_t)(byte << i * kind->bits);
        out[i] = from_adpcm(next_side(codec), kind, rest >> (8 - kind->bits));
    }
    return kind->codes_per_byte;
}

static int16_t from_adpcm16(struct kv_voc_predictor *side, int code)
{
    enum { LEAST_STEP = 511, LEAK = 254 };
    static const int growth[] = { 230, 230, 230, 230, 307, 409, 512, 614 }; /* In 256ths. */
    int size = code & 7, step = kv_max(side->step, LEAST_STEP);
    int change = (2 * size + 1) * step / 8, kept = side->value * LEAK >> 8;
    side->value = kv_clamp(kept + (code & 8 ? -change : change), INT16_MIN, INT16_MAX);
    side->step = kv_min(step * growth[size] / 256, INT16_MAX);
    return (int16_t)side->value;
}

int kv_voc_codec_unpack(kv_voc_codec *codec, uint8_t byte, int16_t out[KV_VOC_MOST_PER_BYTE])
{
    switch (codec->id) {
    case KV_VOC_PCM8:
        out[0] = from_8bit(byte);
        return 1;
    case KV_VOC_PCM16:
        out[0] = (int16_t)(byte << 8 | codec->low_byte);
        codec->low_byte = byte;
        return (int)(codec->bytes++ % 2);
    case KV_VOC_A_LAW:
        out[0] = from_a_law(byte);
        return 1;
    case KV_VOC_MU_LAW:
        out[0] = from_mu_law(byte);
        return 1;
    case KV_VOC_ADPCM16:
        out[0] = from_adpcm16(next_side(codec), byte >> 4);
        out[1] = from_adpcm16(next_side(codec), byte & 15);
        return 2;
    default:
        return unpack_adpcm(codec, byte, out);
    }
}
