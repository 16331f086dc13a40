#include "input/evdev/advice.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void append(kv_phrase *phrase, const char *text)
{
    strncat(phrase->text, text, sizeof phrase->text - strlen(phrase->text) - 1);
}

static void append_kind(kv_phrase *phrase, bool applies, const char *kind)
{
    if (!applies)
        return;
    append(phrase, *phrase->text ? " and " : "");
    append(phrase, kind);
}

static void append_players(kv_phrase *phrase, const kv_device *device)
{
    if (device->players[0] == KV_NO_PLAYER) {
        append(phrase, device->profile.pad ? ", waiting for a free player" : "");
        return;
    }
    append(phrase, device->players[1] == KV_NO_PLAYER ? ", player" : ", players");
    for (int seat = 0; seat < KVGA_PLAYERS && device->players[seat] != KV_NO_PLAYER; seat++)
        append(phrase, (char[]){ ' ', '1' + device->players[seat], '\0' });
}

kv_phrase kv_advice_role(const kv_node *node)
{
    kv_phrase phrase = { "" };
    const kv_profile *profile = &node->device.profile;
    if (node->failure || profile->ignored) {
        append(&phrase, node->failure ? "cannot be read: " : "ignored: ");
        append(&phrase, node->failure ? strerror(node->failure) : profile->ignored);
        return phrase;
    }
    append_kind(&phrase, profile->pad, "pad");
    append_kind(&phrase, profile->keyboard, "keyboard");
    append_kind(&phrase, profile->mouse, "mouse");
    append_kind(&phrase, profile->pointer, "pointer");
    append_players(&phrase, &node->device);
    append(&phrase, node->mapped_by == KV_MAPPED_BY_FILE ? ", mapped by gamecontrollerdb.txt" : "");
    append(&phrase, node->mapped_by == KV_MAPPED_BY_SDL ? ", mapped by SDL's database" : "");
    if (node->device.incomplete)
        append(&phrase, ", with no Start or no Select: try `kmsvga pads --map`");
    return phrase;
}

kv_phrase kv_advice_access(const kv_node *node)
{
    if (node->failure == EACCES)
        return (
            kv_phrase){ "join the input group (sudo usermod -aG input $USER) and log in again" };
    if (node->failure == EPERM)
        return (kv_phrase){ "let the container or service use the devices in " KV_INPUT_FOLDER };
    return (kv_phrase){ "plug the device in again, and see what dmesg says of it" };
}

kv_phrase kv_advice_twin(const kv_device *device, const kv_device *all)
{
    enum { HID_QUIRK_MULTI_INPUT = 0x40 };
    const kv_profile *profile = &device->profile;
    kv_phrase phrase = { "" };
    if (!profile->pad || !kv_profile_is_twin(profile) ||
        kv_mapping_seat_count(&device->mapping) > 1)
        return phrase;
    for (const kv_device *other = all; other; other = other->next)
        if (other != device && other->profile.pad &&
            strcmp(other->profile.port, profile->port) == 0)
            return phrase;
    snprintf(phrase.text, sizeof phrase.text,
             "its two players show as one pad; add usbhid.quirks=0x%04x:0x%04x:0x%x to the "
             "kernel's command line (cmdline.txt on a Raspberry Pi)",
             profile->vendor, profile->product, HID_QUIRK_MULTI_INPUT);
    return phrase;
}
