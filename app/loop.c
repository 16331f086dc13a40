/* One tick: show a frame, wait until the next tick is due, read the input. */
#include "app/internal.h"

#include <poll.h>

#include "app/signals.h"
#include "os/clock.h"
#include "runtime/vga/scan.h"

enum { FOREVER = -1, PAUSED_FRAME_NS = 20 * KV_NS_PER_MS };

static bool heeds_ctrl_c(const kvga_app *app)
{
    return !app->ignores_interrupt && !kv_app_is_in_kiosk(app) &&
           !(app->input_flags & KVGA_INPUT_CTRL_C);
}

static bool dispatch(kvga_app *app)
{
    if (!kv_display_dispatch(app->display, &app->failure))
        return false;
    const kv_display_status *display = kv_app_display_status(app);
    kv_timing_note_dispatch(&app->timing, display);
    if (display->focused != app->focused) {
        app->focused = display->focused;
        kv_hub_set_focus(app->hub, app->focused);
    }
    kv_hotkeys hotkeys = kv_hub_dispatch(app->hub);
    if (hotkeys.vt && !app->ignores_vt_keys)
        kv_display_switch_vt(app->display, hotkeys.vt);
    bool interrupted = hotkeys.interrupt && heeds_ctrl_c(app);
    if (interrupted || display->close_requested || kv_signals_arrived())
        app->quitting = true;
    return true;
}

/* The one place where the program sleeps. Waking early does no harm: the callers loop. */
static bool wait_for_events(kvga_app *app, int64_t timeout_ns)
{
    struct pollfd sources[] = {
        { .fd = kv_display_fd(app->display), .events = POLLIN },
        { .fd = kv_hub_fd(app->hub), .events = POLLIN },
    };
    struct timespec timeout = kv_timespec_of(timeout_ns);
    ppoll(sources, KV_COUNT(sources), timeout_ns == FOREVER ? NULL : &timeout, NULL);
    return dispatch(app);
}

static bool wait_until(kvga_app *app, int64_t deadline_ns)
{
    int64_t left_ns = deadline_ns - kv_now_ns();
    while (!app->quitting && left_ns > 0) {
        if (!wait_for_events(app, left_ns))
            return false;
        left_ns = deadline_ns - kv_now_ns();
    }
    return true;
}

static bool finish_flip(kvga_app *app)
{
    while (kv_app_display_status(app)->flip_pending)
        if (!wait_for_events(app, FOREVER))
            return false;
    return true;
}

static bool flip(kvga_app *app, const kvga_frame *frame)
{
    if (!kv_display_present(app->display, frame, &app->failure))
        return false;
    return finish_flip(app);
}

static bool sleep_until_due(kvga_app *app)
{
    int64_t left_ns = kv_pacer_deadline_ns(&app->pacer) - kv_now_ns();
    if (!wait_for_events(app, kv_max64(left_ns, 0)))
        return false;
    return finish_flip(app);
}

/* On a display that is faster than the game, the same frame is flipped to at each vblank until a
 * tick is due. That costs next to nothing, and keeps all waiting on the display's own clock. */
static bool show_until_due(kvga_app *app, const kvga_frame *frame)
{
    bool ok = finish_flip(app);
    while (ok) {
        kv_pacer_advance(&app->pacer, kv_app_display_status(app), kv_now_ns());
        if (app->quitting || kv_pacer_take_tick(&app->pacer))
            break;
        if (app->pacer.synced)
            ok = flip(app, frame);
        else
            ok = sleep_until_due(app);
    }
    return ok;
}

static bool is_last_tick(const kvga_app *app)
{
    return app->quitting || app->ticks == (uint64_t)app->config.run.frames;
}

/* After a vblank, the next tick starts as late as it safely can, so that its input is fresh. */
static bool wait_for_start(kvga_app *app)
{
    int64_t now_ns = kv_now_ns();
    if (app->pacer.synced && !is_last_tick(app))
        return wait_until(
            app, kv_timing_start_at_vblank(&app->timing, kv_app_display_status(app), now_ns));
    kv_timing_start_now(&app->timing, now_ns);
    return true;
}

static bool show(kvga_app *app, const kvga_frame *frame)
{
    /* A game that is behind, or quicker than the display, runs this tick unseen. */
    if (!is_last_tick(app) && kv_pacer_take_tick(&app->pacer))
        return true;
    if (!kv_display_present(app->display, frame, &app->failure))
        return false;
    const kv_display_status *display = kv_app_display_status(app);
    kv_timing_note_present(&app->timing, display, kv_now_ns());
    if (display->backend != KV_BACKEND_HEADLESS && !show_until_due(app, frame))
        return false;
    return wait_for_start(app);
}

/* Time that is spent here is not to be caught up. */
static bool rest_until(kvga_app *app, int64_t deadline_ns)
{
    app->pacer.started = false;
    app->pacer.credit = 0;
    bool ok = wait_until(app, deadline_ns);
    app->last_frame_ns = kv_now_ns();
    kv_timing_start_now(&app->timing, app->last_frame_ns);
    return ok;
}

/* An author may be looking at something else, or have paused the game. */
static bool show_on_workbench(kvga_app *app, const kvga_frame *frame)
{
    kv_workbench_end_tick(app->workbench, frame, app->ticks, app->pacer.tick_rate_mhz);
    kvga_frame seen = kv_workbench_show(app->workbench, frame);
    bool ok = show(app, &seen);
    while (ok && !is_last_tick(app) && kv_workbench_holds(app->workbench)) {
        seen = kv_workbench_show(app->workbench, frame);
        ok = flip(app, &seen) && rest_until(app, kv_now_ns() + PAUSED_FRAME_NS);
        kv_notifier_beat(&app->notifier, app->last_frame_ns);
    }
    return ok;
}

static bool end_tick(kvga_app *app, const kvga_frame *frame)
{
    bool last = is_last_tick(app);
    if (app->ticks > 0 && app->sound.tick)
        app->sound.tick(app->sound.self);
    if (!kv_capture_frame(app->capture, frame, app->pacer.tick_rate_mhz, &app->failure))
        return false;
    bool ok;
    if (app->workbench)
        ok = show_on_workbench(app, frame);
    else
        ok = show(app, frame);
    app->last_frame_ns = kv_now_ns();
    return ok && !last;
}

static bool escapes(const kvga_app *app)
{
    for (int i = 0; i < app->input.key_event_count && !(app->input_flags & KVGA_INPUT_ESCAPE);
         i++) {
        const kvga_key_event *event = &app->input.key_events[i];
        if (event->key == KVGA_KEYCODE_ESC && event->action == KVGA_KEY_DOWN)
            return true;
    }
    return false;
}

/* The mouse counts the VGA's rows, even in a frame that has one for each scan line. */
static void confine_pointer(kvga_app *app, const kvga_frame *frame)
{
    bool from_vga = frame->pixels == app->picture;
    kvga_rect picture = { 0, 0, frame->w, from_vga ? kv_vga_rows(app->vga) : frame->h };
    kvga_rect range = kvga_rect_intersect(app->pointer.range, picture);
    kv_hub_set_pointer_range(app->hub, range.w ? range : picture);
    kv_app_panel(app)->view = kv_app_display_status(app)->view;
    if (from_vga)
        kv_app_panel(app)->view.frame_h = picture.h;
}

static bool begin_tick(kvga_app *app)
{
    kv_notifier_beat(&app->notifier, app->last_frame_ns);
    if (!dispatch(app))
        return false;
    app->timing.input_ns = kv_now_ns();
    kv_hub_snapshot(app->hub, &app->input);
    kv_panel_name_pads(kv_app_panel(app), &app->pad_names);
    if (app->quitting || escapes(app))
        return false;

    bool replay_left = kv_tape_play(app->tape, &app->input, &app->pad_names);
    if (!replay_left && app->config.run.frames < 0)
        return false;
    if (escapes(app))
        return false;
    if (!kv_tape_record(app->tape, &app->input, &app->pad_names, &app->failure))
        return false;
    if (app->ticks++ == 0)
        app->first_tick_ns = app->last_frame_ns;
    return true;
}

static bool check_frame(const kvga_frame *frame, kvga_error *error)
{
    if (frame->w < 1 || frame->w > KVGA_FRAME_MAX_SIZE || frame->h < 1 ||
        frame->h > KVGA_FRAME_MAX_SIZE)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a frame of %dx%d: each side must be 1 to %d",
                       frame->w, frame->h, KVGA_FRAME_MAX_SIZE);
    if ((unsigned)frame->format > KVGA_PIXEL_XRGB1555)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "there is no pixel format %d", frame->format);
    if (!frame->pixels || (frame->format == KVGA_PIXEL_INDEXED && !frame->palette))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a frame has no pixels or no palette");
    return true;
}

static bool turn(kvga_app *app, const kvga_frame *frame)
{
    if (!check_frame(frame, &app->failure))
        return false;
    kvga_frame shown = *frame;
    kv_caption_mark(&app->caption, &shown);
    if (app->save_warning.mark)
        app->save_warning.mark(&app->save_warning, &shown);
    if (app->config.run.show_timing)
        kv_meter_mark(&app->meter, &app->timing.sums, app->pacer.missed_vblanks, &shown);
    if (!end_tick(app, &shown))
        return false;
    confine_pointer(app, frame);
    return begin_tick(app);
}

static bool let_pc_finish(kvga_app *app)
{
    return !app->pc.self || app->pc.end_tick(app->pc.self);
}

bool kvga_app_present(kvga_app *app, const kvga_frame *frame)
{
    if (!let_pc_finish(app))
        return app->running;
    if (app->running)
        app->running = turn(app, frame);
    if (app->pc.self)
        app->pc.begin_tick(app->pc.self);
    return app->running;
}

bool kv_app_rest(kvga_app *app, int64_t duration_ns)
{
    if (app->running)
        app->running =
            rest_until(app, kv_now_ns() + duration_ns) && !is_last_tick(app) && begin_tick(app);
    return app->running;
}

bool kv_app_show(kvga_app *app, const kvga_frame *frame)
{
    if (!app->running || kv_app_display_status(app)->flip_pending)
        return false;
    app->running = kv_display_present(app->display, frame, &app->failure);
    return app->running;
}

bool kvga_app_frame(kvga_app *app)
{
    if (!let_pc_finish(app))
        return app->running;
    kvga_frame frame = kv_app_compose(app);
    return kvga_app_present(app, &frame);
}
