/* What a player can do to a running core. */
#include "console/retro/host.h"

#include <math.h>

enum { MIN_FPS = 1, MAX_FPS = 1000, DEFAULT_FPS = 60 };

retro_host *the_host;

int host_tick_rate_mhz(const retro_host *host)
{
    double fps = host->timing.fps;
    bool sane = fps >= MIN_FPS && fps <= MAX_FPS;
    return (int)lround((sane ? fps : DEFAULT_FPS) * 1000);
}

void host_run_core(retro_host *host)
{
    /* The nominal time, not the clock's, so that a replay is exact. */
    if (host->frame_time.callback)
        host->frame_time.callback(host->frame_time.reference);
    host->core.run();
    if (host->app)
        sound_follow_rate(&host->sound, host->app, host->timing.sample_rate);
    sound_end_frame(&host->sound, 1000.0 / host_tick_rate_mhz(host));
    pointer_end_frame(&host->pointer);
    discs_end_frame(&host->discs);
}

void host_run_frame(retro_host *host)
{
    keyboard_deliver(&host->keyboard);
    host_run_core(host);
}

void host_reset(retro_host *host)
{
    host->core.reset();
}

bool host_insert_disc(retro_host *host, int index)
{
    /* Few cores' states say which disc was in. */
    rewind_restart(&host->rewind, host->rewind.budget);
    return discs_insert(&host->discs, index);
}

bool host_choose(retro_host *host, const core_option *option, int choice, bool keep,
                 kvga_error *error)
{
    if (!options_wish(&host->options, WISH_LIVE, option->key, option->values[choice], "", error))
        return false;
    bool ok = !keep || choices_store(&host->choices, &host->options, option, error);
    ports_sync(&host->ports, &host->options, &host->core);
    if (host->update_hidden_options)
        host->update_hidden_options();
    return ok;
}
