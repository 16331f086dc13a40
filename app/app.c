/* Opening and closing an app, and what it tells. The loop is in loop.c. */
#include "app/internal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>

#include "app/report.h"
#include "app/signals.h"
#include "os/clock.h"
#include "os/folder.h"
#include "os/output.h"
#include "runtime/ticks.h"
#include "runtime/vga/retrace.h"

static void on_retrace(void *app)
{
    kvga_app_frame(app);
}

static void on_window_event(void *user, uint16_t type, uint16_t code, int32_t value)
{
    kvga_app *app = user;
    if (!app->workbench || !kv_workbench_takes(app->workbench, type, code, value))
        kv_hub_window_event(app->hub, type, code, value);
}

static void on_window_character(void *user, uint32_t code_point)
{
    kvga_app *app = user;
    kv_hub_window_character(app->hub, code_point);
}

static bool configure(kvga_app *app, const kvga_app_desc *desc, kvga_error *error)
{
    int rate = desc->tick_rate_mhz ? desc->tick_rate_mhz : KV_DEFAULT_TICK_RATE_MHZ;
    if (rate < KV_MIN_TICK_RATE_MHZ || rate > KV_MAX_TICK_RATE_MHZ)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "tick_rate_mhz is %d, not %d to %d; 60 ticks a second is 60000", rate,
                       KV_MIN_TICK_RATE_MHZ, KV_MAX_TICK_RATE_MHZ);
    if (app->config.run.cpu < kvga_cpu_current())
        kvga_cpu_limit(app->config.run.cpu);

    app->pacer.tick_rate_mhz = rate;
    app->timing.reads_late = app->config.run.late_input;
    app->logger = desc->logger.write ? desc->logger : kv_stderr_logger(app->config.run.verbose);
    if (app->config.mistake.code)
        kv_log_mistake(&app->logger, app->config.mistake.message);
    app->config.sound.falls_back = app->config.run.skip_mistakes;
    app->input_flags = (desc->uses_escape ? KVGA_INPUT_ESCAPE : 0) |
                       (desc->uses_mouse_motion ? KVGA_INPUT_MOUSE_MOTION : 0);
    app->ignores_vt_keys = app->config.display.shared_vt; /* They are the launcher's business. */
    kv_notifier_init(&app->notifier);
    app->caption.path = getenv(KV_CAPTION_VARIABLE);
    snprintf(app->name, sizeof app->name, "%s",
             desc->name ? desc->name : program_invocation_short_name);
    return true;
}

static bool open_vga(kvga_app *app, const kvga_mode *mode, kvga_error *error)
{
    app->picture = kv_allocate(KVGA_VGA_MAX_SIZE, KVGA_VGA_MAX_SIZE, error);
    if (!app->picture)
        return false;
    app->vga = kvga_vga_create(error);
    if (!app->vga || !kvga_vga_set_mode(app->vga, mode, error))
        return false;
    kvga_vga_on_retrace(app->vga, on_retrace, app);
    kvga_vga_set_logger(app->vga, app->logger);
    return true;
}

static uint32_t choose_seed(const kv_config *config)
{
    uint32_t seed = 0;
    if (config->run.seed >= 0)
        return (uint32_t)config->run.seed;
    /* Early in boot the kernel may have no entropy yet, and a game must not wait for it. */
    if (config->display.backend != KV_BACKEND_HEADLESS &&
        getrandom(&seed, sizeof seed, GRND_INSECURE) < 0)
        seed = (uint32_t)kv_now_ns();
    return seed;
}

static kv_device_set devices_for(kv_backend backend)
{
    if (backend == KV_BACKEND_HEADLESS)
        return KV_DEVICES_NONE;
    return backend == KV_BACKEND_WINDOW ? KV_DEVICES_PADS : KV_DEVICES_ALL;
}

/* True if what has failed is to be tried again, without the setting that it failed on. */
static bool skips_mistake(const kvga_app *app, const kvga_error *mistake)
{
    if (app->config.run.skip_mistakes)
        kv_log_mistake(&app->logger, mistake->message);
    return app->config.run.skip_mistakes;
}

static bool open_display(kvga_app *app, const kv_display_desc *desc, kvga_error *error)
{
    app->display = kv_display_open(desc, error);
    if (!app->display && desc->settings->backend == KV_BACKEND_WINDOW &&
        skips_mistake(app, error)) {
        app->config.display.backend = KV_BACKEND_AUTO;
        app->display = kv_display_open(desc, error);
    }
    return app->display;
}

static bool open_devices(kvga_app *app, const kvga_app_desc *desc, kvga_error *error)
{
    app->hub = kv_hub_create(&app->config.input, &app->logger, error);
    if (!app->hub)
        return false;
    if (app->config.run.in_kiosk)
        kv_hub_forgo_rescue(app->hub);
    kv_display_desc display = {
        .settings = &app->config.display,
        .title = desc->title ? desc->title : program_invocation_short_name,
        .tick_rate_mhz = app->pacer.tick_rate_mhz,
        .aspect = desc->mode.aspect,
        .captures_mouse = desc->uses_mouse_motion,
        .skips_mistakes = app->config.run.skip_mistakes,
        .window_events = { on_window_event, on_window_character, app },
        .logger = &app->logger,
    };
    if (!open_display(app, &display, error))
        return false;
    app->focused = kv_app_display_status(app)->focused;
    kv_hub_set_focus(app->hub, app->focused);
    return kv_hub_watch(app->hub, devices_for(kv_app_display_status(app)->backend), error);
}

static bool open_workbench(kvga_app *app, kvga_error *error)
{
    if (!app->config.run.workbench || kv_app_is_in_kiosk(app) ||
        kv_app_display_status(app)->backend != KV_BACKEND_WINDOW)
        return true;
    app->workbench = kv_workbench_create(app->vga, &app->logger, error);
    return app->workbench;
}

/* These are written as the program ends, which is too late to learn that they cannot be. */
static bool check_outputs(kvga_app *app, kvga_error *error)
{
    kv_run_settings *run = &app->config.run;
    kv_spare_path(app->config.input.controller_db);
    char *const paths[] = { run->screenshot, run->gif, run->stats, app->config.sound.wav };
    for (size_t i = 0; i < KV_COUNT(paths); i++) {
        if (!paths[i][0] || kv_output_check(paths[i], error))
            continue;
        if (!skips_mistake(app, error))
            return false;
        paths[i][0] = '\0';
    }
    return true;
}

static bool open_files(kvga_app *app, kvga_error *error)
{
    const kv_run_settings *run = &app->config.run;
    uint32_t seed = choose_seed(&app->config);
    app->tape = kv_tape_open(run->replay, run->record, seed, &app->logger, error);
    if (!app->tape && skips_mistake(app, error))
        app->tape = kv_tape_open("", "", seed, &app->logger, error);
    if (!app->tape || !check_outputs(app, error))
        return false;
    app->capture = kv_capture_open(run->screenshot, run->gif, app->pacer.tick_rate_mhz, error);
    if (!app->capture && skips_mistake(app, error))
        app->capture = kv_capture_open("", "", app->pacer.tick_rate_mhz, error);
    return app->capture;
}

static void release_devices(kvga_app *app)
{
    kv_display_close(app->display);
    kv_hub_destroy(app->hub);
    kv_signals_release();
}

static void destroy(kvga_app *app)
{
    if (app->pc.self)
        app->pc.close(app->pc.self);
    if (app->save_folder && kv_tape_is_replay(app->tape))
        kv_folder_remove(app->save_folder);
    free(app->save_folder);
    kv_workbench_destroy(app->workbench);
    kv_capture_destroy(app->capture);
    kv_tape_destroy(app->tape);
    kvga_vga_destroy(app->vga);
    free(app->picture);
    free(app->top_picture.items);
    free(app->caption.copy.items);
    free(app->meter.copy.items);
    free(app->save_warning.pixels.items);
    kv_notifier_finish(&app->notifier);
    kv_config_finish(&app->config);
    free(app);
}

kvga_app *kv_app_open_with(const kvga_app_desc *desc, kv_config *config, kvga_error *error)
{
    kvga_app *app = kv_allocate(1, sizeof *app, error);
    if (!app) {
        kv_config_finish(config);
        return NULL;
    }
    app->config = *config;
    /* Before the display, so that a library which it loads leaves the signals alone. */
    kv_signals_catch();
    kvga_error fault;
    if (!configure(app, desc, &fault) || !open_vga(app, &desc->mode, &fault) ||
        !open_files(app, &fault) || !open_devices(app, desc, &fault) ||
        !open_workbench(app, &fault)) {
        kv_error_set(error, fault.code, "%s", fault.message);
        release_devices(app);
        destroy(app);
        return NULL;
    }
    app->running = true;
    return app;
}

kvga_app *kvga_app_open(const kvga_app_desc *desc, kvga_error *error)
{
    static const kvga_app_desc defaults;
    if (!desc)
        desc = &defaults;
    kv_config config;
    const kvga_logger *logger = desc->logger.write ? &desc->logger : &kv_warning_logger;
    if (kv_config_load(&config, &(kv_config_desc){ logger }, error))
        return kv_app_open_with(desc, &config, error);
    kv_config_finish(&config);
    return NULL;
}

/* Closing goes on after a failure: the first is returned, and any more are logged. */
static void note_outcome(kvga_app *app, bool ok, const kvga_error *error)
{
    if (ok)
        return;
    if (app->failure.code == KVGA_OK)
        app->failure = *error;
    else
        kv_log(&app->logger, KVGA_LOG_WARNING, "%s", error->message);
}

bool kvga_app_close(kvga_app *app, kvga_error *error)
{
    if (!app)
        return true;
    kvga_error step;
    if (app->sound.close)
        note_outcome(app, app->sound.close(app->sound.self, &step), &step);
    else if (app->config.sound.wav[0])
        kv_log(&app->logger, KVGA_LOG_WARNING, "%s was not written: the program has no sound",
               app->config.sound.wav);
    if (app->config.run.stats[0])
        note_outcome(app, kv_app_write_stats(app, app->config.run.stats, &step), &step);
    release_devices(app);
    note_outcome(app, kv_tape_finish(app->tape, &step), &step);
    note_outcome(app, kv_capture_finish(app->capture, &step), &step);

    bool ok = app->failure.code == KVGA_OK;
    if (!ok && error)
        *error = app->failure;
    destroy(app);
    return ok;
}

/* A loop that asks is starting a new pass, so its next wait for retrace must not fall through. */
bool kvga_app_running(const kvga_app *app)
{
    kv_retrace_end(app->vga);
    return app->running;
}

void kvga_app_quit(kvga_app *app)
{
    app->quitting = true;
}

uint64_t kvga_app_ticks(const kvga_app *app)
{
    return app->ticks;
}

uint32_t kvga_app_seed(const kvga_app *app)
{
    return kv_tape_seed(app->tape);
}

void kvga_app_set_tick_rate(kvga_app *app, int tick_rate_mhz)
{
    app->pacer.tick_rate_mhz = kv_clamp(tick_rate_mhz, KV_MIN_TICK_RATE_MHZ, KV_MAX_TICK_RATE_MHZ);
}

void kvga_app_set_title(kvga_app *app, const char *title)
{
    kv_display_set_title(app->display, title ? title : program_invocation_short_name);
}

bool kvga_app_file_changed(kvga_app *app, const char *path)
{
    return app->workbench && kv_workbench_file_changed(app->workbench, path);
}

kvga_vga *kvga_app_vga(kvga_app *app)
{
    return app->vga;
}
