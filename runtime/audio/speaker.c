#include "runtime/audio/speaker.h"

#include <kmsvga/pc.h>

enum { SMALLEST_HEARD_DIVISOR = KVGA_PC_TIMER_HZ / 20000 }; /* Games rest on smaller ones. */

typedef struct speaker {
    kv_chip chip;
    uint16_t registers[2];
    kv_synth synth;
} speaker;

static void write_speaker(kv_chip *chip, int reg, int value)
{
    speaker *self = (speaker *)chip;
    self->registers[reg] = (uint16_t)value;
    int divisor = (uint16_t)(self->registers[KV_SPEAKER_DIVISOR] - 1) + 1;
    kv_note note = self->synth.note;
    if (self->registers[KV_SPEAKER_ON] && divisor >= SMALLEST_HEARD_DIVISOR) {
        note = kv_note_from_tone(&(kvga_tone){ .wave = KVGA_WAVE_SQUARE });
        note.pitch = kv_pitch_from_hz(KVGA_PC_TIMER_HZ) - kv_pitch_from_hz(divisor);
    } else {
        note.volume = note.length = 0; /* It fades at the pitch that it had. */
    }
    kv_synth_start(&self->synth, &note, 0);
}

static void render_speaker(kv_chip *chip, kv_mix_frame *out, int count)
{
    kv_synth *synth = &((speaker *)chip)->synth;
    memset(out, 0, count * sizeof *out);
    kv_synth_add(synth, out, count, 0, synth->note.volume > 0);
}

kv_chip *kv_speaker_create(kvga_error *error)
{
    static const kv_chip_kind kind = { write_speaker, render_speaker };
    return kv_chip_create(&kind, sizeof(speaker), error);
}
