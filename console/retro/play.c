/* The loop: a frame of the core for each tick of an app. */
#include "console/retro/host.h"

#include <math.h>

#include "app/host.h"
#include "console/retro/saves.h"

enum { MIN_FPS = 1, MAX_FPS = 1000, DEFAULT_FPS = 60 };

static int tick_rate_mhz(const struct retro_system_timing *timing)
{
    bool sane = timing->fps >= MIN_FPS && timing->fps <= MAX_FPS;
    return (int)lround((sane ? timing->fps : DEFAULT_FPS) * 1000);
}

/* A game plays on without sound. */
static void restart_sound(retro_host *host, kvga_app *app)
{
    kvga_stream_destroy(host->stream);
    host->stream = NULL;
    double rate = host->timing.sample_rate;
    kvga_mixer *mixer = rate >= 1 ? kvga_app_mixer(app) : NULL;
    if (!mixer)
        return;
    kvga_error error;
    kvga_pcm_format format = { (int)lround(fmin(rate, INT_MAX)), HOST_CHANNELS };
    host->stream = kvga_stream_create(mixer, format, &error);
    if (!host->stream)
        kv_log(&host->logger, KVGA_LOG_WARNING, "no sound: %s", error.message);
}

static bool run_tick(retro_host *host, kvga_app *app, game_saves *saves, kvga_error *error)
{
    hotkey action = controls_update(&host->controls, kvga_app_input(app));
    double sample_rate = host->timing.sample_rate;
    if (!host_run(host, error))
        return false;
    kvga_app_set_tick_rate(app, tick_rate_mhz(&host->timing));
    if (host->timing.sample_rate != sample_rate)
        restart_sound(host, app);
    if (host->wants_to_quit)
        kvga_app_quit(app);

    /* After the frame, since some cores have no state until they have run one. */
    if (action == HOTKEY_SAVE_STATE)
        saves_store_state(saves, FIRST_SLOT, (kv_bytes){ 0 });
    else if (action == HOTKEY_LOAD_STATE)
        saves_restore_state(saves, FIRST_SLOT);
    else if (action == HOTKEY_UNDO_SAVE)
        saves_undo_store(saves);
    else if (action == HOTKEY_UNDO_LOAD)
        saves_undo_restore(saves);
    saves_tick(saves);
    return true;
}

static bool run_loop(retro_host *host, kvga_app *app, game_saves *saves, kvga_error *error)
{
    for (;;) {
        kvga_frame frame = video_next_frame(&host->video);
        if (!kvga_app_present(app, &frame))
            return true;
        if (!run_tick(host, app, saves, error))
            return false;
    }
}

static bool play_in(retro_host *host, kvga_app *app, kvga_error *error)
{
    game_saves saves = { &host->core, &host->video, &host->logger };
    if (!saves_open(&saves, app, host->save_folder, error))
        return false;
    host->controls.chords_off = kv_app_is_in_kiosk(app);
    restart_sound(host, app);
    bool ok = run_loop(host, app, &saves, error);
    kvga_stream_destroy(host->stream);
    host->stream = NULL;
    return saves_close(&saves, error) && ok;
}

bool play_content(retro_host *host, const char *title, kvga_error *error)
{
    kvga_app_desc desc = { .title = title, .tick_rate_mhz = tick_rate_mhz(&host->timing) };
    kvga_app *app = kvga_app_open(&desc, error);
    if (!app)
        return false;
    bool ok = play_in(host, app, error);
    return kvga_app_close(app, ok ? error : NULL) && ok;
}
