#include "backends/audio/choice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "build_config.h"

#define VC4_ID "vc4hdmi"

enum { NOT_A_PORT = -1 };

/* A monitor that has yet to describe itself counts as having them. */
typedef enum monitor_kind { WITH_SPEAKERS, WITHOUT_SPEAKERS } monitor_kind;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* What follows `start` as a number, which is 0 if nothing does. */
static int number_after(const char *text, const char *start)
{
    return starts_with(text, start) ? (int)strtol(text + strlen(start), NULL, 10) : NOT_A_PORT;
}

static bool is_vc4(const kv_sound_card *card)
{
    return starts_with(card->id, VC4_ID);
}

static bool is_firmware_hdmi(const kv_sound_card *card)
{
    return starts_with(card->name, "bcm2835 HDMI");
}

/* Once vc4 drives the ports, the firmware's cards still open but no longer know the mode. */
static bool is_displaced(const kv_sound_card *card, const kv_sound_cards *cards)
{
    for (int i = 0; i < cards->count; i++)
        if (is_vc4(&cards->cards[i]))
            return is_firmware_hdmi(card);
    return false;
}

/* A Pi has a card for each HDMI port. These count from 0, and its connectors from 1. */
static int pi_port(const kv_sound_card *card)
{
    if (is_firmware_hdmi(card)) /* Its names count from 1. */
        return kv_max(number_after(card->name, "bcm2835 HDMI") - 1, 0);
    return number_after(card->id, VC4_ID);
}

static void add(kv_sound_choices *list, const char *plugin, const kv_sound_card *card, int device)
{
    if (list->count == KV_MAX_SOUND_CHOICES)
        return;
    kv_sound_choice *choice = &list->choices[list->count++];
    char id[KV_CARD_TEXT_SIZE]; /* A copy, whose size gcc can see at -O3. */
    memcpy(id, card->id, sizeof id);
    memcpy(choice->card, id, sizeof id);
    choice->hdmi = strcmp(plugin, "hdmi") == 0;
    if (choice->hdmi)
        snprintf(choice->device, sizeof choice->device, "hdmi:CARD=%s,DEV=%d", id, device);
    else
        snprintf(choice->device, sizeof choice->device, "%s:CARD=%s", plugin, id);
}

static void add_by_name(kv_sound_choices *list, const char *name)
{
    if (list->count < KV_MAX_SOUND_CHOICES)
        snprintf(list->choices[list->count++].device, KV_DEVICE_NAME_SIZE, "%.*s",
                 KV_DEVICE_NAME_SIZE - 1, name);
}

/* The card alone has the least latency. If another program has it, it may be shared. */
static void add_plain(kv_sound_choices *list, const kv_sound_card *card)
{
    add(list, "plughw", card, 0);
    add(list, "default", card, 0);
}

static void add_hdmi(kv_sound_choices *list, const kv_sound_card *card, const char *connector,
                     monitor_kind kind)
{
    int port = pi_port(card);
    if (port == NOT_A_PORT) {
        /* On a PC, nothing ties an output to a connector but that it has a monitor. */
        uint32_t outputs = kind == WITH_SPEAKERS ? card->monitors : card->speakerless;
        for (int output = 0; outputs >> output; output++)
            if (outputs >> output & 1)
                add(list, "hdmi", card, output);
        return;
    }
    if (*connector && number_after(connector, "HDMI-A-") != port + 1)
        return;
    if (kind != (card->speakerless ? WITHOUT_SPEAKERS : WITH_SPEAKERS))
        return;
    /* vc4's own device takes only IEC958 subframes, which alsa-lib's hdmi plugin makes. */
    if (is_vc4(card))
        add(list, "hdmi", card, 0);
    else
        add_plain(list, card);
}

bool kv_sound_may_go_with_picture(const kv_sound_place *place)
{
    const char *connector = place->connector;
    return !*connector || starts_with(connector, "HDMI-") || starts_with(connector, "DP-");
}

static void add_monitors(kv_sound_choices *list, const kv_sound_cards *cards,
                         const kv_sound_place *place, monitor_kind kind)
{
    for (const kv_sound_card *card = cards->cards; card < cards->cards + cards->count; card++)
        if (kv_sound_may_go_with_picture(place) && !is_displaced(card, cards))
            add_hdmi(list, card, place->connector, kind);
}

bool kv_sound_is_off(const kv_sound_settings *settings)
{
    return strcasecmp(settings->device, "none") == 0;
}

void kv_sound_choose(kv_sound_choices *list, const kv_sound_cards *cards,
                     const kv_sound_place *place, const kv_sound_settings *settings)
{
    memset(list, 0, sizeof *list);
    if (kv_sound_is_off(settings))
        return;
    if (settings->device[0]) {
        add_by_name(list, settings->device);
        if (!settings->falls_back)
            return;
    }
    if (place->desktop) {
        add_by_name(list, "default");
        return;
    }
    add_monitors(list, cards, place, WITH_SPEAKERS);

    /* Someone who plugs in a USB card means to use it. */
    const kv_sound_card *end = cards->cards + cards->count;
    for (int usb = true; usb >= false; usb--)
        for (const kv_sound_card *card = cards->cards; card < end; card++)
            if (card->plays && pi_port(card) == NOT_A_PORT &&
                (strcmp(card->driver, "USB-Audio") == 0) == usb)
                add_plain(list, card);

    /* A monitor that takes only plain stereo need not list it. */
    add_monitors(list, cards, place, WITHOUT_SPEAKERS);
}

void kv_sound_ask_monitors(const kv_sound_place *place, const kv_sound_settings *settings)
{
    kv_sound_cards cards;
    kv_sound_choices list;
    kv_sound_cards_list(&cards);
    kv_sound_choose(&list, &cards, place, settings);
    for (int i = 0; i < list.count; i++)
        if (starts_with(list.choices[i].card, VC4_ID))
            kv_sound_card_touch(list.choices[i].card);
}

static void explain_no_choice(const kv_sound_cards *cards, kvga_error *error)
{
    if (!KV_HAVE_ALSA)
        kv_error_set(error, KVGA_ERROR_UNSUPPORTED, "this build has no sound output (-Dalsa)");
    else if (cards->no_library)
        kv_error_set(error, KVGA_ERROR_NOT_FOUND, "sound needs alsa-lib; install libasound2");
    else if (cards->denied)
        kv_error_set(error, KVGA_ERROR_PERMISSION,
                     "this user may not open the sound cards; run \"sudo usermod -aG audio $USER\" "
                     "and log in again");
    else if (cards->unconfigured)
        kv_error_set(error, KVGA_ERROR_IO,
                     "alsa-lib cannot open the sound cards; check that /usr/share/alsa is "
                     "installed, and /etc/asound.conf and ~/.asoundrc for mistakes");
    else if (cards->count)
        kv_error_set(error, KVGA_ERROR_NOT_FOUND,
                     "no sound card plays where the picture is; name one in sound_device");
    else
        kv_error_set(error, KVGA_ERROR_NOT_FOUND, "there is no sound card");
}

kv_sound_device *kv_sound_open_best(const kv_sound_choices *list, int count,
                                    const kv_sound_cards *cards, const kv_sound_settings *settings,
                                    int *index, kvga_error *error)
{
    if (list->count == 0)
        explain_no_choice(cards, error);
    for (*index = 0; *index < count; ++*index) {
        kv_sound_device *device = kv_sound_device_open(
            list->choices[*index].device, settings->latency_ms, *index == 0 ? error : NULL);
        if (device)
            return device;
    }
    return NULL;
}

bool kv_sound_check_audible(const kv_sound_choice *choice, kvga_error *error)
{
    /* The master control does not govern a card's HDMI outputs. */
    if (!choice->card[0] || choice->hdmi || !kv_sound_card_muted(choice->card))
        return true;
    return kv_fail(error, KVGA_ERROR_IO,
                   "the sound card %s is muted; turn it up with alsamixer, or set sound_unmute",
                   choice->card);
}
