/* General MIDI's instruments for the OPL: our own, or those of a GENMIDI lump. */
#pragma once

#include <kmsvga/error.h>

#include "base/bytes.h"

/* The values of an operator's registers. */
typedef struct kv_operator {
    uint8_t character, level, attack_decay, sustain_release, wave;
} kv_operator;

/* What one channel of the chip plays. */
typedef struct kv_patch {
    kv_operator modulator, carrier;
    uint8_t connection;
} kv_patch;

/* An instrument's note: one patch, or two at once. */
typedef struct kv_voicing {
    int count;
    struct {
        kv_patch patch;
        int cents; /* Above MIDI's note 0. */
    } layers[2];
} kv_voicing;

bool kv_bank_check(kv_bytes bank, kvga_error *error);

/* The bank has passed the check, or has no data for our own. On the drums' channel the program
 * means nothing, and a key that has no drum gives no layers. */
kv_voicing kv_bank_voicing(kv_bytes bank, bool is_drum, int program, int key);
