/* Songs as MIDI messages, from a standard MIDI file or from the MUS of Doom and its kin. */
#pragma once

#include "runtime/audio/fm/bank.h"
#include "runtime/audio/fm/tune.h"

enum {
    KV_MIDI_CHANNELS = 16,
    KV_MIDI_DRUMS = 9, /* The channel. */
    KV_MIDI_MAX = 127,

    /* Add a channel to these. */
    KV_MIDI_NOTE_OFF = 0x80,
    KV_MIDI_NOTE_ON = 0x90,
    KV_MIDI_CONTROL = 0xb0,
    KV_MIDI_PROGRAM = 0xc0,
    KV_MIDI_PRESSURE = 0xd0,
    KV_MIDI_BEND = 0xe0,
};

enum {
    KV_CONTROL_DATA = 6,
    KV_CONTROL_VOLUME = 7,
    KV_CONTROL_PAN = 10,
    KV_CONTROL_EXPRESSION = 11,
    KV_CONTROL_PEDAL = 64,
    KV_CONTROL_MAKERS_LOW = 98, /* These four choose the parameter that KV_CONTROL_DATA sets. */
    KV_CONTROL_MAKERS_HIGH,
    KV_CONTROL_PARAMETER_LOW,
    KV_CONTROL_PARAMETER_HIGH,
    KV_CONTROL_SOUND_OFF = 120,
    KV_CONTROL_RESET = 121,
    KV_CONTROL_NOTES_OFF = 123,
};

typedef struct kv_midi_event {
    int64_t time;   /* In frames, once the song has been read. */
    uint32_t order; /* In the file. */
    uint8_t status;
    uint8_t data[3]; /* A channel's message has two, of at most KV_MIDI_MAX. */
} kv_midi_event;

/* It starts zeroed, and its owner frees `events.items`. */
typedef struct kv_song {
    KV_ARRAY(kv_midi_event) events; /* In order of time. The last marks the end. */
} kv_song;

bool kv_song_add(kv_song *song, kv_midi_event event, kvga_error *error);

/* Takes a number of up to four bytes, seven bits in each. False if the bytes end first, or it does
 * not. */
bool kv_midi_take_number(kv_bytes *rest, uint32_t *number);

bool kv_is_midi(kv_bytes file);
bool kv_midi_read(kv_song *song, kv_bytes file, kvga_error *error);

bool kv_is_mus(kv_bytes file);
bool kv_mus_read(kv_song *song, kv_bytes file, kvga_error *error);

/* Plays it on an OPL3, with the instruments of a bank as kv_bank_voicing takes it. */
void kv_song_play(const kv_song *song, kv_bytes bank, kv_tune *tune);
