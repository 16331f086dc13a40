#include "runtime/audio/mixer.h"

#include <stdlib.h>

#include "base/error.h"

enum { MAX_PITCH_CENTS = 4 * KV_OCTAVE_CENTS };

static void release_sounds(const kv_plan *plan)
{
    for (int slot = 0; slot < KV_SLOTS; slot++)
        kvga_sound_destroy(plan->orders[slot].sound);
}

static void cancel(kv_order *order)
{
    kvga_sound_destroy(order->sound);
    *order = (kv_order){ 0 };
}

static bool is_playing(const kvga_mixer *mixer, int slot)
{
    kvga_voice serial = mixer->plan.orders[slot].serial;
    return serial != KVGA_VOICE_NONE && serial != atomic_load(&mixer->finished[slot]);
}

/* Lets go of the sounds in every copy that the renderer is done with, and returns one of them. */
static kv_plan_copy *reclaim_copies(kvga_mixer *mixer)
{
    kv_plan_copy *spare = NULL;
    while (!spare) { /* One pass, unless the renderer overtakes it. */
        for (kv_plan_copy *copy = mixer->copies; copy < mixer->copies + KV_PLAN_COPIES; copy++) {
            if (atomic_load(&copy->in_use))
                continue;
            if (copy->holds_sounds)
                release_sounds(&copy->plan);
            copy->holds_sounds = false;
            spare = copy;
        }
    }
    return spare;
}

static void post_plan(kvga_mixer *mixer)
{
    for (int slot = 0; slot < KV_SLOTS; slot++) {
        kv_order *order = &mixer->plan.orders[slot];
        if (order->sound && !is_playing(mixer, slot))
            cancel(order);
        kv_sound_hold(order->sound);
    }
    kv_plan_copy *copy = reclaim_copies(mixer);
    copy->plan = mixer->plan;
    copy->holds_sounds = true;
    atomic_store(&copy->in_use, true);
    kv_plan_copy *unread = atomic_exchange(&mixer->posted, copy);
    if (unread)
        atomic_store(&unread->in_use, false);
}

kvga_mixer *kvga_mixer_create(kvga_error *error)
{
    kvga_mixer *mixer = kv_allocate(1, sizeof *mixer, error);
    if (!mixer)
        return NULL;
    mixer->plan.master_volume = KV_PERCENT;
    mixer->last_serial = KVGA_VOICE_EFFECTS;
    return mixer;
}

void kvga_mixer_destroy(kvga_mixer *mixer)
{
    if (!mixer)
        return;
    for (int i = 0; i < KV_PLAN_COPIES; i++)
        atomic_store(&mixer->copies[i].in_use, false);
    reclaim_copies(mixer);
    release_sounds(&mixer->plan);
    free(mixer);
}

static void set_volume(kv_order *order, int volume)
{
    order->volume = kv_clamp(volume, 0, KV_MAX_VOLUME);
}

static void set_pan(kv_order *order, int pan)
{
    order->pan = kv_clamp(pan, -KV_PERCENT, KV_PERCENT);
}

static void set_pitch(kv_order *order, int cents)
{
    order->transpose = kv_pitch_from_cents(kv_clamp(cents, -MAX_PITCH_CENTS, MAX_PITCH_CENTS));
}

static void set_paused(kv_order *order, int paused)
{
    order->paused = paused;
}

static void stop(kv_order *order, int unused)
{
    (void)unused;
    cancel(order);
}

/* A free slot, or else the one that will be missed least. */
static int choose_slot(const kvga_mixer *mixer)
{
    int oldest = 0;
    for (int slot = 0; slot < KVGA_MIXER_VOICES; slot++) {
        if (!is_playing(mixer, slot))
            return slot;
        const kv_order *order = &mixer->plan.orders[slot], *rival = &mixer->plan.orders[oldest];
        bool older = mixer->last_serial - order->serial > mixer->last_serial - rival->serial;
        if (order->loop == rival->loop ? older : rival->loop)
            oldest = slot;
    }
    return oldest;
}

static kvga_voice start(kvga_mixer *mixer, int slot, kv_order order, const kvga_play_desc *desc)
{
    static const kvga_play_desc defaults;
    if (!desc)
        desc = &defaults;
    if (++mixer->last_serial == KVGA_VOICE_OPL)
        mixer->last_serial = KVGA_VOICE_EFFECTS + 1;
    order.serial = mixer->last_serial;
    order.loop = desc->loop;
    set_volume(&order, desc->volume ? desc->volume : KV_PERCENT);
    set_pan(&order, desc->pan);
    set_pitch(&order, desc->pitch_cents);

    bool one_voice = order.sound && order.sound->kind->one_voice;
    kv_sound_hold(order.sound);
    for (int other = 0; other < KV_SLOTS; other++)
        if (other == slot || (one_voice && mixer->plan.orders[other].sound == order.sound))
            cancel(&mixer->plan.orders[other]);
    mixer->plan.orders[slot] = order;
    post_plan(mixer);
    return order.serial;
}

kvga_voice kvga_mixer_play_tone(kvga_mixer *mixer, const kvga_tone *tone,
                                const kvga_play_desc *desc)
{
    if (!mixer || !tone)
        return KVGA_VOICE_NONE;
    return start(mixer, choose_slot(mixer), (kv_order){ .tone = *tone }, desc);
}

kvga_voice kvga_mixer_play_sound(kvga_mixer *mixer, kvga_sound *sound, const kvga_play_desc *desc)
{
    if (!mixer || !sound)
        return KVGA_VOICE_NONE;
    return start(mixer, choose_slot(mixer), (kv_order){ .sound = sound }, desc);
}

void kvga_mixer_play_music(kvga_mixer *mixer, kvga_sound *sound, const kvga_play_desc *desc)
{
    if (mixer && sound)
        start(mixer, KV_MUSIC_SLOT, (kv_order){ .sound = sound }, desc);
    else
        kvga_mixer_stop(mixer, KVGA_VOICE_MUSIC);
}

/* Of the slots from KV_MUSIC_SLOT on. */
static const kvga_voice slot_names[KV_SLOTS - KV_MUSIC_SLOT] = {
    KVGA_VOICE_MUSIC,
    KVGA_VOICE_STREAM,
    KVGA_VOICE_OPL,
    KVGA_VOICE_SPEAKER,
};

void kv_mixer_play_on(kvga_mixer *mixer, kvga_voice voice, kvga_sound *sound)
{
    for (int slot = KV_MUSIC_SLOT; mixer && slot < KV_SLOTS; slot++)
        if (voice == slot_names[slot - KV_MUSIC_SLOT])
            start(mixer, slot, (kv_order){ .sound = sound }, NULL);
}

static bool is_meant(const kvga_mixer *mixer, kvga_voice voice, int slot)
{
    if (slot >= KV_MUSIC_SLOT)
        return voice == slot_names[slot - KV_MUSIC_SLOT];
    return voice == KVGA_VOICE_EFFECTS || voice == mixer->plan.orders[slot].serial;
}

static void amend(kvga_mixer *mixer, kvga_voice voice, void (*change)(kv_order *, int), int value)
{
    if (!mixer)
        return;
    for (int slot = 0; slot < KV_SLOTS; slot++)
        if (is_meant(mixer, voice, slot))
            change(&mixer->plan.orders[slot], value);
    post_plan(mixer);
}

void kvga_mixer_stop(kvga_mixer *mixer, kvga_voice voice)
{
    amend(mixer, voice, stop, 0);
}

void kvga_mixer_pause(kvga_mixer *mixer, kvga_voice voice, bool paused)
{
    amend(mixer, voice, set_paused, paused);
}

void kvga_mixer_set_volume(kvga_mixer *mixer, kvga_voice voice, int volume)
{
    amend(mixer, voice, set_volume, volume);
}

void kvga_mixer_set_pan(kvga_mixer *mixer, kvga_voice voice, int pan)
{
    amend(mixer, voice, set_pan, pan);
}

void kvga_mixer_set_pitch(kvga_mixer *mixer, kvga_voice voice, int pitch_cents)
{
    amend(mixer, voice, set_pitch, pitch_cents);
}

void kvga_mixer_set_master_volume(kvga_mixer *mixer, int volume)
{
    if (!mixer)
        return;
    mixer->plan.master_volume = kv_clamp(volume, 0, KV_PERCENT);
    post_plan(mixer);
}

bool kvga_mixer_playing(const kvga_mixer *mixer, kvga_voice voice)
{
    for (int slot = 0; mixer && slot < KV_SLOTS; slot++)
        if (is_meant(mixer, voice, slot) && is_playing(mixer, slot))
            return true;
    return false;
}
