#include "console/retro/controls.h"

static const struct {
    pad_bits ours;
    unsigned id;
} directions[] = {
    { KVGA_PAD_UP, RETRO_DEVICE_ID_JOYPAD_UP },
    { KVGA_PAD_DOWN, RETRO_DEVICE_ID_JOYPAD_DOWN },
    { KVGA_PAD_LEFT, RETRO_DEVICE_ID_JOYPAD_LEFT },
    { KVGA_PAD_RIGHT, RETRO_DEVICE_ID_JOYPAD_RIGHT },
};

/* By place: a RetroPad is lettered as a Super NES pad, with B at the bottom and Y on the left. An
 * option chooses the row whose button of the core's is pressed. */
static const struct {
    const char *key, *description;
    pad_bits ours;
    const char *theirs;
    unsigned id;
} buttons[MAPPED_BUTTONS] = {
    { "kmsvga_b1", "B1", KVGA_PAD_B1, "B", RETRO_DEVICE_ID_JOYPAD_B },
    { "kmsvga_b2", "B2", KVGA_PAD_B2, "A", RETRO_DEVICE_ID_JOYPAD_A },
    { "kmsvga_b3", "B3", KVGA_PAD_B3, "Y", RETRO_DEVICE_ID_JOYPAD_Y },
    { "kmsvga_b4", "B4", KVGA_PAD_B4, "X", RETRO_DEVICE_ID_JOYPAD_X },
    { "kmsvga_l", "L", EXTRA_BITS(KVGA_EXTRA_L), "L", RETRO_DEVICE_ID_JOYPAD_L },
    { "kmsvga_r", "R", EXTRA_BITS(KVGA_EXTRA_R), "R", RETRO_DEVICE_ID_JOYPAD_R },
    { "kmsvga_l2", "L2", EXTRA_BITS(KVGA_EXTRA_L2), "L2", RETRO_DEVICE_ID_JOYPAD_L2 },
    { "kmsvga_r2", "R2", EXTRA_BITS(KVGA_EXTRA_R2), "R2", RETRO_DEVICE_ID_JOYPAD_R2 },
    { "kmsvga_l3", "L3", EXTRA_BITS(KVGA_EXTRA_L3), "L3", RETRO_DEVICE_ID_JOYPAD_L3 },
    { "kmsvga_r3", "R3", EXTRA_BITS(KVGA_EXTRA_R3), "R3", RETRO_DEVICE_ID_JOYPAD_R3 },
    { "kmsvga_start", "Start", EXTRA_BITS(KVGA_EXTRA_START), "Start",
      RETRO_DEVICE_ID_JOYPAD_START },
    { "kmsvga_select", "Select", EXTRA_BITS(KVGA_EXTRA_SELECT), "Select",
      RETRO_DEVICE_ID_JOYPAD_SELECT },
};

/* Player 1's names stand for all. */
static const char *name_of(const struct retro_input_descriptor *names, unsigned id)
{
    for (const struct retro_input_descriptor *each = names; each && each->description; each++)
        if (each->port == 0 && each->device == RETRO_DEVICE_JOYPAD && each->id == id)
            return each->description;
    return NULL;
}

bool controls_declare(option_set *options, const struct retro_input_descriptor *names)
{
    struct retro_core_option_value values[] = { [MAPPED_BUTTONS] = { "none", "Nothing" } };
    for (int i = 0; i < MAPPED_BUTTONS; i++) {
        values[i].value = buttons[i].theirs;
        values[i].label = name_of(names, buttons[i].id);
    }
    options_forget(options, OPTIONS_BUTTONS);
    bool ok = true;
    for (int i = 0; ok && i < MAPPED_BUTTONS; i++)
        ok = options_add(options,
                         &(option_desc){ OPTIONS_BUTTONS, buttons[i].key, buttons[i].description,
                                         NULL, buttons[i].theirs, values, KV_COUNT(values) });
    return ok;
}

void controls_map(retro_controls *controls, const option_set *options)
{
    for (int i = 0; i < MAPPED_BUTTONS; i++)
        controls->mapping[i] = options_choice(options, buttons[i].key);
}

/* A trigger has a pressure before it counts as down. */
static int pressure_of(const kvga_pad *pad, pad_bits button)
{
    if (button == EXTRA_BITS(KVGA_EXTRA_L2) && pad->left_trigger)
        return pad->left_trigger;
    if (button == EXTRA_BITS(KVGA_EXTRA_R2) && pad->right_trigger)
        return pad->right_trigger;
    return pad_held(pad) & button ? KVGA_AXIS_MAX : 0;
}

static void press(retro_pad *theirs, unsigned id, const kvga_pad *pad, pad_bits button)
{
    if (pad_held(pad) & button)
        theirs->buttons |= 1 << id;
    theirs->pressures[id] = (int16_t)kv_max(theirs->pressures[id], pressure_of(pad, button));
}

static retro_pad translate(const int mapping[MAPPED_BUTTONS], const kvga_pad *pad,
                           pad_bits withheld)
{
    retro_pad theirs = { .sticks = { pad->left_stick, pad->right_stick } };
    for (size_t i = 0; i < KV_COUNT(directions); i++)
        press(&theirs, directions[i].id, pad, directions[i].ours & ~withheld);
    for (int i = 0; i < MAPPED_BUTTONS; i++)
        if (mapping[i] < MAPPED_BUTTONS)
            press(&theirs, buttons[mapping[i]].id, pad, buttons[i].ours & ~withheld);
    return theirs;
}

void controls_update(retro_controls *controls, const kvga_input *input,
                     const pad_bits withheld[KVGA_PLAYERS])
{
    static const kvga_pad idle;
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        const kvga_pad *pad = controls->pads_lent ? &idle : &input->pads[player];
        controls->pads[player] = translate(controls->mapping, pad, withheld[player]);
    }
}

int16_t controls_joypad(const retro_pad *pad, unsigned id)
{
    if (id == RETRO_DEVICE_ID_JOYPAD_MASK)
        return (int16_t)pad->buttons;
    return id < JOYPAD_BUTTONS && (pad->buttons >> id & 1);
}

int16_t controls_analog(const retro_pad *pad, unsigned index, unsigned id)
{
    if (index == RETRO_DEVICE_INDEX_ANALOG_BUTTON && id < JOYPAD_BUTTONS)
        return pad->pressures[id];
    if (index < KV_COUNT(pad->sticks) && id == RETRO_DEVICE_ID_ANALOG_X)
        return pad->sticks[index].x;
    if (index < KV_COUNT(pad->sticks) && id == RETRO_DEVICE_ID_ANALOG_Y)
        return pad->sticks[index].y;
    return 0;
}
