#pragma once

#include "base/setting.h"

/* The [sound] section. */
typedef struct kv_sound_settings {
    int volume;                        /* Percent. */
    int latency_ms;                    /* The size of the device's buffer. */
    bool unmute;                       /* Switch the card's outputs on, as alsactl would at boot. */
    char device[KV_SETTING_TEXT_SIZE]; /* ALSA's name for it, or "none". Empty: choose one. */
    char wav[KV_SETTING_TEXT_SIZE];    /* Where a headless run writes its sound. */
    bool falls_back; /* While the named device will not open, one is chosen. The app sets it. */
} kv_sound_settings;

#define KV_SOUND_DEFAULTS { .volume = 100, .latency_ms = 24 }

extern const kv_setting kv_sound_setting_table[];
