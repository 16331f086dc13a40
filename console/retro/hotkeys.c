#include "console/retro/hotkeys.h"

enum {
    LEAVE_TICKS = 60,
    SELECT = EXTRA_BITS(KVGA_EXTRA_SELECT),
    LEAVE_BUTTONS = SELECT | EXTRA_BITS(KVGA_EXTRA_START),
};

typedef struct binding {
    hotkey action;
    uint16_t key;
    pad_bits with_select; /* On player 1's pad. */
    enum { ONCE, REPEATS, HELD } manner;
    bool while_typing; /* libretro has no code for the key. */
} binding;

static const binding bindings[] = {
    { HOTKEY_MENU, KVGA_KEYCODE_F1, KVGA_PAD_B4 },
    { HOTKEY_MENU, KVGA_KEYCODE_TAB, KVGA_PAD_B2 },
    { HOTKEY_PAUSE, KVGA_KEYCODE_P },
    { HOTKEY_PAUSE, KVGA_KEYCODE_PAUSE },
    { HOTKEY_LEAVE, KVGA_KEYCODE_ESC },
    { HOTKEY_VOLUME_UP, KVGA_KEYCODE_VOLUMEUP, .manner = REPEATS, true },
    { HOTKEY_VOLUME_DOWN, KVGA_KEYCODE_VOLUMEDOWN, .manner = REPEATS, true },
    { HOTKEY_MUTE, KVGA_KEYCODE_MUTE, .while_typing = true },
    { HOTKEY_SAVE_STATE, KVGA_KEYCODE_F2, EXTRA_BITS(KVGA_EXTRA_R) },
    { HOTKEY_LOAD_STATE, KVGA_KEYCODE_F4, EXTRA_BITS(KVGA_EXTRA_L) },
    { HOTKEY_UNDO_SAVE, KVGA_KEYCODE_F3 },
    { HOTKEY_UNDO_LOAD, KVGA_KEYCODE_F5 },
    { HOTKEY_REWIND, KVGA_KEYCODE_F6, KVGA_PAD_LEFT, HELD },
    { HOTKEY_FAST_FORWARD, KVGA_KEYCODE_F7, KVGA_PAD_RIGHT, HELD },
};

static bool has_event(const kvga_input *input, uint16_t key, kvga_key_action action)
{
    for (int i = 0; i < input->key_event_count; i++)
        if (input->key_events[i].key == key && input->key_events[i].action == action)
            return true;
    return false;
}

static bool key_calls(const binding *bound, const kvga_input *input)
{
    if (bound->manner == HELD)
        return kvga_key_held(input, bound->key);
    return has_event(input, bound->key, KVGA_KEY_DOWN) ||
           (bound->manner == REPEATS && has_event(input, bound->key, KVGA_KEY_REPEAT));
}

static bool chord_calls(const binding *bound, const retro_hotkeys *self, const kvga_pad *pad,
                        hotkey was_held)
{
    if (!(pad_held(pad) & SELECT))
        return false;
    pad_bits pressed = pad->pressed | EXTRA_BITS(pad->extra.pressed);
    pad_bits going_on = bound->action == was_held ? self->withheld[0] : 0;
    return (pressed | going_on) & bound->with_select;
}

static hotkey read_bindings(retro_hotkeys *self, const kvga_input *input, bool typing)
{
    hotkey was_held = self->held;
    self->held = HOTKEY_NONE;
    for (size_t i = 0; i < KV_COUNT(bindings); i++) {
        const binding *bound = &bindings[i];
        bool barred = self->chords_off && bound->action >= HOTKEY_SAVE_STATE;
        if (barred && bound->manner == HELD)
            continue;
        if (!barred && chord_calls(bound, self, &input->pads[0], was_held))
            self->withheld[0] |= SELECT | bound->with_select;
        else if ((typing && !bound->while_typing) || !key_calls(bound, input))
            continue;
        if (bound->manner != HELD)
            return bound->action;
        self->held = bound->action;
    }
    return HOTKEY_NONE;
}

static bool either_held(const kvga_input *input, uint16_t left, uint16_t right)
{
    return kvga_key_held(input, left) || kvga_key_held(input, right);
}

static bool typist_calls_menu(const kvga_input *input)
{
    bool ctrl_alt = either_held(input, KVGA_KEYCODE_LEFTCTRL, KVGA_KEYCODE_RIGHTCTRL) &&
                    either_held(input, KVGA_KEYCODE_LEFTALT, KVGA_KEYCODE_RIGHTALT);
    return has_event(input, KVGA_KEYCODE_SCROLLLOCK, KVGA_KEY_DOWN) ||
           (ctrl_alt && has_event(input, KVGA_KEYCODE_ESC, KVGA_KEY_DOWN));
}

hotkey hotkeys_read(retro_hotkeys *self, const kvga_input *input, bool typing)
{
    bool menu = typing && typist_calls_menu(input);
    bool leaving = typing && kvga_key_held(input, KVGA_KEYCODE_ESC);
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        const kvga_pad *pad = &input->pads[player];
        self->withheld[player] &= pad_held(pad);
        menu |= (pad->system.pressed & KVGA_SYSTEM_HOME) != 0;
        leaving |= (pad_held(pad) & LEAVE_BUTTONS) == LEAVE_BUTTONS;
    }
    hotkey action = read_bindings(self, input, typing);
    self->leave_ticks = leaving ? self->leave_ticks + 1 : 0;
    if (self->leave_ticks == LEAVE_TICKS)
        return HOTKEY_LEAVE;
    return menu ? HOTKEY_MENU : action;
}

void hotkeys_withhold_all(retro_hotkeys *self)
{
    for (int player = 0; player < KVGA_PLAYERS; player++)
        self->withheld[player] = UINT16_MAX;
    self->held = HOTKEY_NONE;
}
