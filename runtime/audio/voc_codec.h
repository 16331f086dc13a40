/* The ways in which a VOC file packs its samples. */
#pragma once

#include "runtime/audio/units.h"

enum {
    KV_VOC_PCM8,
    KV_VOC_ADPCM4,
    KV_VOC_ADPCM3, /* Three samples to a byte, the last of them in two bits. */
    KV_VOC_ADPCM2,
    KV_VOC_PCM16,
    KV_VOC_A_LAW = 6,
    KV_VOC_MU_LAW,
    KV_VOC_ADPCM16 = 0x200, /* The Sound Blaster 16's: four bits for sixteen. */
};

enum { KV_VOC_MOST_PER_BYTE = 4 };

/* It starts with its first two fields set and the others zero, and carries on across blocks. */
typedef struct kv_voc_codec {
    int id, channels;
    size_t bytes, samples; /* So far. */
    uint8_t low_byte;
    struct kv_voc_predictor {
        int value, step;
    } sides[KV_SIDES];
} kv_voc_codec;

bool kv_voc_codec_is_known(int id);

/* Returns how many samples the byte completes. Those of two channels alternate. */
int kv_voc_codec_unpack(kv_voc_codec *codec, uint8_t byte, int16_t out[KV_VOC_MOST_PER_BYTE]);
