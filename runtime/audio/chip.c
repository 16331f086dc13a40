#include "runtime/audio/chip.h"

enum {
    MARGIN_FRAMES = 24 * KV_FRAMES_PER_MS,      /* How far behind it may be, besides a tick. */
    MAX_EXCESS_FRAMES = 250 * KV_FRAMES_PER_MS, /* More than this is skipped, not worked off. */
    HURRY_SHARE = 32,
};

static int frames_between(uint32_t from, uint32_t to)
{
    return (int32_t)(to - from);
}

/* Returns the frames until the next of the writes before `written`, or `most`. */
static int make_due_writes(kv_chip *chip, unsigned written, int most)
{
    unsigned read = atomic_load(&chip->read);
    for (; read != written; read++) {
        kv_chip_write write = chip->writes[read % KV_CHIP_WRITES];
        int wait = frames_between(chip->now, write.frame);
        if (wait > 0) {
            most = kv_min(most, wait);
            break;
        }
        chip->kind->write(chip, write.reg, write.value);
    }
    atomic_store(&chip->read, read);
    return most;
}

static int read_chip(kvga_sound *sound, kv_cursor *cursor, kv_mix_frame *out, int count)
{
    (void)cursor;
    kv_chip *chip = (kv_chip *)sound;
    unsigned written = atomic_load(&chip->written);
    uint32_t reached = atomic_load(&chip->reached);
    int excess =
        frames_between(chip->now, reached) - atomic_load(&chip->tick_frames) - MARGIN_FRAMES;
    if (excess > 0)
        chip->now += excess > MAX_EXCESS_FRAMES ? excess : kv_min(excess, count / HURRY_SHARE);

    for (int done = 0; done < count;) {
        int part = make_due_writes(chip, written, count - done);
        chip->kind->render(chip, out + done, part);
        chip->now += kv_min(part, frames_between(chip->now, reached));
        done += part;
    }
    return count;
}

void *kv_chip_create(const kv_chip_kind *kind, size_t size, kvga_error *error)
{
    static const kv_sound_kind sound_kind = { read_chip, .one_voice = true };
    kv_chip *chip = kv_sound_create(&sound_kind, size, error);
    if (chip)
        chip->kind = kind;
    return chip;
}

void kv_chip_set_clock(kv_chip *chip, uint32_t frame)
{
    chip->now = frame;
    atomic_store(&chip->reached, frame);
}

void kv_chip_send(kv_chip *chip, kv_chip_write write)
{
    atomic_store(&chip->reached, write.frame);
    unsigned written = atomic_load(&chip->written);
    bool full = written - atomic_load(&chip->read) == KV_CHIP_WRITES;
    chip->values[write.reg] = write.value;
    chip->unsent[write.reg] = full;
    chip->any_unsent |= full;
    if (full)
        return;
    chip->writes[written % KV_CHIP_WRITES] = write;
    atomic_store(&chip->written, written + 1);
}

void kv_chip_end_tick(kv_chip *chip, uint32_t frame, int tick_frames)
{
    atomic_store(&chip->tick_frames, tick_frames);
    atomic_store(&chip->reached, frame);
    if (!chip->any_unsent)
        return;
    chip->any_unsent = false;
    for (int reg = 0; reg < KV_CHIP_REGISTERS; reg++)
        if (chip->unsent[reg])
            kv_chip_send(chip, (kv_chip_write){ frame, (uint16_t)reg, chip->values[reg] });
}
