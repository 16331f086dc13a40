#include "input/map/panel.h"

#include <libevdev/libevdev.h>
#include <stdio.h>

#include "input/map/axes.h"
#include "input/map/layouts.h"
#include "input/map/pointer.h"

enum {
    PERCENT = 100,
    RELEASE_PERCENT = 75, /* Of the dead zone: a stick on the edge must not chatter. */
    SLACK_SHARE = 3,      /* An analogue stick is at rest within a third of the dead zone. */
    TRIGGER_PULL = KVGA_AXIS_MAX / 4,
};

bool kv_panel_init(kv_panel *panel, const kv_input_settings *settings, kvga_error *error)
{
    panel->settings = settings;
    kv_keymap_init(&panel->keymap);
    return kv_rules_copy(&panel->rules, &settings->rules, error);
}

void kv_panel_finish(kv_panel *panel)
{
    kv_rules_finish(&panel->rules);
}

static uint16_t key_for_control(const kv_panel *panel, int player, kv_control control)
{
    uint16_t key = panel->rules.pad_keys[player][control];
    if (key || !panel->settings->pad_keys)
        return key;
    return kv_layout_of(&(kv_profile){ 0 }).keys[player][control];
}

static void hold_controls(kv_panel *panel, kv_device *device, int seat, uint32_t held)
{
    uint32_t changed = held ^ device->held[seat];
    int player = device->players[seat];
    device->held[seat] = held;
    for (int control = 0; control < KV_CONTROLS; control++) {
        if (!(changed >> control & 1))
            continue;
        bool down = held >> control & 1;
        kv_state_hold_control(&panel->state, player, control, down);
        uint16_t key = key_for_control(panel, player, control);
        if (key && device->profile.pad)
            kv_state_key(&panel->state,
                         (kvga_key_event){ key, down ? KVGA_KEY_DOWN : KVGA_KEY_UP });
    }
}

/* A trigger that is held lets go a little sooner than it took hold. */
static bool is_active(const kv_device *device, kv_source source, bool held)
{
    if (!source.side)
        return device->keys[source.code].presses;
    if (!source.whole)
        return device->axes[source.code].side == source.side;
    return kv_axis_travel(device, source) >
           TRIGGER_PULL * (held ? RELEASE_PERCENT : PERCENT) / PERCENT;
}

static bool is_left_stick(const kv_sources *jobs, kv_source source)
{
    for (int end = 0; end < KV_STICK_ENDS; end++)
        if (kv_sources_have(&jobs[KV_LEFT_STICK + end], source))
            return true;
    return false;
}

/* An encoder announces a hat that nothing is wired to. */
static bool keeps_stick_apart(const kv_panel *panel, const kv_device *device,
                              const kv_sources *jobs)
{
    const kv_sources *up = &jobs[KV_UP];
    for (int i = 0; i < up->count && panel->mode.stick_apart && !device->profile.encoder; i++)
        if (!is_left_stick(jobs, up->list[i]))
            return true;
    return false;
}

static uint32_t controls_of(const kv_panel *panel, const kv_device *device, int seat)
{
    const kv_sources *jobs = device->mapping.seats[seat];
    bool stick_apart = keeps_stick_apart(panel, device, jobs);
    uint32_t held = 0;
    for (int control = 0; control < KV_CONTROLS; control++) {
        for (int i = 0; i < jobs[control].count; i++) {
            kv_source source = jobs[control].list[i];
            if (is_active(device, source, device->held[seat] >> control & 1) &&
                !(stick_apart && is_left_stick(jobs, source)))
                held |= 1U << control;
        }
    }
    return held;
}

static void end_report(kv_panel *panel, kv_device *device)
{
    for (int seat = 0; seat < KVGA_PLAYERS; seat++) {
        if (device->players[seat] == KV_NO_PLAYER)
            continue;
        uint32_t held = controls_of(panel, device, seat);
        device->settled |= held != 0;
        hold_controls(panel, device, seat, held);
    }
    if (device->aims)
        kv_pointer_aim(panel, device);
    device->aims = false;
    kv_state_commit(&panel->state);
}

static void announce(kv_panel *panel, const kv_device *device, kv_source source, bool active)
{
    if (panel->listener.changed)
        panel->listener.changed(panel->listener.user, device, source, active);
}

static bool is_down(const kv_panel *panel, uint16_t key)
{
    return panel->state.key_holders[key] > 0;
}

static bool is_ctrl_down(const kv_panel *panel)
{
    return is_down(panel, KEY_LEFTCTRL) || is_down(panel, KEY_RIGHTCTRL);
}

static uint32_t typed_character(const kv_panel *panel, uint16_t key)
{
    if (is_ctrl_down(panel) || is_down(panel, KEY_LEFTALT))
        return 0;
    int modifiers = is_down(panel, KEY_RIGHTALT) ? KV_ALTGR : 0;
    if (is_down(panel, KEY_LEFTSHIFT) || is_down(panel, KEY_RIGHTSHIFT))
        modifiers |= KV_SHIFT;
    return kv_keymap_character(&panel->keymap, key, modifiers, panel->caps_lock);
}

static int function_key_number(uint16_t key)
{
    if (key >= KEY_F1 && key <= KEY_F10)
        return key - KEY_F1 + 1;
    return key == KEY_F11 || key == KEY_F12 ? key - KEY_F11 + 11 : 0;
}

/* Left Ctrl is fire. Where C is a game's button too, as the seventh is on an I-PAC, the two
 * together are play and not an interrupt. */
static bool is_interrupt(const kv_device *device, uint16_t key)
{
    return key == KEY_C && !device->profile.encoder &&
           kv_mapping_seat_of(&device->mapping, (kv_source){ KEY_C }) == KV_NO_SEAT;
}

static void notice_hotkeys(kv_panel *panel, const kv_device *device, uint16_t key)
{
    panel->caps_lock ^= key == KEY_CAPSLOCK;
    if (!is_ctrl_down(panel))
        return;
    if (!is_down(panel, KEY_LEFTALT) && !is_down(panel, KEY_RIGHTALT))
        panel->hotkeys.interrupt |= is_interrupt(device, key);
    else if (function_key_number(key))
        panel->hotkeys.vt = function_key_number(key);
}

/* A window types by the desktop's layout, and leaves shortcuts to the desktop. */
static void keyboard_event(kv_panel *panel, const kv_device *device, kvga_key_event event)
{
    if (device->evdev && event.action == KVGA_KEY_DOWN)
        notice_hotkeys(panel, device, event.key);
    if (device->evdev && event.action != KVGA_KEY_UP)
        event.character = typed_character(panel, event.key);
    kv_state_key(&panel->state, event);
}

static bool is_keyboard_key(uint16_t code)
{
    return code < BTN_MISC || (code >= KEY_OK && code < BTN_DPAD_UP);
}

static bool presses_pads(const kv_panel *panel, const kv_device *device)
{
    return !panel->mode.keys_apart || device->profile.pad ||
           (panel->mode.encoders_stay_pads && device->profile.encoder);
}

static kv_key pressed_key(const kv_panel *panel, const kv_device *device, uint16_t code)
{
    bool presses = presses_pads(panel, device);
    bool only_presses = presses && panel->mode.keys_apart && panel->mode.encoders_stay_pads &&
                        kv_mapping_seat_of(&device->mapping, (kv_source){ code }) != KV_NO_SEAT;
    return (kv_key){ true, presses, is_keyboard_key(code) && !only_presses };
}

static void key_event(kv_panel *panel, kv_device *device, uint16_t code, kvga_key_action action)
{
    kv_key *key = &device->keys[code];
    /* A key that was down before we listened is not ours, and nor are its repeats and release. */
    if (key->down == (action == KVGA_KEY_DOWN))
        return;
    if (action == KVGA_KEY_DOWN)
        *key = pressed_key(panel, device, code);
    if (key->types)
        keyboard_event(panel, device, (kvga_key_event){ code, action });
    if (action == KVGA_KEY_REPEAT)
        return;
    if (action == KVGA_KEY_UP)
        *key = (kv_key){ 0 };

    int button = kv_pointer_button(device, code);
    if (button >= 0) {
        kv_state_hold_mouse_button(&panel->state, button, key->down);
        device->aims |= device->profile.pointer && key->down;
    }
    announce(panel, device, (kv_source){ code }, key->down);
}

/* Doubled values keep the centre whole. A value outside the range is simply far out. */
static int side_of(const struct input_absinfo *range, int32_t value, int side_before, int dead_zone)
{
    int64_t offset = 2 * (int64_t)value - range->minimum - range->maximum;
    int64_t edge = ((int64_t)range->maximum - range->minimum) * dead_zone;
    int side = (offset > 0) - (offset < 0);
    if (side == side_before)
        edge = edge * RELEASE_PERCENT / PERCENT;
    return offset * side * PERCENT > edge ? side : 0;
}

static int dead_zone_of(const kv_panel *panel)
{
    return panel->settings->dead_zone ? panel->settings->dead_zone : KV_DEFAULT_DEAD_ZONE;
}

int kv_panel_axis_side(const kv_panel *panel, const kv_device *device, uint16_t code, int32_t value)
{
    const struct input_absinfo *range = libevdev_get_abs_info(device->evdev, code);
    return range ? side_of(range, value, device->axes[code].side, dead_zone_of(panel)) : 0;
}

static void axis_event(kv_panel *panel, kv_device *device, uint16_t code, int32_t value)
{
    int before = (int)device->axes[code].side;
    int side = kv_panel_axis_side(panel, device, code, value);
    device->axes[code] =
        (kv_axis){ kv_axis_position(device->evdev, code, value), (int8_t)side, true };
    if (device->profile.pointer && (code == ABS_X || code == ABS_Y)) {
        device->aims = true;
        return;
    }
    if (side != before && before)
        announce(panel, device, (kv_source){ code, (int8_t)before }, false);
    if (side != before && side)
        announce(panel, device, (kv_source){ code, (int8_t)side }, true);
}

void kv_panel_event(kv_panel *panel, kv_device *device, uint16_t type, uint16_t code, int32_t value)
{
    if (type == EV_SYN && code == SYN_REPORT)
        end_report(panel, device);
    else if (type == EV_KEY && code < KEY_CNT)
        key_event(panel, device, code, kv_clamp(value, KVGA_KEY_UP, KVGA_KEY_REPEAT));
    else if (type == EV_ABS && code < ABS_CNT && device->evdev)
        axis_event(panel, device, code, value);
    else if (type == EV_REL)
        kv_pointer_move(panel, device, code, value);
}

void kv_panel_release(kv_panel *panel, kv_device *device)
{
    for (int code = 0; code < KEY_CNT; code++)
        key_event(panel, device, code, KVGA_KEY_UP);
    for (int code = 0; code < ABS_CNT; code++)
        device->axes[code] = (kv_axis){ .position = device->axes[code].position };
    end_report(panel, device);
}

void kv_panel_set_mode(kv_panel *panel, kv_panel_mode mode)
{
    panel->mode = mode;
    for (kv_device *device = panel->devices; device; device = device->next) {
        for (int code = 0; code < KEY_CNT; code++)
            device->keys[code].presses &= presses_pads(panel, device);
        end_report(panel, device);
    }
}

static void arrange(kv_panel *panel)
{
    unsigned reserved = 0;
    for (size_t i = 0; i < panel->rules.list.count; i++)
        if (panel->rules.list.items[i].player)
            reserved |= 1U << (panel->rules.list.items[i].player - 1);
    kv_seating_arrange(&panel->seating, panel->devices, reserved);
}

static bool lacks(const kv_panel *panel, const kv_device *device, kv_control control)
{
    return device->mapping.seats[0][control].count == 0 &&
           !kv_rules_state(&panel->rules, &device->profile, control);
}

static void map(const kv_panel *panel, kv_device *device)
{
    device->mapping = device->guess;
    device->pinned_player = kv_rules_apply(&panel->rules, &device->profile, &device->mapping);
    device->incomplete = device->profile.pad && !device->profile.doubtful &&
                         (lacks(panel, device, KV_START) || lacks(panel, device, KV_SELECT));
}

/* A touch that differs from the last on one axis reports that axis alone. */
static void recall_aim(kv_device *device)
{
    for (int code = ABS_X; code <= ABS_Y; code++) {
        int value = libevdev_get_event_value(device->evdev, EV_ABS, code);
        device->axes[code].position = kv_axis_position(device->evdev, code, value);
    }
}

bool kv_panel_add(kv_panel *panel, kv_device *device)
{
    map(panel, device);
    if (device->profile.ignored)
        return false;
    if (device->profile.pointer)
        recall_aim(device);
    kv_device **end = &panel->devices;
    while (*end)
        end = &(*end)->next;
    *end = device;
    arrange(panel);
    return true;
}

void kv_panel_remove(kv_panel *panel, kv_device *device)
{
    kv_panel_release(panel, device);
    kv_device **link = &panel->devices;
    while (*link != device)
        link = &(*link)->next;
    *link = device->next;
    kv_seating_leave(&panel->seating, panel->devices, device);
    arrange(panel);
}

void kv_panel_remap(kv_panel *panel)
{
    for (kv_device *device = panel->devices; device; device = device->next) {
        kv_panel_release(panel, device);
        map(panel, device);
        device->settled &= device->profile.pad && !device->pinned_player;
    }
    arrange(panel);
}

/* A device that only may be a pad counts once it has been played with. */
static bool is_connected(const kv_device *device)
{
    if (device->profile.pad)
        return !device->profile.doubtful || device->settled;
    return device->profile.encoder && device->mapping.seats[0][KV_B1].count > 0;
}

/* A pad comes before an encoder that serves the same player. */
static const kv_device *device_of(const kv_panel *panel, int player)
{
    const kv_device *found = NULL;
    for (const kv_device *device = panel->devices; device; device = device->next)
        for (int seat = 0; seat < KVGA_PLAYERS; seat++)
            if (device->players[seat] == player && is_connected(device) &&
                (!found || (device->profile.pad && !found->profile.pad)))
                found = device;
    return found;
}

static void finish_pad(const kv_panel *panel, int player, kvga_pad *pad)
{
    int slack = KVGA_AXIS_MAX * dead_zone_of(panel) / (PERCENT * SLACK_SHARE);
    for (const kv_device *device = panel->devices; device; device = device->next)
        for (int seat = 0; seat < KVGA_PLAYERS; seat++)
            if (device->players[seat] == player)
                kv_axes_read(device, seat, slack, pad);
    if (!pad->left_trigger && pad->extra.held & KVGA_EXTRA_L2)
        pad->left_trigger = KVGA_AXIS_MAX;
    if (!pad->right_trigger && pad->extra.held & KVGA_EXTRA_R2)
        pad->right_trigger = KVGA_AXIS_MAX;
    pad->connected = device_of(panel, player);
}

void kv_panel_snapshot(kv_panel *panel, kvga_input *input)
{
    kv_state_snapshot(&panel->state, input);
    for (int player = 0; player < KVGA_PLAYERS; player++)
        finish_pad(panel, player, &input->pads[player]);
}

void kv_panel_name_pads(const kv_panel *panel, kv_pad_names *names)
{
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        const kv_device *device = device_of(panel, player);
        const char *name = device ? device->profile.name : "";
        snprintf(names->of[player], KV_LABEL_SIZE, "%s", device && !*name ? "Pad" : name);
    }
}
