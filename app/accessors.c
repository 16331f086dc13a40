/* What our own tools may see of an app. The loop's part is in loop.c, and lending in lend.c. */
#include "app/internal.h"

const kv_config *kv_app_config(const kvga_app *app)
{
    return &app->config;
}

const kvga_logger *kv_app_logger(const kvga_app *app)
{
    return &app->logger;
}

const kv_display_status *kv_app_display_status(const kvga_app *app)
{
    return kv_display_get_status(app->display);
}

const kv_notifier *kv_app_notifier(const kvga_app *app)
{
    return &app->notifier;
}

uint64_t kv_app_missed_vblanks(const kvga_app *app)
{
    return app->pacer.missed_vblanks;
}

kv_panel *kv_app_panel(kvga_app *app)
{
    return kv_hub_panel(app->hub);
}

kv_tape *kv_app_tape(kvga_app *app)
{
    return app->tape;
}

void kv_app_set_layout(kvga_app *app, const kvga_layout *layout)
{
    app->config.display.layout = *layout;
    kv_display_set_layout(app->display, layout);
}

void kv_app_show_timing(kvga_app *app, bool on)
{
    app->config.run.show_timing = on;
    app->timing.sums = (kv_timing_sums){ 0 };
}

bool kv_app_is_in_kiosk(const kvga_app *app)
{
    return app->config.run.in_kiosk;
}

bool kv_app_is_ending(const kvga_app *app)
{
    return !app->running || app->quitting;
}

void kv_app_hold_pulse(kvga_app *app, bool held)
{
    app->notifier.beat_due_ns = held ? INT64_MAX : 0;
}
