/* A General MIDI synthesiser on the OPL3's eighteen channels, here called voices. */
#include "runtime/audio/fm/midi.h"

enum {
    VOICES = 2 * KV_OPL_BANK_CHANNELS,
    CARRIER = 3, /* Its operator's offset from the modulator's. */
    CENTRE = 64,
    BEND_RANGE = 1 << 13,
    NO_PARAMETER = 0x3fff,
};

typedef struct channel {
    int program, volume, expression, pan;
    int bend, bend_semitones;
    int parameter; /* 0 is the range of a bend. */
    bool pedal;
} channel;

typedef enum voice_state { FREE, PEDALLED, HELD } voice_state;

typedef struct voice {
    voice_state state;
    const channel *owner; /* A free voice keeps it, since its note is dying away. */
    int key, velocity, cents;
    bool is_second_layer;
    kv_patch patch;
    size_t changed; /* When its note began or ended, as a count of events. */
} voice;

typedef struct player {
    kv_tune *tune;
    kv_bytes bank;
    channel channels[KV_MIDI_CHANNELS];
    voice voices[VOICES];
    int16_t registers[KV_OPL_REGISTERS]; /* -1 until written, as a loop begins with them unknown. */
    size_t events;
} player;

static void set(player *self, int reg, int value)
{
    if (self->registers[reg] != value)
        kv_tune_write(self->tune, reg, value);
    self->registers[reg] = (int16_t)value;
}

static int channel_offset(const player *self, const voice *each)
{
    int number = (int)(each - self->voices);
    return number / KV_OPL_BANK_CHANNELS * KV_OPL_BANK + number % KV_OPL_BANK_CHANNELS;
}

/* Operators lie in rows of eight: three modulators, their carriers, and a gap. */
static int modulator_offset(const player *self, const voice *each)
{
    int offset = channel_offset(self, each);
    return offset + offset % KV_OPL_BANK / 3 * (8 - 3);
}

/* The chip plays a number of ten bits times 2 to the block, in steps of its rate over 2^20. */
static void set_pitch(player *self, const voice *each)
{
    enum { CONCERT_A = 69, HIGHEST = 114, NUMBER_BITS = 10, SPARE_BITS = 12, FRACTION_BITS = 20 };
    const channel *owner = each->owner;
    int cents = each->cents + owner->bend * owner->bend_semitones * KV_SEMITONE_CENTS / BEND_RANGE;
    while (cents > HIGHEST * KV_SEMITONE_CENTS)
        cents -= KV_OCTAVE_CENTS;
    uint32_t at_concert_a =
        ((uint64_t)KV_CONCERT_A_HZ << (20 - SPARE_BITS)) * KVGA_MIXER_RATE / KV_OPL_HZ;
    kv_pitch pitch = kv_pitch_from_cents(kv_max(cents, 0) - CONCERT_A * KV_SEMITONE_CENTS);
    uint64_t exact = kv_pitch_step(at_concert_a, pitch);

    int block = -1, number;
    do {
        block++;
        number = (int)((exact >> (FRACTION_BITS + block - 1)) + 1) / 2;
    } while (number >> NUMBER_BITS);
    int offset = channel_offset(self, each), key = each->state == FREE ? 0 : KV_OPL_KEY_ON;
    set(self, KV_OPL_FREQUENCY + offset, number % 256);
    set(self, KV_OPL_KEY_BLOCK + offset, key | block << 2 | number / 256);
}

static int quieter(uint8_t level, int steps)
{
    return (level & ~KV_OPL_QUIETEST) | kv_min((level & KV_OPL_QUIETEST) + steps, KV_OPL_QUIETEST);
}

/* General MIDI takes 12 dB off for each halving of a volume, which is 16 of the chip's steps. */
static void set_loudness(player *self, const voice *each)
{
    enum { STEPS_IN_A_HALVING = 16, FULL = KV_MIDI_MAX * KV_MIDI_MAX * KV_MIDI_MAX };
    int volume = kv_max(each->velocity * each->owner->volume * each->owner->expression, 1);
    int steps =
        (kv_pitch_from_hz(FULL) - kv_pitch_from_hz(volume)) * STEPS_IN_A_HALVING / KV_OCTAVE;
    const kv_patch *patch = &each->patch;
    int offset = KV_OPL_LEVEL + modulator_offset(self, each);
    bool both_sound = patch->connection & KV_OPL_ADDITIVE;
    set(self, offset, quieter(patch->modulator.level, both_sound ? steps : 0));
    set(self, offset + CARRIER, quieter(patch->carrier.level, steps));
}

/* A voice is on one side or both, with nothing between. */
static void set_pan(player *self, const voice *each)
{
    int pan = each->owner->pan - CENTRE;
    int sides =
        (pan < CENTRE * 5 / 8 ? KV_OPL_LEFT : 0) | (pan > -CENTRE * 5 / 8 ? KV_OPL_RIGHT : 0);
    set(self, KV_OPL_CONNECTION + channel_offset(self, each),
        (each->patch.connection & (KV_OPL_LEFT - 1)) | sides);
}

static void set_operator(player *self, int offset, const kv_operator *values)
{
    set(self, KV_OPL_CHARACTER + offset, values->character);
    set(self, KV_OPL_ATTACK_DECAY + offset, values->attack_decay);
    set(self, KV_OPL_SUSTAIN_RELEASE + offset, values->sustain_release);
    set(self, KV_OPL_WAVE + offset, values->wave);
}

static void release(player *self, voice *each)
{
    if (each->state == FREE)
        return;
    each->state = FREE;
    each->changed = self->events;
    set_pitch(self, each);
}

/* How much it would be missed: least if it is free, then if it only doubles another. */
static int worth(const voice *each)
{
    return each->state == FREE ? 0 : each->is_second_layer ? 1 : 1 + (int)each->state;
}

static voice *choose_voice(player *self)
{
    voice *best = self->voices;
    for (voice *each = self->voices; each < self->voices + VOICES; each++)
        if (worth(each) == worth(best) ? each->changed < best->changed : worth(each) < worth(best))
            best = each;
    return best;
}

static void start_note(player *self, const channel *owner, int key, int velocity)
{
    bool is_drum = owner == &self->channels[KV_MIDI_DRUMS];
    kv_voicing voicing = kv_bank_voicing(self->bank, is_drum, owner->program, key);
    for (int i = 0; i < voicing.count; i++) {
        voice *each = choose_voice(self);
        if (i > 0 && each->state != FREE)
            return;
        release(self, each);
        *each = (voice){
            .state = HELD,
            .owner = owner,
            .key = key,
            .velocity = velocity,
            .cents = voicing.layers[i].cents,
            .is_second_layer = i > 0,
            .patch = voicing.layers[i].patch,
            .changed = self->events,
        };
        set_operator(self, modulator_offset(self, each), &each->patch.modulator);
        set_operator(self, modulator_offset(self, each) + CARRIER, &each->patch.carrier);
        set_loudness(self, each);
        set_pan(self, each);
        set_pitch(self, each);
    }
}

enum { ANY_KEY = -1 };

static void end_notes(player *self, const channel *owner, int key, bool heed_pedal)
{
    for (voice *each = self->voices; each < self->voices + VOICES; each++) {
        if (each->owner != owner || each->state == FREE || (key != ANY_KEY && each->key != key))
            continue;
        if (heed_pedal && owner->pedal)
            each->state = PEDALLED;
        else
            release(self, each);
    }
}

/* Brings the channel's voices into line with its controls. */
static void update_voices(player *self, const channel *owner)
{
    for (voice *each = self->voices; each < self->voices + VOICES; each++) {
        if (each->owner != owner)
            continue;
        if (each->state == PEDALLED && !owner->pedal)
            release(self, each);
        if (each->state == FREE)
            continue;
        set_loudness(self, each);
        set_pan(self, each);
        set_pitch(self, each);
    }
}

static void reset_controls(channel *owner)
{
    owner->expression = KV_MIDI_MAX;
    owner->bend = 0;
    owner->pedal = false;
    owner->parameter = NO_PARAMETER;
}

static void control(player *self, channel *owner, int number, int value)
{
    enum { WIDEST_BEND = 24 };
    switch (number) {
    case KV_CONTROL_VOLUME:
        owner->volume = value;
        break;
    case KV_CONTROL_PAN:
        owner->pan = value;
        break;
    case KV_CONTROL_EXPRESSION:
        owner->expression = value;
        break;
    case KV_CONTROL_PEDAL:
        owner->pedal = value >= CENTRE;
        break;
    case KV_CONTROL_MAKERS_LOW:
    case KV_CONTROL_MAKERS_HIGH:
        owner->parameter = NO_PARAMETER;
        break;
    case KV_CONTROL_PARAMETER_LOW:
        owner->parameter = (owner->parameter & ~KV_MIDI_MAX) | value;
        break;
    case KV_CONTROL_PARAMETER_HIGH:
        owner->parameter = (owner->parameter & KV_MIDI_MAX) | value << 7;
        break;
    case KV_CONTROL_DATA:
        if (owner->parameter == 0)
            owner->bend_semitones = kv_min(value, WIDEST_BEND);
        break;
    case KV_CONTROL_RESET:
        reset_controls(owner);
        break;
    case KV_CONTROL_SOUND_OFF:
    case KV_CONTROL_NOTES_OFF:
        end_notes(self, owner, ANY_KEY, number == KV_CONTROL_NOTES_OFF);
        break;
    default:
        return;
    }
    update_voices(self, owner);
}

static void obey(player *self, const kv_midi_event *event)
{
    channel *owner = &self->channels[event->status % KV_MIDI_CHANNELS];
    int kind = event->status - event->status % KV_MIDI_CHANNELS;
    int first = event->data[0], second = event->data[1];
    if (kind == KV_MIDI_NOTE_ON && second > 0) {
        end_notes(self, owner, first, false);
        start_note(self, owner, first, second);
    } else if (kind == KV_MIDI_NOTE_ON || kind == KV_MIDI_NOTE_OFF) {
        end_notes(self, owner, first, true);
    } else if (kind == KV_MIDI_CONTROL) {
        control(self, owner, first, second);
    } else if (kind == KV_MIDI_PROGRAM) {
        owner->program = first;
    } else if (kind == KV_MIDI_BEND) {
        owner->bend = (second << 7 | first) - BEND_RANGE;
        update_voices(self, owner);
    }
}

void kv_song_play(const kv_song *song, kv_bytes bank, kv_tune *tune)
{
    player self = { tune, bank };
    memset(self.registers, -1, sizeof self.registers);
    for (channel *each = self.channels; each < self.channels + KV_MIDI_CHANNELS; each++) {
        *each = (channel){ .volume = 100, .pan = CENTRE, .bend_semitones = 2 };
        reset_controls(each);
    }
    set(&self, KV_OPL_NEW, 1);
    while (self.events < song->events.count && !tune->failure) {
        const kv_midi_event *event = &song->events.items[self.events++];
        tune->frames = event->time;
        obey(&self, event);
    }
    for (voice *each = self.voices; each < self.voices + VOICES; each++)
        release(&self, each);
}
