/* Sound cards and their devices: all that is asked of ALSA. alsa-lib prints nothing in these. */
#pragma once

#include "base/error.h"

enum { KV_MAX_SOUND_CARDS = 16, KV_CARD_TEXT_SIZE = 32 };

typedef struct kv_sound_card {
    char id[KV_CARD_TEXT_SIZE]; /* Such as "vc4hdmi0". Unlike its number, it survives a reboot. */
    char driver[KV_CARD_TEXT_SIZE];
    char name[KV_CARD_TEXT_SIZE];
    bool plays;           /* Its first device is an output. */
    uint32_t hdmi;        /* A bit for each HDMI or DisplayPort output, as hdmi:DEV counts them. */
    uint32_t monitors;    /* Those that have a monitor which takes sound. */
    uint32_t speakerless; /* Those that have one which lists no format of sound. */
} kv_sound_card;

typedef struct kv_sound_cards {
    kv_sound_card cards[KV_MAX_SOUND_CARDS];
    int count;
    bool denied;       /* There are others, which this user may not open. */
    bool unconfigured; /* There are others, which alsa-lib cannot open without its own files. */
    bool no_library;   /* alsa-lib cannot be loaded, so none was looked for. */
} kv_sound_cards;

void kv_sound_cards_list(kv_sound_cards *list);

/* Opens a card's first output and closes it again, with no stream set up. */
void kv_sound_card_touch(const char *id);

/* Whether a card's master control is switched off, or turned right down. */
bool kv_sound_card_muted(const char *id);

/* Switches a card's outputs on, and raises to 0 dB those that are turned right down. */
void kv_sound_card_unmute(const char *id);

typedef struct kv_sound_device kv_sound_device;

/* Opens a device by ALSA's name for it, for the mixer's format. It does not wait for a busy one. */
kv_sound_device *kv_sound_device_open(const char *name, int latency_ms, kvga_error *error);

/* Accepts NULL. */
void kv_sound_device_close(kv_sound_device *device);

/* The sizes that the device granted, in frames. */
typedef struct kv_device_sizes {
    int buffer, period;
} kv_device_sizes;

kv_device_sizes kv_sound_device_sizes(const kv_sound_device *device);

/* Writes frames, through any underrun, and waits until there is room for another period. False
 * means that the device has gone or stopped. */
bool kv_sound_device_write(kv_sound_device *device, const int16_t *samples, int frames);
