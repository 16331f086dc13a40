/* Which sound devices to try, and in what order. */
#pragma once

#include "backends/audio/device.h"
#include "backends/audio/settings.h"

enum { KV_MAX_SOUND_CHOICES = 16, KV_DEVICE_NAME_SIZE = 256 };

/* Where the picture is. */
typedef struct kv_sound_place {
    bool desktop;       /* In a window, so a sound server probably has the cards. */
    char connector[32]; /* Such as "HDMI-A-1"; empty if it is not known. */
    uint64_t mode_sets; /* 0 until the first picture; it changes whenever the mode may have. */
} kv_sound_place;

typedef struct kv_sound_choice {
    char device[KV_DEVICE_NAME_SIZE]; /* ALSA's name. */
    char card[KV_CARD_TEXT_SIZE];     /* The card's id; empty if it is not known. */
    bool hdmi;
} kv_sound_choice;

typedef struct kv_sound_choices {
    kv_sound_choice choices[KV_MAX_SOUND_CHOICES]; /* The best is first. */
    int count;
} kv_sound_choices;

/* Whether the settings ask for no sound at all. */
bool kv_sound_is_off(const kv_sound_settings *settings);

/* True too where the connector is not known. */
bool kv_sound_may_go_with_picture(const kv_sound_place *place);

/* vc4 learns whether its monitor has speakers only as its device is opened, and remembers that when
 * the monitor has been changed. Call this before listing the cards for a new picture. */
void kv_sound_ask_monitors(const kv_sound_place *place, const kv_sound_settings *settings);

/* A pure function. */
void kv_sound_choose(kv_sound_choices *list, const kv_sound_cards *cards,
                     const kv_sound_place *place, const kv_sound_settings *settings);

/* Opens the first that works of the first `count` choices, and gives its index. The error is that
 * of the best one, or says why there is none, with a remedy. */
kv_sound_device *kv_sound_open_best(const kv_sound_choices *list, int count,
                                    const kv_sound_cards *cards, const kv_sound_settings *settings,
                                    int *index, kvga_error *error);

/* Fails, with the remedy, if the card is muted. */
bool kv_sound_check_audible(const kv_sound_choice *choice, kvga_error *error);
