/* The loop: a frame of the core for each tick of an app. */
#include "console/retro/host.h"

#include "app/host.h"

static bool run_tick(retro_host *host, kvga_app *app, game_saves *saves, kvga_error *error)
{
    hotkey action = host_read_input(host);
    if (action == HOTKEY_LEAVE) {
        kvga_app_quit(app);
        return true;
    }
    if (!host_tick(host, error))
        return false;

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
    host->hotkeys.chords_off = kv_app_is_in_kiosk(app);
    host_attach(host, app, &saves);
    bool ok = run_loop(host, app, &saves, error);
    host_detach(host);
    return saves_close(&saves, error) && ok;
}

bool play_content(retro_host *host, const char *title, kvga_error *error)
{
    kvga_app_desc desc = { .title = title,
                           .tick_rate_mhz = host_tick_rate_mhz(host),
                           .uses_escape = true };
    kvga_app *app = kvga_app_open(&desc, error);
    if (!app)
        return false;
    bool ok = play_in(host, app, error);
    return kvga_app_close(app, ok ? error : NULL) && ok;
}
