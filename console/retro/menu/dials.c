#include "console/retro/menu/dials.h"

#include <stdio.h>

#include "app/host.h"
#include "console/launcher/card_settings.h"

enum { VOLUME_STEP = 5, FULL_VOLUME = 100, FITS = KVGA_FIT_STRETCH + 1 };

void dials_init(play_dials *self, kvga_app *app, bool remembered)
{
    const kv_config *config = kv_app_config(app);
    const kvga_layout *layout = &config->display.layout;
    const dial_values values = { config->sound.volume, layout->fit, layout->scanlines };
    *self = (play_dials){ app, remembered, .now = values, .stored = values };
}

void dials_step_volume(play_dials *self, int steps)
{
    int loudest = self->remembered ? FULL_VOLUME : self->stored.volume;
    self->now.volume = kv_clamp(self->now.volume + steps * VOLUME_STEP, 0, loudest);
    self->muted = false;
    kv_app_set_volume(self->app, self->now.volume);
}

void dials_toggle_mute(play_dials *self)
{
    self->muted = !self->muted;
    kv_app_set_volume(self->app, self->muted ? 0 : self->now.volume);
}

static void apply_layout(const play_dials *self)
{
    kvga_layout layout = kv_app_config(self->app)->display.layout;
    layout.fit = self->now.fit;
    layout.scanlines = self->now.scanlines;
    kv_app_set_layout(self->app, &layout);
}

void dials_step_fit(play_dials *self, int step)
{
    self->now.fit = ((int)self->now.fit + step + FITS) % FITS;
    apply_layout(self);
}

void dials_toggle_scanlines(play_dials *self)
{
    self->now.scanlines = !self->now.scanlines;
    apply_layout(self);
}

static void store(const play_dials *self, const char *section, kv_ini_entry entry)
{
    const kvga_logger *logger = kv_app_logger(self->app);
    kv_storage storage;
    kv_storage_read(&storage);
    card_settings_remember(&storage, logger);
    kvga_error error;
    if (!kv_config_store(&(kv_ini_section){ section, &entry, 1 }, &error))
        kv_log(logger, KVGA_LOG_WARNING, "%s", error.message);
}

void dials_store(play_dials *self)
{
    if (!self->remembered || kv_tape_is_replay(kv_app_tape(self->app)))
        return;
    const dial_values *now = &self->now;
    const char *const *fits = kv_setting_find(kv_display_setting_table, "fit")->choices;
    char volume[16];
    snprintf(volume, sizeof volume, "%d", now->volume);
    if (now->volume != self->stored.volume)
        store(self, "sound", (kv_ini_entry){ "volume", volume });
    if (now->fit != self->stored.fit)
        store(self, "display", (kv_ini_entry){ "fit", fits[now->fit] });
    if (now->scanlines != self->stored.scanlines)
        store(self, "display", (kv_ini_entry){ "scanlines", now->scanlines ? "yes" : "no" });
    self->stored = *now;
}
