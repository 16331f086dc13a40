/* The app's mixer. A headless run renders it tick by tick; any other gives it to the output. */
#include <stdio.h>
#include <stdlib.h>

#include "app/internal.h"
#include "app/sound/wav.h"
#include "backends/audio/output.h"
#include "runtime/audio/units.h"

typedef struct app_sound {
    kvga_app *app;
    kvga_mixer *mixer;
    kv_sound_output *output;
    kv_wav wav;
    int remainder; /* The part of a frame that the ticks so far are owed, times their rate. */
} app_sound;

static void render_tick(void *user)
{
    app_sound *self = user;
    int tick_rate_mhz = self->app->pacer.tick_rate_mhz;
    self->remainder += KVGA_MIXER_RATE * 1000;
    int frames = self->remainder / tick_rate_mhz;
    self->remainder %= tick_rate_mhz;
    for (; frames > 0; frames -= KV_BLOCK_FRAMES) {
        int16_t samples[KV_BLOCK_FRAMES * KV_SIDES];
        int count = kv_min(frames, KV_BLOCK_FRAMES);
        kvga_mixer_render(self->mixer, samples, count);
        kv_wav_write(&self->wav, samples, count);
    }
}

static bool close_sound(void *user, kvga_error *error)
{
    app_sound *self = user;
    kv_sound_output_close(self->output);
    kvga_mixer_destroy(self->mixer);
    bool ok = kv_wav_close(&self->wav, error);
    free(self);
    return ok;
}

static void start_headless(app_sound *self)
{
    kvga_app *app = self->app;
    app->sound.tick = render_tick;
    if (!app->config.sound.wav[0])
        return;
    kv_wav_open(&self->wav, app->config.sound.wav);
    for (uint64_t tick = 1; tick < app->ticks; tick++) /* These were silent. */
        render_tick(self);
}

static kv_sound_place place_of(const kvga_app *app)
{
    const kv_display_status *display = kv_app_display_status(app);
    kv_sound_place place = {
        .desktop = display->backend == KV_BACKEND_WINDOW,
        .mode_sets = display->mode_sets,
    };
    snprintf(place.connector, sizeof place.connector, "%s", display->connector);
    return place;
}

static void update_output(void *user)
{
    app_sound *self = user;
    kv_sound_place place = place_of(self->app);
    kv_sound_output_update(self->output, &place, &self->app->logger);
}

static bool start_output(app_sound *self, kvga_error *error)
{
    kvga_app *app = self->app;
    if (app->config.sound.wav[0])
        kv_log(&app->logger, KVGA_LOG_WARNING,
               "%s is not written: that needs KMSVGA_BACKEND=headless", app->config.sound.wav);
    kv_sound_place place = place_of(app);
    self->output = kv_sound_output_open(self->mixer, &app->config.sound, &place, error);
    if (self->output)
        app->sound.tick = update_output;
    return self->output;
}

static bool attach(kvga_app *app, kvga_error *error)
{
    app_sound *self = kv_allocate(1, sizeof *self, error);
    if (!self)
        return false;
    app->sound = (kv_attachment){ .self = self, .close = close_sound };
    self->app = app;
    self->mixer = kvga_mixer_create(error);
    if (!self->mixer)
        return false;
    kvga_mixer_set_master_volume(self->mixer, app->config.sound.volume);
    if (kv_app_display_status(app)->backend != KV_BACKEND_HEADLESS)
        return start_output(self, error);
    start_headless(self);
    return true;
}

kvga_mixer *kvga_app_mixer(kvga_app *app)
{
    kvga_error error;
    if (!app->sound.self && !attach(app, &error))
        kv_log(&app->logger, KVGA_LOG_WARNING, "no sound: %s", error.message);
    const app_sound *self = app->sound.self;
    return self ? self->mixer : NULL;
}

void kv_app_set_volume(kvga_app *app, int percent)
{
    app->config.sound.volume = percent;
    kvga_mixer_set_master_volume(kvga_app_mixer(app), percent);
}
