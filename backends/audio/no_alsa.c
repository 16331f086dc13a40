/* In place of ALSA, in a build without alsa-lib: there are no cards, and no device opens. */
#include "backends/audio/device.h"

void kv_sound_cards_list(kv_sound_cards *list)
{
    *list = (kv_sound_cards){ 0 };
}

void kv_sound_card_touch(const char *id)
{
    (void)id;
}

bool kv_sound_card_muted(const char *id)
{
    (void)id;
    return false;
}

void kv_sound_card_unmute(const char *id)
{
    (void)id;
}

kv_sound_device *kv_sound_device_open(const char *name, int latency_ms, kvga_error *error)
{
    (void)latency_ms;
    kv_error_set(error, KVGA_ERROR_UNSUPPORTED, "%s: this build has no sound output (-Dalsa)",
                 name);
    return NULL;
}

void kv_sound_device_close(kv_sound_device *device)
{
    (void)device;
}

kv_device_sizes kv_sound_device_sizes(const kv_sound_device *device)
{
    (void)device;
    return (kv_device_sizes){ 0 };
}

bool kv_sound_device_write(kv_sound_device *device, const int16_t *samples, int frames)
{
    (void)device;
    (void)samples;
    (void)frames;
    return false;
}
