#include "app/internal.h"

#include <float.h>

#include "os/clock.h"
#include "os/file.h"
#include "os/output.h"

bool kv_app_write_stats(const kvga_app *app, const char *path, kvga_error *error)
{
    if (!kv_output_check(path, error))
        return false;
    const kv_display_status *display = kv_app_display_status(app);
    int64_t elapsed_ns = app->ticks ? app->last_frame_ns - app->first_tick_ns : 0;
    kv_json json = { 0 };
    kv_json_open(&json, NULL, '{');
    kv_json_text(&json, "backend", kv_backend_name(display->backend));
    kv_json_text(&json, "cpu", kvga_cpu_name(kvga_cpu_current()));
    kv_json_integer(&json, "ticks", (int64_t)app->ticks);
    kv_json_integer(&json, "flips", (int64_t)display->flips);
    kv_json_integer(&json, "missed_vblanks", (int64_t)app->pacer.missed_vblanks);
    kv_json_integer(&json, "input_to_vblank_us", kv_timing_median_lag_us(&app->timing));
    kv_json_real(&json, "seconds", (double)elapsed_ns / KV_NS_PER_SECOND, DBL_DIG);
    kv_json_integer(&json, "tick_rate_mhz", app->pacer.tick_rate_mhz);
    kv_json_integer(&json, "refresh_mhz", display->refresh_mhz);
    kv_json_close(&json, '}');
    return kv_json_save(&json, path, error);
}
