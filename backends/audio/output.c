#include "backends/audio/output.h"

#include <errno.h>
#include <semaphore.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backends/audio/playback.h"
#include "os/clock.h"
#include "os/thread.h"
#include "runtime/audio/units.h"

enum {
    REVIEW_SECONDS = 1,
    FIRST_PICTURE_SECONDS = 5,
    /* A device that will not open is tried ever more rarely: vc4 logs each refusal. */
    MAX_REVIEWS_BETWEEN_TRIES = 8,
    /* A kiosk starts before its sound cards have appeared, and does not complain at once. */
    TRIES_OF_PATIENCE = 4,
};

typedef struct news {
    kvga_log_level level;
    char text[sizeof(kvga_error) + KV_DEVICE_NAME_SIZE];
} news;

struct kv_sound_output {
    kvga_mixer *mixer;
    const kv_sound_settings *settings;
    pthread_t keeper;
    sem_t wake;
    atomic_bool closing;
    bool awaits_picture; /* Fixed before the keeper starts. */

    pthread_mutex_t lock; /* Between the game and the keeper, for these two. */
    kv_sound_place place;
    news unlogged;

    /* The keeper's. */
    kv_playback playback;
    kv_sound_choices choices;
    kv_sound_choice playing; /* Zeroed with no device. */
    uint64_t mode_sets;      /* As at the last review; before the first, unlike any count. */
    bool warned;             /* Of this silence. */
    int reviews_between_tries, reviews_until_try;
};

KV_PRINTF(3, 4)
static void announce(kv_sound_output *output, kvga_log_level level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&output->lock);
    output->unlogged.level = level;
    vsnprintf(output->unlogged.text, sizeof output->unlogged.text, format, arguments);
    pthread_mutex_unlock(&output->lock);
    va_end(arguments);
}

static void announce_silence(kv_sound_output *output, const char *cause)
{
    if (!output->warned && !kv_sound_is_off(output->settings))
        announce(output, KVGA_LOG_WARNING, "no sound: %s", cause);
    output->warned = true;
}

static void stop_playing(kv_sound_output *output)
{
    kv_playback_stop(&output->playback);
    kv_sound_device_close(output->playback.device);
    output->playing = (kv_sound_choice){ 0 };
}

static void play_on(kv_sound_output *output, kv_sound_device *device)
{
    kvga_error error;
    stop_playing(output);
    if (!kv_playback_start(&output->playback, output->mixer, device, &error))
        announce_silence(output, error.message);
}

static void adopt(kv_sound_output *output, kv_sound_device *device, const kv_sound_choice *choice)
{
    if (output->settings->unmute && choice->card[0])
        kv_sound_card_unmute(choice->card);
    play_on(output, device);
    output->playing = *choice;
    output->warned = false;

    kvga_error error;
    if (kv_sound_check_audible(choice, &error))
        announce(output, KVGA_LOG_INFO, "sound plays on %s, with a buffer of %d ms", choice->device,
                 kv_sound_device_sizes(device).buffer / KV_FRAMES_PER_MS);
    else
        announce_silence(output, error.message);
}

/* How many choices are better than the one that is playing: all, if it is not among them. */
static int count_better(const kv_sound_output *output)
{
    int rank = 0;
    while (rank < output->choices.count &&
           strcmp(output->choices.choices[rank].device, output->playing.device) != 0)
        rank++;
    return rank;
}

static void refresh_choices(kv_sound_output *output, kv_sound_cards *cards,
                            const kv_sound_place *place)
{
    kv_sound_choices choices;
    kv_sound_cards_list(cards);
    kv_sound_choose(&choices, cards, place, output->settings);
    if (memcmp(&choices, &output->choices, sizeof choices) != 0)
        output->reviews_between_tries = output->reviews_until_try = 0;
    output->choices = choices;
}

static void start_afresh(kv_sound_output *output)
{
    if (output->playing.device[0])
        play_on(output, NULL);
    output->reviews_between_tries = output->reviews_until_try = 0;
}

/* HDMI derives the sound's clock from the picture's. vc4 works out the ratio only as a device is
 * prepared, so one that stays open across a change of mode plays at the wrong rate. */
static void follow_picture(kv_sound_output *output, const kv_sound_place *place)
{
    if (place->mode_sets != output->mode_sets && kv_sound_may_go_with_picture(place)) {
        start_afresh(output);
        kv_sound_ask_monitors(place, output->settings);
    }
    output->mode_sets = place->mode_sets;
}

static void review(kv_sound_output *output)
{
    pthread_mutex_lock(&output->lock);
    kv_sound_place place = output->place;
    pthread_mutex_unlock(&output->lock);
    follow_picture(output, &place);

    kv_sound_cards cards;
    refresh_choices(output, &cards, &place);
    bool unwanted = output->playing.device[0] && count_better(output) == output->choices.count;
    if (unwanted || atomic_load(&output->playback.device_lost))
        start_afresh(output);
    if (output->reviews_until_try-- > 0)
        return;
    output->reviews_until_try = output->reviews_between_tries;
    output->reviews_between_tries =
        kv_min(output->reviews_between_tries + 1, MAX_REVIEWS_BETWEEN_TRIES);

    int index;
    kvga_error error;
    kv_sound_device *device = kv_sound_open_best(&output->choices, count_better(output), &cards,
                                                 output->settings, &index, &error);
    if (device) {
        adopt(output, device, &output->choices.choices[index]);
    } else if (!output->playing.device[0]) {
        if (!output->settings->falls_back || output->reviews_between_tries >= TRIES_OF_PATIENCE)
            announce_silence(output, error.message);
        if (!output->playback.started)
            play_on(output, NULL);
    }
    bool named_is_missing = output->settings->falls_back && output->settings->device[0] &&
                            output->choices.count > 0 && count_better(output) > 0;
    if (named_is_missing && output->reviews_between_tries == TRIES_OF_PATIENCE)
        announce(output, KVGA_LOG_WARNING, KV_MISTAKE_PREFIX "sound_device: %s", error.message);
}

static void doze(kv_sound_output *output, int seconds)
{
    struct timespec deadline = kv_timespec_of(kv_now_ns() + (int64_t)seconds * KV_NS_PER_SECOND);
    sem_clockwait(&output->wake, CLOCK_MONOTONIC, &deadline);
}

static void *keep(void *user)
{
    kv_sound_output *output = user;
    if (output->awaits_picture)
        doze(output, FIRST_PICTURE_SECONDS);
    while (!atomic_load(&output->closing)) {
        review(output);
        doze(output, REVIEW_SECONDS);
    }
    stop_playing(output);
    return NULL;
}

static void destroy(kv_sound_output *output)
{
    pthread_mutex_destroy(&output->lock);
    sem_destroy(&output->wake);
    free(output);
}

kv_sound_output *kv_sound_output_open(kvga_mixer *mixer, const kv_sound_settings *settings,
                                      const kv_sound_place *place, kvga_error *error)
{
    kv_sound_output *output = kv_allocate(1, sizeof *output, error);
    if (!output)
        return NULL;
    output->mixer = mixer;
    output->settings = settings;
    output->place = *place;
    output->mode_sets = UINT64_MAX;
    /* A device that was opened before it would have to be opened again. */
    output->awaits_picture =
        place->connector[0] && place->mode_sets == 0 && kv_sound_may_go_with_picture(place);
    pthread_mutex_init(&output->lock, NULL);
    sem_init(&output->wake, false, 0);
    if (kv_thread_start(&output->keeper, keep, output))
        return output;
    kv_error_set_errno(error, "cannot start a thread");
    destroy(output);
    return NULL;
}

void kv_sound_output_update(kv_sound_output *output, const kv_sound_place *place,
                            const kvga_logger *logger)
{
    if (pthread_mutex_trylock(&output->lock) != 0)
        return;
    /* While the display is unplugged, sound stays where it was. */
    if (place->connector[0]) {
        if (place->mode_sets != output->place.mode_sets)
            sem_post(&output->wake);
        output->place = *place;
    }
    news latest = output->unlogged;
    output->unlogged.text[0] = '\0';
    pthread_mutex_unlock(&output->lock);
    if (latest.text[0])
        kv_log(logger, latest.level, "%s", latest.text);
}

void kv_sound_output_close(kv_sound_output *output)
{
    if (!output)
        return;
    atomic_store(&output->closing, true);
    sem_post(&output->wake);
    pthread_join(output->keeper, NULL);
    destroy(output);
}
