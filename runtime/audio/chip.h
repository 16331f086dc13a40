/* A sound chip whose registers the game writes as it runs, and the audio thread plays.
 *
 * Each write has a time on the game's clock, in frames. The audio thread follows that clock: it
 * never passes what the game has reached, and hurries a little when it is far behind. So writes
 * keep their spacing, though a tick makes them all at once. */
#pragma once

#include <stdatomic.h>

#include "runtime/audio/sound.h"

enum { KV_CHIP_REGISTERS = 512, KV_CHIP_WRITES = 8192 };

typedef struct kv_chip_write {
    uint32_t frame; /* It wraps. */
    uint16_t reg, value;
} kv_chip_write;

typedef struct kv_chip kv_chip;

/* Both run on the audio thread. */
typedef struct kv_chip_kind {
    void (*write)(kv_chip *chip, int reg, int value);
    void (*render)(kv_chip *chip, kv_mix_frame *out, int count);
} kv_chip_kind;

struct kv_chip {
    kvga_sound sound;
    const kv_chip_kind *kind;

    kv_chip_write writes[KV_CHIP_WRITES];
    atomic_uint written, read; /* Counts of writes, which wrap. */
    atomic_uint reached;       /* The game's clock. */
    atomic_int tick_frames;

    /* The game's. What finds the queue full is sent later, so that no register stays wrong. */
    uint16_t values[KV_CHIP_REGISTERS];
    bool unsent[KV_CHIP_REGISTERS], any_unsent;

    uint32_t now; /* The audio thread's. */
};

/* Zeroed memory of `size` bytes that starts with a chip. */
void *kv_chip_create(const kv_chip_kind *kind, size_t size, kvga_error *error);

/* Before it is played: its first frame has this time. */
void kv_chip_set_clock(kv_chip *chip, uint32_t frame);

/* Times never go back. */
void kv_chip_send(kv_chip *chip, kv_chip_write write);
void kv_chip_end_tick(kv_chip *chip, uint32_t frame, int tick_frames);
