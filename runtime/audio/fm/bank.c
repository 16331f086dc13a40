#include "runtime/audio/fm/bank.h"

#include "base/divide.h"
#include "base/error.h"
#include "runtime/audio/pitch.h"

enum { PROGRAMS = 128, FIRST_DRUM = 35, DRUMS = 47, PROGRAMS_ALIKE = 4 };

/* Each serves four of General MIDI's programs. An operator is its character (tremolo 80, vibrato
 * 40, sustained 20, quicker when high 10, and the multiple), level, attack and decay, sustain and
 * release, and wave. The connection is twice the feedback, and 1 more if both operators sound. */
static const kv_patch families[PROGRAMS / PROGRAMS_ALIKE] = {
    { { 0x31, 0x52, 0xf2, 0x83, 0 }, { 0x31, 0x00, 0xf2, 0xf7, 0 }, 0x6 }, /* Pianos */
    { { 0x33, 0x5e, 0xf4, 0x64, 0 }, { 0x31, 0x00, 0xf2, 0xf7, 0 }, 0x8 }, /* Other keyboards */
    { { 0x17, 0x60, 0xf5, 0x54, 0 }, { 0x11, 0x00, 0xf3, 0x34, 0 }, 0x0 }, /* Celesta, vibes */
    { { 0x15, 0x5c, 0xf8, 0x87, 0 }, { 0x11, 0x00, 0xf5, 0x45, 0 }, 0x2 }, /* Marimba, bells */
    { { 0x22, 0x08, 0xe4, 0x19, 0 }, { 0x21, 0x03, 0xe0, 0x09, 0 }, 0x7 }, /* Organs */
    { { 0x22, 0x1a, 0x82, 0x17, 0 }, { 0x21, 0x03, 0x81, 0x08, 1 }, 0x8 }, /* Accordion */
    { { 0x33, 0x5b, 0xf3, 0x65, 0 }, { 0x31, 0x00, 0xf3, 0xf6, 0 }, 0xa }, /* Guitars */
    { { 0x21, 0x0b, 0xe2, 0x25, 1 }, { 0x21, 0x04, 0xf1, 0x58, 2 }, 0xa }, /* Overdrive */
    { { 0x21, 0x14, 0xf4, 0x46, 0 }, { 0x21, 0x00, 0xf2, 0x98, 0 }, 0x8 }, /* Basses */
    { { 0x21, 0x0f, 0xf5, 0x36, 0 }, { 0x21, 0x00, 0xf2, 0x59, 0 }, 0xa }, /* Slap, synth bass */
    { { 0x61, 0x19, 0x72, 0x14, 0 }, { 0x61, 0x02, 0x71, 0x17, 0 }, 0xc }, /* Solo strings */
    { { 0x11, 0x57, 0xf6, 0x55, 0 }, { 0x11, 0x00, 0xf4, 0x44, 0 }, 0x8 }, /* Harp, timpani */
    { { 0x61, 0x1b, 0x81, 0x13, 0 }, { 0x21, 0x03, 0x61, 0x15, 0 }, 0xe }, /* Ensembles */
    { { 0x61, 0x22, 0x71, 0x14, 0 }, { 0x61, 0x02, 0x61, 0x06, 0 }, 0x6 }, /* Choirs */
    { { 0x21, 0x17, 0x73, 0x17, 0 }, { 0x21, 0x01, 0x92, 0x18, 0 }, 0xc }, /* Trumpet to tuba */
    { { 0x21, 0x19, 0x63, 0x16, 0 }, { 0x21, 0x01, 0x81, 0x17, 0 }, 0xe }, /* Horn, section */
    { { 0x21, 0x13, 0x82, 0x17, 0 }, { 0x62, 0x03, 0x81, 0x18, 0 }, 0x8 }, /* Saxophones */
    { { 0x22, 0x1d, 0x82, 0x17, 0 }, { 0x21, 0x02, 0x81, 0x08, 0 }, 0xa }, /* Oboe to clarinet */
    { { 0x61, 0x28, 0x85, 0x27, 0 }, { 0x61, 0x01, 0x71, 0x07, 0 }, 0xc }, /* Flutes */
    { { 0x22, 0x30, 0x97, 0x47, 0 }, { 0x61, 0x01, 0x71, 0x07, 0 }, 0xe }, /* Whistles */
    { { 0x22, 0x1a, 0xf0, 0x07, 0 }, { 0x21, 0x04, 0xf0, 0x09, 0 }, 0xc }, /* Square leads */
    { { 0x21, 0x15, 0xf1, 0x17, 0 }, { 0x21, 0x03, 0xf0, 0x08, 0 }, 0xc }, /* Saw leads */
    { { 0x21, 0x1f, 0x51, 0x13, 0 }, { 0x61, 0x03, 0x61, 0x04, 0 }, 0xa }, /* Warm pads */
    { { 0xa2, 0x1e, 0x31, 0x23, 0 }, { 0x61, 0x03, 0x51, 0x04, 0 }, 0x8 }, /* Swept pads */
    { { 0x25, 0x20, 0xf3, 0x63, 0 }, { 0x61, 0x03, 0xc2, 0x34, 0 }, 0x4 }, /* Crystal */
    { { 0x63, 0x1f, 0x42, 0x33, 0 }, { 0xa1, 0x03, 0x71, 0x24, 0 }, 0x6 }, /* Echoes */
    { { 0x13, 0x11, 0xf3, 0x44, 1 }, { 0x11, 0x02, 0xf3, 0x35, 0 }, 0x4 }, /* Sitar, banjo */
    { { 0x21, 0x14, 0x92, 0x16, 1 }, { 0x21, 0x04, 0x91, 0x17, 0 }, 0x6 }, /* Bagpipe, fiddle */
    { { 0x17, 0x1a, 0xf7, 0x66, 0 }, { 0x11, 0x00, 0xf5, 0x45, 0 }, 0x4 }, /* Steel drums */
    { { 0x01, 0x0c, 0xfa, 0xa8, 0 }, { 0x01, 0x00, 0xf6, 0x66, 0 }, 0xa }, /* Tuned drums */
    { { 0x2e, 0x00, 0xf0, 0x00, 0 }, { 0x01, 0x10, 0x64, 0x44, 0 }, 0xe }, /* Breath, sea */
    { { 0x2e, 0x00, 0xf0, 0x00, 0 }, { 0x01, 0x08, 0xe4, 0x55, 0 }, 0xe }, /* Applause, shots */
};

enum { KICK, SNARE, STICK, TOM, HAT, OPEN_HAT, CRASH, RIDE, BELL, SHAKER, PIPE };

/* Noise is a modulator at full level that feeds back on itself. No drum is sustained, so each
 * sounds for as long however short its note is. */
static const kv_patch kit[] = {
    [KICK] = { { 0x01, 0x08, 0xfa, 0xfa, 0 }, { 0x01, 0x00, 0xf6, 0x47, 0 }, 0x8 },
    [SNARE] = { { 0x0c, 0x00, 0xf6, 0x37, 0 }, { 0x01, 0x00, 0xf7, 0x47, 0 }, 0xf },
    [STICK] = { { 0x05, 0x10, 0xfa, 0xaa, 0 }, { 0x01, 0x02, 0xf9, 0x69, 0 }, 0x6 },
    [TOM] = { { 0x01, 0x10, 0xf9, 0x98, 0 }, { 0x01, 0x00, 0xf6, 0x46, 0 }, 0xc },
    [HAT] = { { 0x2e, 0x00, 0xf0, 0x00, 0 }, { 0x0e, 0x0a, 0xf9, 0x59, 0 }, 0xe },
    [OPEN_HAT] = { { 0x2e, 0x00, 0xf0, 0x00, 0 }, { 0x0e, 0x0b, 0xf6, 0x46, 0 }, 0xe },
    [CRASH] = { { 0x2e, 0x00, 0xf0, 0x00, 0 }, { 0x0b, 0x06, 0xf5, 0x34, 0 }, 0xe },
    [RIDE] = { { 0x27, 0x06, 0xf2, 0x22, 0 }, { 0x0a, 0x0e, 0xf7, 0x35, 0 }, 0xa },
    [BELL] = { { 0x07, 0x16, 0xf7, 0x46, 0 }, { 0x02, 0x06, 0xf7, 0x36, 0 }, 0x2 },
    [SHAKER] = { { 0x2e, 0x00, 0xf0, 0x00, 0 }, { 0x0e, 0x0e, 0x98, 0x58, 0 }, 0xe },
    [PIPE] = { { 0x41, 0x28, 0xa4, 0x46, 0 }, { 0x41, 0x08, 0x96, 0x37, 0 }, 0x6 },
};

/* From the bass drum at key 35 to the open triangle at key 81. */
static const struct {
    uint8_t patch, note;
} drums[DRUMS] = {
    { KICK, 31 },     { KICK, 34 },     { STICK, 70 }, { SNARE, 54 },    { SHAKER, 50 },
    { SNARE, 57 },    { TOM, 40 },      { HAT, 72 },   { TOM, 43 },      { HAT, 66 },
    { TOM, 46 },      { OPEN_HAT, 72 }, { TOM, 49 },   { TOM, 52 },      { CRASH, 70 },
    { TOM, 55 },      { RIDE, 72 },     { CRASH, 62 }, { BELL, 79 },     { OPEN_HAT, 79 },
    { OPEN_HAT, 76 }, { BELL, 61 },     { CRASH, 73 }, { OPEN_HAT, 55 }, { RIDE, 74 },
    { TOM, 68 },      { TOM, 63 },      { STICK, 62 }, { TOM, 61 },      { TOM, 56 },
    { TOM, 66 },      { TOM, 60 },      { BELL, 69 },  { BELL, 64 },     { SHAKER, 70 },
    { SHAKER, 76 },   { PIPE, 98 },     { PIPE, 95 },  { SHAKER, 58 },   { SHAKER, 54 },
    { STICK, 94 },    { STICK, 81 },    { STICK, 76 }, { PIPE, 74 },     { PIPE, 62 },
    { STICK, 106 },   { BELL, 96 },
};

static kv_voicing own_voicing(bool is_drum, int index, int key)
{
    if (is_drum)
        return (kv_voicing){
            1, { { kit[drums[index].patch], drums[index].note * KV_SEMITONE_CENTS } }
        };
    return (kv_voicing){ 1, { { families[index / PROGRAMS_ALIKE], key * KV_SEMITONE_CENTS } } };
}

/* GENMIDI has a signature, then a record for each program and each drum. */
enum { SIGNATURE_SIZE = 8, RECORD_SIZE = 36 };

bool kv_bank_check(kv_bytes bank, kvga_error *error)
{
    if (!kv_bytes_start_with(bank, "#OPL_II#"))
        return kv_fail(error, KVGA_ERROR_FORMAT, "the instruments are not a GENMIDI or OP2 bank");
    if (bank.size < SIGNATURE_SIZE + (PROGRAMS + DRUMS) * RECORD_SIZE)
        return kv_fail(error, KVGA_ERROR_FORMAT, "the bank of instruments is cut short");
    return true;
}

static kv_operator read_operator(const uint8_t *at)
{
    enum { CHARACTER, ATTACK_DECAY, SUSTAIN_RELEASE, WAVE, SCALING, LEVEL };
    uint8_t level = (at[SCALING] & 0xc0) | (at[LEVEL] & 0x3f);
    return (kv_operator){ at[CHARACTER], level, at[ATTACK_DECAY], at[SUSTAIN_RELEASE], at[WAVE] };
}

static kv_voicing genmidi_voicing(const uint8_t *record, int key)
{
    enum { FLAGS, DETUNE = 2, FIXED_NOTE, LAYERS, LAYER_SIZE = 16 };
    enum { MODULATOR, CONNECTION = 6, CARRIER, TRANSPOSE = 14 };
    enum { IS_FIXED = 1, IS_DOUBLE = 4, NOTES = 96, IN_TUNE = 128, DETUNES_IN_A_SEMITONE = 64 };
    kv_voicing voicing = { record[FLAGS] & IS_DOUBLE ? 2 : 1 };
    for (int i = 0; i < voicing.count; i++) {
        const uint8_t *layer = record + LAYERS + i * LAYER_SIZE;
        int note = key + (int16_t)kv_le16(layer + TRANSPOSE);
        if (record[FLAGS] & IS_FIXED)
            note = record[FIXED_NOTE];
        if (note < 0 || note >= NOTES)
            note = (int)kv_floor_modulo(note, KV_SEMITONES) + (note < 0 ? 0 : NOTES - KV_SEMITONES);
        voicing.layers[i].patch = (kv_patch){ read_operator(layer + MODULATOR),
                                              read_operator(layer + CARRIER), layer[CONNECTION] };
        /* These banks are made for a driver that plays each note an octave up. */
        voicing.layers[i].cents = note * KV_SEMITONE_CENTS + KV_OCTAVE_CENTS;
    }
    voicing.layers[1].cents +=
        (record[DETUNE] - IN_TUNE) * KV_SEMITONE_CENTS / DETUNES_IN_A_SEMITONE;
    return voicing;
}

kv_voicing kv_bank_voicing(kv_bytes bank, bool is_drum, int program, int key)
{
    enum { MIDDLE_C = 60 };
    int index = is_drum ? key - FIRST_DRUM : program;
    if (is_drum && (index < 0 || index >= DRUMS))
        return (kv_voicing){ 0 };
    if (!bank.data)
        return own_voicing(is_drum, index, key);
    const uint8_t *record = bank.data + SIGNATURE_SIZE + (is_drum * PROGRAMS + index) * RECORD_SIZE;
    return genmidi_voicing(record, is_drum ? MIDDLE_C : key);
}
