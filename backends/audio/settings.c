#include "backends/audio/settings.h"

const kv_setting kv_sound_setting_table[] = {
    { "volume", offsetof(kv_sound_settings, volume), kv_parse_int, .max = 100 },
    { "sound_device", offsetof(kv_sound_settings, device), kv_parse_text },
    { "sound_latency", offsetof(kv_sound_settings, latency_ms), kv_parse_int, .min = 4,
      .max = 500 },
    { "sound_unmute", offsetof(kv_sound_settings, unmute), kv_parse_bool },
    { "wav", offsetof(kv_sound_settings, wav), kv_parse_text, .one_run = true },
    { 0 },
};
