/* Only libadplug's Nuked OPL3 core is used. Its players are C++, and its MUS is not Doom's. */
#include "app/sound/opl.h"

#include <adplug/nukedopl.h>
#include <adplug/version.h>
#include <stdlib.h>

#include "os/library.h"
#include "runtime/audio/fm/tune.h"
#include "runtime/audio/resampler.h"

/* The name holds the release, so the library's chip is always the header's. */
#define SONAME "libadplug-" ADPLUG_VERSION ".so.0"
#define FUNCTIONS(X) X(OPL3_, Generate) X(OPL3_, Reset) X(OPL3_, WriteRegBuffered)

static struct {
    FUNCTIONS(KV_LIBRARY_POINTER)
} nuked;
static kv_library library = { SONAME, FUNCTIONS(KV_LIBRARY_NAME), &nuked };
KV_LIBRARY_NOTE(SONAME);

enum {
    GAIN = 2,       /* Brings most music to the loudness of a score. */
    MEAN_BITS = 10, /* The mean follows in 2 to this power of frames, which cuts below 7 Hz. */
    QUIET = 24,     /* A silent channel can give -1. */
    RESTING_FRAMES = KV_OPL_HZ / 4,
    RINGING_FRAMES = KVGA_MIXER_RATE / 2, /* After the end of a tune. */
};

typedef struct opl {
    opl3_chip core;
    kv_resampler resampler;
    int32_t mean[KV_SIDES]; /* With MEAN_BITS of fraction. */
    /* The core is costly even when silent, so it rests once no key is down and all is quiet. */
    bool is_down[KV_OPL_REGISTERS];
    int keys_down, frames_until_rest;
} opl;

static void reset(opl *self)
{
    nuked.Reset(&self->core, KV_OPL_HZ);
    memset(self->mean, 0, sizeof self->mean);
    memset(self->is_down, 0, sizeof self->is_down);
    self->keys_down = self->frames_until_rest = 0;
}

/* The core spaces its writes as a bus would, so a key that goes up and down at once strikes again.
 */
static void write_register(opl *self, int reg, int value)
{
    nuked.WriteRegBuffered(&self->core, (uint16_t)reg, (uint8_t)value);
    bool is_down = value & kv_opl_key_bits(reg);
    self->keys_down += is_down - self->is_down[reg];
    self->is_down[reg] = is_down;
    self->frames_until_rest = RESTING_FRAMES;
}

/* Most of the chip's waves lie above zero. A card's capacitors took that out. */
static void centre(opl *self, kv_mix_frame *frames, int count)
{
    for (int i = 0; i < count; i++) {
        for (int side = 0; side < KV_SIDES; side++) {
            int32_t sample = frames[i][side] - (self->mean[side] >> MEAN_BITS);
            self->mean[side] += sample;
            frames[i][side] = sample * GAIN;
        }
    }
}

static void render(opl *self, kv_mix_frame *out, int count)
{
    if (!self->keys_down && self->frames_until_rest <= 0) {
        memset(out, 0, count * sizeof *out);
        return;
    }
    int16_t samples[KV_RESAMPLER_ROOM * KV_SIDES];
    int frames = kv_resampler_wants(&self->resampler, count);
    for (int16_t *frame = samples; frame < samples + frames * KV_SIDES; frame += KV_SIDES) {
        nuked.Generate(&self->core, frame);
        bool is_heard = self->keys_down || abs(frame[0]) > QUIET || abs(frame[1]) > QUIET;
        self->frames_until_rest = is_heard ? RESTING_FRAMES : self->frames_until_rest - 1;
    }
    kv_resampler_write(&self->resampler, samples, KV_SIDES, frames);
    kv_resampler_read_wide(&self->resampler, out, count);
    centre(self, out, count);
}

typedef struct live_opl {
    kv_chip chip;
    opl opl;
} live_opl;

static void write_live(kv_chip *chip, int reg, int value)
{
    write_register(&((live_opl *)chip)->opl, reg, value);
}

static void render_live(kv_chip *chip, kv_mix_frame *out, int count)
{
    render(&((live_opl *)chip)->opl, out, count);
}

kv_chip *kv_opl_create(kvga_error *error)
{
    static const kv_chip_kind kind = { write_live, render_live };
    if (!kv_library_load(&library, error))
        return NULL;
    live_opl *self = kv_chip_create(&kind, sizeof *self, error);
    if (!self)
        return NULL;
    kv_resampler_init(&self->opl.resampler, KV_OPL_HZ);
    reset(&self->opl);
    return &self->chip;
}

typedef struct music {
    kvga_sound sound;
    kv_tune tune;
    opl opl;
} music;

/* Returns the frames until more are due, or until `end`. */
static int make_due_writes(music *self, kv_cursor *cursor, int64_t end)
{
    for (; cursor->next_event < self->tune.writes.count; cursor->next_event++) {
        const kv_chip_write *write = &self->tune.writes.items[cursor->next_event];
        if (write->frame > cursor->position)
            return (int)(write->frame - cursor->position);
        write_register(&self->opl, write->reg, write->value);
    }
    return (int)(end - (int64_t)cursor->position);
}

static int read_music(kvga_sound *sound, kv_cursor *cursor, kv_mix_frame *out, int count)
{
    music *self = (music *)sound;
    if (cursor->position == 0 && cursor->next_event == 0)
        reset(&self->opl);
    int64_t end = self->tune.frames + (cursor->loop ? 0 : RINGING_FRAMES);
    for (int done = 0; done < count;) {
        int part = kv_min(count - done, make_due_writes(self, cursor, end));
        if (part == 0 && !cursor->loop)
            return done;
        if (part == 0) {
            cursor->position = cursor->next_event = 0;
            continue;
        }
        render(&self->opl, out + done, part);
        cursor->position += part;
        done += part;
    }
    return count;
}

static void finish_music(kvga_sound *sound)
{
    free(((music *)sound)->tune.writes.items);
}

kvga_sound *kvga_sound_from_fm(const void *data, size_t size, const kvga_fm_desc *desc,
                               kvga_error *error)
{
    static const kv_sound_kind kind = { read_music, finish_music, .one_voice = true };
    static const kvga_fm_desc defaults;
    music *self = kv_sound_create(&kind, sizeof *self, error);
    if (!self)
        return NULL;
    kv_bytes file = size ? (kv_bytes){ data, size } : kv_bytes_of("");
    if (!kv_tune_read(&self->tune, file, desc ? desc : &defaults, error) ||
        !kv_library_load(&library, error)) {
        kvga_sound_destroy(&self->sound);
        return NULL;
    }
    self->sound.length_ms = (int)(self->tune.frames / KV_FRAMES_PER_MS);
    kv_resampler_init(&self->opl.resampler, KV_OPL_HZ);
    return &self->sound;
}
