/* Music for the OPL3. Every format is turned, as it loads, into a list of timed writes. */
#pragma once

#include "base/array.h"
#include "base/bytes.h"
#include "runtime/audio/chip.h"
#include "runtime/audio/fm/registers.h"

/* It starts zeroed, and its owner frees `writes.items`. */
typedef struct kv_tune {
    KV_ARRAY(kv_chip_write) writes;
    int64_t frames; /* Its length. Readers move it on, and each write is made at it. */
    bool has_notes;
    kvga_error_code failure; /* Remembered, so that a reader need not check each write. */
} kv_tune;

void kv_tune_write(kv_tune *tune, int reg, int value);

/* Whether the file has the signature of MIDI, MUS or DRO. IMF has none. */
bool kv_tune_is_signed(kv_bytes file);

bool kv_tune_read(kv_tune *tune, kv_bytes file, const kvga_fm_desc *desc, kvga_error *error);

/* For kv_tune_read. */
bool kv_tune_read_imf(kv_tune *tune, kv_bytes file, int rate, kvga_error *error);
bool kv_tune_read_dro(kv_tune *tune, kv_bytes file, kvga_error *error);
