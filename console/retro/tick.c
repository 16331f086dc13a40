/* A host in an app: what happens in each tick. */
#include "console/retro/host.h"

#include <math.h>

#include "app/host.h"

enum { MAX_FAST_FRAMES = 8 };

static void restart_rewind(retro_host *host, bool on)
{
    rewind_restart(&host->rewind, on ? host->preferences.rewind_bytes : 0);
}

static void take_preferences(retro_host *host)
{
    retro_preferences old = host->preferences, *now = &host->preferences;
    *now = preferences_read(&host->options);
    bool keeping = host->rewind.budget > 0 && now->rewind != REWIND_NEVER;
    if (now->rewind != old.rewind || now->rewind_bytes != old.rewind_bytes)
        restart_rewind(host, keeping || now->rewind == REWIND_ALWAYS);
}

static void follow_options(retro_host *host)
{
    bool *changed = host->options.changed;
    if (changed[OPTIONS_HOST])
        take_preferences(host);
    if (changed[OPTIONS_BUTTONS])
        controls_map(&host->controls, &host->options);
    changed[OPTIONS_HOST] = changed[OPTIONS_BUTTONS] = false;
}

static bool keys_are_the_cores(const retro_host *host)
{
    if (host->preferences.keyboard != KEYBOARD_IF_ASKED)
        return host->preferences.keyboard == KEYBOARD_FOR_CORE;
    return host->keyboard.wanted || ports_find(&host->ports, 1 << RETRO_DEVICE_KEYBOARD) >= 0;
}

static void switch_input(const retro_host *host, unsigned flags, bool on)
{
    if (on != ((kvga_app_input_flags(host->app) & flags) == flags))
        kvga_app_switch_input(host->app, flags, on);
}

/* Shares the devices out between the core and us. */
static void route_input(retro_host *host)
{
    bool playing = !host->suspended;
    bool typing = playing && keys_are_the_cores(host);
    if (host->typing && !typing)
        keyboard_release(&host->keyboard);
    host->typing = typing;
    bool has_sticks = ports_find(&host->ports, 1 << RETRO_DEVICE_ANALOG) >= 0;
    switch_input(host, KVGA_INPUT_KEYS_APART | KVGA_INPUT_CTRL_C, typing);
    switch_input(host, KVGA_INPUT_STICK_APART, playing && has_sticks && !host->controls.pads_lent);
    switch_input(host, KVGA_INPUT_MOUSE_MOTION, playing && host->mouse_used);
}

static void pass_rumble(retro_host *host, bool on)
{
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        rumble_motors wanted = on ? host->rumble[player] : (rumble_motors){ 0 };
        rumble_motors *present = &host->rumbling[player];
        if (wanted.heavy != present->heavy || wanted.light != present->light)
            kvga_app_rumble(host->app, player, wanted.heavy, wanted.light, 0);
        *present = wanted;
    }
}

void host_attach(retro_host *host, kvga_app *app, game_saves *saves)
{
    host->app = app;
    host->saves = saves;
    choices_record(&host->choices, kv_app_tape(app), &host->failure);
    take_preferences(host);
    controls_map(&host->controls, &host->options);
    if (host->update_hidden_options)
        host->update_hidden_options();
    sound_follow_rate(&host->sound, app, host->timing.sample_rate);
    run_ahead_init(host);
    kv_app_keep_encoders_as_pads(app, true);
    route_input(host);
}

void host_detach(retro_host *host)
{
    host_suspend(host, true);
    sound_finish(&host->sound);
    restart_rewind(host, false);
    host->app = NULL;
    host->saves = NULL;
}

void host_suspend(retro_host *host, bool suspended)
{
    host->suspended = suspended;
    run_ahead_interrupt(host);
    follow_options(host);
    route_input(host);
    hotkeys_withhold_all(&host->hotkeys);
    if (suspended) {
        keyboard_release(&host->keyboard);
        sound_pause(&host->sound);
        pass_rumble(host, false);
    }
}

static void read_mouse(retro_host *host, const kvga_mouse *mouse)
{
    const kvga_frame *picture = &host->video.picture;
    pointer_update(&host->pointer, mouse, &host->video);
    if (!host->pointer.touched)
        kvga_app_move_pointer(host->app, picture->w / 2, picture->h / 2);
    if (mouse->flags & KVGA_POINTER_ABSOLUTE)
        return;
    host->mouse_used |= host->pointer.reads_motion && mouse->buttons.pressed;
    /* A core that reads the movement too draws a pointer of its own. */
    if (host->pointer.reads_place && !host->pointer.reads_motion && (mouse->dx || mouse->dy))
        video_show_sight(&host->video, mouse->x, mouse->y);
}

static void read_keys(retro_host *host, const kvga_input *input)
{
    for (int i = 0; i < input->key_event_count; i++) {
        const kvga_key_event *event = &input->key_events[i];
        keyboard_send(&host->keyboard, *event);
        if (event->key == KVGA_KEYCODE_ESC && event->action == KVGA_KEY_DOWN &&
            !host->told_way_out) {
            video_notify(&host->video, "Hold Esc to leave. Ctrl+Alt+Esc opens the menu.");
            host->told_way_out = true;
        }
    }
}

hotkey host_read_input(retro_host *host)
{
    const kvga_input *input = kvga_app_input(host->app);
    follow_options(host);
    if (host->controls.pads_lent)
        hotkeys_withhold_all(&host->hotkeys);
    hotkey action = hotkeys_read(&host->hotkeys, input, host->typing);
    if (host->suspended)
        return action;
    controls_update(&host->controls, input, host->hotkeys.withheld);
    read_mouse(host, &input->mouse);
    if (host->typing)
        read_keys(host, input);
    return action;
}

/* A fixed number, and not as many as there is time for, so that a replay is exact. */
static int frames_to_run(const retro_host *host)
{
    const struct retro_fastforwarding_override *hurry = &host->hurry;
    if (hurry->fastforward && hurry->ratio >= 1)
        return (int)lroundf(fminf(hurry->ratio, MAX_FAST_FRAMES));
    if (hurry->fastforward && hurry->ratio >= 0)
        return MAX_FAST_FRAMES;
    bool asked = host->hotkeys.held == HOTKEY_FAST_FORWARD && !hurry->inhibit_toggle;
    return asked || hurry->fastforward ? host->preferences.fast_frames : 1;
}

/* Only a tick's worth of sound can be played, so that of the last frame is. */
static void run_fast(retro_host *host)
{
    run_ahead_interrupt(host);
    for (int left = host->tick_frames; left > 0 && !host->wants_to_quit; left--) {
        host->sound.dropped = left > 1;
        host_run_frame(host);
    }
}

static void go_forward(retro_host *host)
{
    host->tick_frames = frames_to_run(host);
    if (host->tick_frames == 1) {
        host->sound.dropped = false;
        run_ahead_frame(host);
    } else {
        run_fast(host);
    }
    rewind_note(&host->rewind, host->saves);
    choices_note_frame(&host->choices);
}

static void go_back(retro_host *host)
{
    host->tick_frames = 0;
    run_ahead_interrupt(host);
    if (host->rewind.budget == 0 && !host->rewind.going) {
        restart_rewind(host, true);
        bool can = host->core.serialize_size() > 0;
        video_notify(&host->video, can ? "Rewind is on from here" : "Cannot rewind");
    }
    if (rewind_step(&host->rewind, host->saves)) {
        host->sound.dropped = true;
        host_run_core(host);
        rewind_settle(&host->rewind, host->saves);
    }
}

bool host_tick(retro_host *host, kvga_error *error)
{
    ports_sync(&host->ports, &host->options, &host->core);
    bool back = host->hotkeys.held == HOTKEY_REWIND && host->preferences.rewind != REWIND_NEVER;
    if (back)
        go_back(host);
    else
        go_forward(host);

    route_input(host);
    pass_rumble(host, !back);
    kvga_app_set_tick_rate(host->app, host_tick_rate_mhz(host));
    if (host->wants_to_quit)
        kvga_app_quit(host->app);
    return host->failure.code == KVGA_OK ||
           kv_fail(error, host->failure.code, "%s", host->failure.message);
}
