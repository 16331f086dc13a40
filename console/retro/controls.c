#include "console/retro/controls.h"

#include <libretro.h>

#include "base/core.h"

enum { JOYPAD_BUTTONS = 16 };

/* By place: a RetroPad is lettered as a Super NES pad, with B at the bottom and Y on the left. */
static const struct {
    uint8_t pad, extra;
} sources[JOYPAD_BUTTONS] = {
    [RETRO_DEVICE_ID_JOYPAD_UP] = { .pad = KVGA_PAD_UP },
    [RETRO_DEVICE_ID_JOYPAD_DOWN] = { .pad = KVGA_PAD_DOWN },
    [RETRO_DEVICE_ID_JOYPAD_LEFT] = { .pad = KVGA_PAD_LEFT },
    [RETRO_DEVICE_ID_JOYPAD_RIGHT] = { .pad = KVGA_PAD_RIGHT },
    [RETRO_DEVICE_ID_JOYPAD_B] = { .pad = KVGA_PAD_B1 },
    [RETRO_DEVICE_ID_JOYPAD_A] = { .pad = KVGA_PAD_B2 },
    [RETRO_DEVICE_ID_JOYPAD_Y] = { .pad = KVGA_PAD_B3 },
    [RETRO_DEVICE_ID_JOYPAD_X] = { .pad = KVGA_PAD_B4 },
    [RETRO_DEVICE_ID_JOYPAD_L] = { .extra = KVGA_EXTRA_L },
    [RETRO_DEVICE_ID_JOYPAD_R] = { .extra = KVGA_EXTRA_R },
    [RETRO_DEVICE_ID_JOYPAD_START] = { .extra = KVGA_EXTRA_START },
    [RETRO_DEVICE_ID_JOYPAD_SELECT] = { .extra = KVGA_EXTRA_SELECT },
};

static const struct {
    hotkey action;
    uint8_t with_select;
    uint16_t key;
} hotkeys[] = {
    { HOTKEY_SAVE_STATE, KVGA_EXTRA_R, KVGA_KEYCODE_F2 },
    { HOTKEY_LOAD_STATE, KVGA_EXTRA_L, KVGA_KEYCODE_F4 },
    { HOTKEY_UNDO_SAVE, .key = KVGA_KEYCODE_F3 },
    { HOTKEY_UNDO_LOAD, .key = KVGA_KEYCODE_F5 },
};

static uint16_t joypad_buttons(uint8_t pad, uint8_t extra)
{
    uint16_t buttons = 0;
    for (int id = 0; id < JOYPAD_BUTTONS; id++)
        if ((pad & sources[id].pad) || (extra & sources[id].extra))
            buttons |= 1 << id;
    return buttons;
}

static bool went_down(const kvga_input *input, uint16_t key)
{
    for (int i = 0; i < input->key_event_count; i++)
        if (input->key_events[i].key == key && input->key_events[i].action == KVGA_KEY_DOWN)
            return true;
    return false;
}

static hotkey find_hotkey(retro_controls *controls, const kvga_input *input)
{
    kvga_buttons extra = input->pads[0].extra;
    controls->withheld &= extra.held;
    for (size_t i = 0; i < KV_COUNT(hotkeys); i++) {
        bool chord = !controls->chords_off && (extra.held & KVGA_EXTRA_SELECT) &&
                     (extra.pressed & hotkeys[i].with_select);
        if (chord)
            controls->withheld |= KVGA_EXTRA_SELECT | hotkeys[i].with_select;
        if (chord || went_down(input, hotkeys[i].key))
            return hotkeys[i].action;
    }
    return HOTKEY_NONE;
}

hotkey controls_update(retro_controls *controls, const kvga_input *input)
{
    hotkey action = find_hotkey(controls, input);
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        const kvga_pad *pad = &input->pads[player];
        uint8_t withheld = player == 0 ? controls->withheld : 0;
        controls->buttons[player] = joypad_buttons(pad->held, pad->extra.held & ~withheld);
    }
    return action;
}

int16_t controls_state(const retro_controls *controls, unsigned port, unsigned device, unsigned id)
{
    if (port >= KVGA_PLAYERS || (device & RETRO_DEVICE_MASK) != RETRO_DEVICE_JOYPAD)
        return 0;
    if (id == RETRO_DEVICE_ID_JOYPAD_MASK)
        return (int16_t)controls->buttons[port];
    return id < JOYPAD_BUTTONS && (controls->buttons[port] >> id & 1);
}
