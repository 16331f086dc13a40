#include "backends/audio/alsa.h"

enum { MAX_CARD_NUMBER = 32, CONTROL_NAME_SIZE = KV_CARD_TEXT_SIZE + 8 };
enum { ELD_VERSION_BYTE = 0, ELD_FORMAT_COUNT_BYTE = 5, ELD_FORMAT_COUNT_SHIFT = 4 };

/* As alsa-lib's own _alloca macros, which call it by name. */
#define ON_STACK(size) memset(alloca(size), 0, size)

typedef void element_visitor(snd_mixer_elem_t *element, void *user);

static void visit_elements(const char *id, element_visitor *visit, void *user)
{
    char name[CONTROL_NAME_SIZE];
    snprintf(name, sizeof name, "hw:CARD=%s", id);
    snd_mixer_t *mixer;
    if (kv_alsa.mixer_open(&mixer, 0) < 0)
        return;
    if (kv_alsa.mixer_attach(mixer, name) >= 0 &&
        kv_alsa.mixer_selem_register(mixer, NULL, NULL) >= 0 && kv_alsa.mixer_load(mixer) >= 0)
        for (snd_mixer_elem_t *e = kv_alsa.mixer_first_elem(mixer); e;
             e = kv_alsa.mixer_elem_next(e))
            visit(e, user);
    kv_alsa.mixer_close(mixer);
}

static bool is_turned_down(snd_mixer_elem_t *element)
{
    long volume, lowest, highest;
    return kv_alsa.mixer_selem_get_playback_volume_range(element, &lowest, &highest) >= 0 &&
           kv_alsa.mixer_selem_get_playback_volume(element, SND_MIXER_SCHN_MONO, &volume) >= 0 &&
           volume == lowest && lowest < highest;
}

static void note_if_muted(snd_mixer_elem_t *element, void *muted)
{
    if (strcmp(kv_alsa.mixer_selem_get_name(element), "Master") != 0)
        return;
    int on = true;
    kv_alsa.mixer_selem_get_playback_switch(element, SND_MIXER_SCHN_MONO, &on);
    *(bool *)muted = !on || is_turned_down(element);
}

static void unmute(snd_mixer_elem_t *element, void *unused)
{
    (void)unused;
    static const char *const outputs[] = { "Master",  "PCM",       "Front",
                                           "Speaker", "Headphone", "IEC958" };
    for (size_t i = 0; i < KV_COUNT(outputs); i++) {
        if (strcmp(kv_alsa.mixer_selem_get_name(element), outputs[i]) != 0)
            continue;
        if (is_turned_down(element))
            kv_alsa.mixer_selem_set_playback_dB_all(element, 0, -1);
        kv_alsa.mixer_selem_set_playback_switch_all(element, true);
    }
}

void kv_sound_card_unmute(const char *id)
{
    if (!kv_alsa_load(NULL))
        return;
    snd_local_error_handler_t handler = kv_alsa_hush();
    visit_elements(id, unmute, NULL);
    kv_alsa.lib_error_set_local(handler);
}

static bool is_output(snd_ctl_t *control, int device)
{
    snd_pcm_info_t *info = ON_STACK(kv_alsa.pcm_info_sizeof());
    kv_alsa.pcm_info_set_device(info, device);
    kv_alsa.pcm_info_set_stream(info, SND_PCM_STREAM_PLAYBACK);
    return kv_alsa.ctl_pcm_info(control, info) >= 0;
}

/* An HDMI output has an ELD, which describes the monitor's speakers. With no monitor it is empty
 * (HD Audio) or all zeroes (the Pi). */
static void note_if_hdmi(snd_ctl_t *control, int device, kv_sound_card *card)
{
    snd_ctl_elem_value_t *eld = ON_STACK(kv_alsa.ctl_elem_value_sizeof());
    kv_alsa.ctl_elem_value_set_interface(eld, SND_CTL_ELEM_IFACE_PCM);
    kv_alsa.ctl_elem_value_set_name(eld, "ELD");
    kv_alsa.ctl_elem_value_set_device(eld, device);
    if (kv_alsa.ctl_elem_read(control, eld) < 0)
        return;
    uint32_t output = card->hdmi + 1;
    card->hdmi |= output;
    if (kv_alsa.ctl_elem_value_get_byte(eld, ELD_FORMAT_COUNT_BYTE) >> ELD_FORMAT_COUNT_SHIFT)
        card->monitors |= output;
    else if (kv_alsa.ctl_elem_value_get_byte(eld, ELD_VERSION_BYTE))
        card->speakerless |= output;
}

static int describe(snd_ctl_t *control, kv_sound_card *card)
{
    snd_ctl_card_info_t *info = ON_STACK(kv_alsa.ctl_card_info_sizeof());
    int status = kv_alsa.ctl_card_info(control, info);
    if (status < 0)
        return status;
    *card = (kv_sound_card){ .plays = is_output(control, 0) };
    snprintf(card->id, sizeof card->id, "%s", kv_alsa.ctl_card_info_get_id(info));
    snprintf(card->driver, sizeof card->driver, "%s", kv_alsa.ctl_card_info_get_driver(info));
    snprintf(card->name, sizeof card->name, "%s", kv_alsa.ctl_card_info_get_name(info));
    for (int device = -1; kv_alsa.ctl_pcm_next_device(control, &device) >= 0 && device >= 0;)
        note_if_hdmi(control, device, card);
    return 0;
}

static void add_card(kv_sound_cards *list, int number)
{
    /* snd_card_next would pass over a card that the user may not open, and not say so. */
    char name[CONTROL_NAME_SIZE];
    snprintf(name, sizeof name, "/dev/snd/controlC%d", number);
    if (access(name, R_OK | W_OK) != 0) {
        list->denied |= errno == EACCES;
        return;
    }
    snprintf(name, sizeof name, "hw:%d", number);
    snd_ctl_t *control;
    if (kv_alsa.ctl_open(&control, name, SND_CTL_NONBLOCK) < 0) {
        list->unconfigured = true;
        return;
    }
    if (describe(control, &list->cards[list->count]) >= 0)
        list->count++;
    kv_alsa.ctl_close(control);
}

void kv_sound_cards_list(kv_sound_cards *list)
{
    *list = (kv_sound_cards){ .no_library = !kv_alsa_load(NULL) };
    if (list->no_library)
        return;
    snd_local_error_handler_t handler = kv_alsa_hush();
    for (int number = 0; number < MAX_CARD_NUMBER && list->count < KV_MAX_SOUND_CARDS; number++)
        add_card(list, number);
    kv_alsa.lib_error_set_local(handler);
}

void kv_sound_card_touch(const char *id)
{
    if (!kv_alsa_load(NULL))
        return;
    char name[CONTROL_NAME_SIZE];
    snprintf(name, sizeof name, "hw:CARD=%s", id);
    snd_local_error_handler_t handler = kv_alsa_hush();
    snd_pcm_t *pcm;
    if (kv_alsa.pcm_open(&pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK) >= 0)
        kv_alsa.pcm_close(pcm);
    kv_alsa.lib_error_set_local(handler);
}

bool kv_sound_card_muted(const char *id)
{
    if (!kv_alsa_load(NULL))
        return false;
    bool muted = false;
    snd_local_error_handler_t handler = kv_alsa_hush();
    visit_elements(id, note_if_muted, &muted);
    kv_alsa.lib_error_set_local(handler);
    return muted;
}
