#include "input/map/panel.h"

#include <libevdev/libevdev.h>
#include <string.h>

enum {
    PERCENT = 100,
    RELEASE_PERCENT = 75, /* Of the dead zone: a stick on the edge must not chatter. */
    ULTIMARC = 0xd209,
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
    return key || !panel->settings->pad_keys ? key : kv_keyboard_layout[player][control];
}

static void hold_controls(kv_panel *panel, kv_device *device, int seat, uint16_t held)
{
    uint16_t changed = held ^ device->held[seat];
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

static bool any_active(const kv_device *device, const kv_sources *sources)
{
    for (const kv_source *each = sources->list; each < sources->list + sources->count; each++)
        if (each->side ? device->sides[each->code] == each->side : device->keys[each->code])
            return true;
    return false;
}

static void end_report(kv_panel *panel, kv_device *device)
{
    for (int seat = 0; seat < KVGA_PLAYERS; seat++) {
        if (device->players[seat] == KV_NO_PLAYER)
            continue;
        uint16_t held = 0;
        bool apart = panel->mode.keys_apart && !device->profile.pad;
        for (int control = 0; control < KV_CONTROLS && !apart; control++)
            held |= any_active(device, &device->mapping.seats[seat][control]) << control;
        device->settled |= held != 0;
        hold_controls(panel, device, seat, held);
    }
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
    return key == KEY_C && device->profile.vendor != ULTIMARC &&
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

static void key_event(kv_panel *panel, kv_device *device, uint16_t code, kvga_key_action action)
{
    /* A key that was down before we listened is not ours, and nor are its repeats and release. */
    if (device->keys[code] == (action == KVGA_KEY_DOWN))
        return;
    device->keys[code] = action != KVGA_KEY_UP;
    if (is_keyboard_key(code))
        keyboard_event(panel, device, (kvga_key_event){ code, action });
    if (action == KVGA_KEY_REPEAT)
        return;
    if (code >= BTN_LEFT && code < BTN_LEFT + KV_MOUSE_BUTTONS)
        kv_state_hold_mouse_button(&panel->state, code - BTN_LEFT, device->keys[code]);
    announce(panel, device, (kv_source){ code }, device->keys[code]);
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

int kv_panel_axis_side(const kv_panel *panel, const kv_device *device, uint16_t code, int32_t value)
{
    const struct input_absinfo *range = libevdev_get_abs_info(device->evdev, code);
    int dead_zone = panel->settings->dead_zone ? panel->settings->dead_zone : KV_DEFAULT_DEAD_ZONE;
    return range ? side_of(range, value, device->sides[code], dead_zone) : 0;
}

static void axis_event(kv_panel *panel, kv_device *device, uint16_t code, int32_t value)
{
    int before = (int)device->sides[code];
    int side = kv_panel_axis_side(panel, device, code, value);
    device->sides[code] = (int8_t)side;
    if (side != before && before)
        announce(panel, device, (kv_source){ code, before }, false);
    if (side != before && side)
        announce(panel, device, (kv_source){ code, side }, true);
}

static int64_t pixels_for(const kv_panel *panel, int counts, int *remainder)
{
    int speed = panel->settings->pointer_speed;
    int64_t hundredths = (int64_t)counts * (speed ? speed : KV_DEFAULT_POINTER_SPEED) + *remainder;
    *remainder = (int)(hundredths % PERCENT);
    return hundredths / PERCENT;
}

/* A window reports where its pointer is, apart from how the mouse moved. */
static void motion_event(kv_panel *panel, const kv_device *device, uint16_t code, int32_t value)
{
    int dx = code == REL_X ? value : 0;
    int dy = code == REL_Y ? value : 0;
    kv_state *state = &panel->state;
    kv_state_add_motion(state, dx, dy, code == REL_WHEEL ? value : 0);
    if (device->evdev)
        kv_state_move_pointer(state,
                              state->mouse.x + pixels_for(panel, dx, &panel->pointer_remainder.x),
                              state->mouse.y + pixels_for(panel, dy, &panel->pointer_remainder.y));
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
        motion_event(panel, device, code, value);
}

void kv_panel_release(kv_panel *panel, kv_device *device)
{
    for (int code = 0; code < KEY_CNT; code++)
        key_event(panel, device, code, KVGA_KEY_UP);
    memset(device->sides, 0, sizeof device->sides);
    end_report(panel, device);
}

void kv_panel_set_mode(kv_panel *panel, kv_panel_mode mode)
{
    panel->mode = mode;
    for (kv_device *device = panel->devices; device; device = device->next)
        end_report(panel, device);
}

static void arrange(kv_panel *panel)
{
    unsigned reserved = 0;
    for (size_t i = 0; i < panel->rules.list.count; i++)
        if (panel->rules.list.items[i].player)
            reserved |= 1U << (panel->rules.list.items[i].player - 1);
    kv_seating_arrange(&panel->seating, panel->devices, reserved);
}

static void map(const kv_panel *panel, kv_device *device)
{
    device->mapping = device->guess;
    device->pinned_player = kv_rules_apply(&panel->rules, &device->profile, &device->mapping);
}

bool kv_panel_add(kv_panel *panel, kv_device *device)
{
    map(panel, device);
    if (device->profile.ignored)
        return false;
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
