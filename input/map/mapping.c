#include "input/map/mapping.h"

#include <libevdev/libevdev.h>
#include <stdio.h>

#include "base/text.h"

/* clang-format off */
const uint16_t kv_keyboard_layout[KVGA_PLAYERS][KV_CONTROLS] = {
    { [KV_UP] = KEY_UP, [KV_DOWN] = KEY_DOWN, [KV_LEFT] = KEY_LEFT, [KV_RIGHT] = KEY_RIGHT,
      [KV_B1] = KEY_LEFTCTRL, [KV_B2] = KEY_LEFTALT, [KV_B3] = KEY_SPACE, [KV_B4] = KEY_LEFTSHIFT,
      [KV_START] = KEY_1, [KV_SELECT] = KEY_5, [KV_L] = KEY_Z, [KV_R] = KEY_X },
    { [KV_UP] = KEY_R, [KV_DOWN] = KEY_F, [KV_LEFT] = KEY_D, [KV_RIGHT] = KEY_G,
      [KV_B1] = KEY_A, [KV_B2] = KEY_S, [KV_B3] = KEY_Q, [KV_B4] = KEY_W,
      [KV_START] = KEY_2, [KV_SELECT] = KEY_6, [KV_L] = KEY_E },
    { [KV_UP] = KEY_I, [KV_DOWN] = KEY_K, [KV_LEFT] = KEY_J, [KV_RIGHT] = KEY_L,
      [KV_B1] = KEY_RIGHTCTRL, [KV_B2] = KEY_RIGHTSHIFT,
      [KV_START] = KEY_3, [KV_SELECT] = KEY_7 },
    { [KV_UP] = KEY_KP8, [KV_DOWN] = KEY_KP2, [KV_LEFT] = KEY_KP4, [KV_RIGHT] = KEY_KP6,
      [KV_B1] = KEY_KP0, [KV_B2] = KEY_KPDOT, [KV_B3] = KEY_KPENTER,
      [KV_START] = KEY_4, [KV_SELECT] = KEY_8 },
};
/* clang-format on */

typedef struct binding {
    kv_control control;
    kv_source source;
} binding;

static const binding stick[] = {
    { KV_UP, { ABS_Y, -1 } },
    { KV_DOWN, { ABS_Y, 1 } },
    { KV_LEFT, { ABS_X, -1 } },
    { KV_RIGHT, { ABS_X, 1 } },
};

static const binding dpad[] = {
    { KV_UP, { ABS_HAT0Y, -1 } },   { KV_DOWN, { ABS_HAT0Y, 1 } },
    { KV_LEFT, { ABS_HAT0X, -1 } }, { KV_RIGHT, { ABS_HAT0X, 1 } },
    { KV_UP, { BTN_DPAD_UP } },     { KV_DOWN, { BTN_DPAD_DOWN } },
    { KV_LEFT, { BTN_DPAD_LEFT } }, { KV_RIGHT, { BTN_DPAD_RIGHT } },
};

/* How xpad reports the d-pads of wireless pads, dance mats and some sticks. */
static const binding xpad_dpad[] = {
    { KV_LEFT, { BTN_TRIGGER_HAPPY1 } },
    { KV_RIGHT, { BTN_TRIGGER_HAPPY2 } },
    { KV_UP, { BTN_TRIGGER_HAPPY3 } },
    { KV_DOWN, { BTN_TRIGGER_HAPPY4 } },
};

static const binding gamepad_buttons[] = {
    { KV_B1, { BTN_A } }, { KV_B2, { BTN_B } },        { KV_B3, { BTN_X } },
    { KV_B4, { BTN_Y } }, { KV_START, { BTN_START } }, { KV_SELECT, { BTN_SELECT } },
    { KV_L, { BTN_TL } }, { KV_L, { BTN_TL2 } },       { KV_L, { BTN_C } },
    { KV_R, { BTN_TR } }, { KV_R, { BTN_TR2 } },       { KV_R, { BTN_Z } },
};

/* The Picade's Coin and 1UP buttons. */
static const binding picade[] = { { KV_SELECT, { KEY_I } }, { KV_START, { KEY_O } } };

bool kv_same_source(kv_source a, kv_source b)
{
    return a.code == b.code && a.side == b.side;
}

bool kv_sources_add(kv_sources *sources, kv_source source)
{
    if (sources->count == KV_SOURCES)
        return false;
    sources->list[sources->count++] = source;
    return true;
}

int kv_mapping_seat_of(const kv_mapping *mapping, kv_source source)
{
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        for (int control = 0; control < KV_CONTROLS; control++)
            for (int i = 0; i < mapping->seats[seat][control].count; i++)
                if (kv_same_source(mapping->seats[seat][control].list[i], source))
                    return seat;
    return KV_NO_SEAT;
}

static void remove_source(kv_sources *sources, kv_source source)
{
    int kept = 0;
    for (int i = 0; i < sources->count; i++)
        if (!kv_same_source(sources->list[i], source))
            sources->list[kept++] = sources->list[i];
    sources->count = kept;
}

void kv_mapping_remove(kv_mapping *mapping, kv_source source)
{
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        for (int control = 0; control < KV_CONTROLS; control++)
            remove_source(&mapping->seats[seat][control], source);
}

int kv_mapping_seat_count(const kv_mapping *mapping)
{
    for (int seat = KVGA_PLAYERS - 1; seat >= 0; seat--)
        for (int control = 0; control < KV_CONTROLS; control++)
            if (mapping->seats[seat][control].count > 0)
                return seat + 1;
    return 0;
}

void kv_mapping_for_keyboard(kv_mapping *mapping)
{
    *mapping = (kv_mapping){ 0 };
    for (int seat = 0; seat < KVGA_PLAYERS; seat++)
        for (int control = 0; control < KV_CONTROLS; control++)
            if (kv_keyboard_layout[seat][control])
                kv_sources_add(&mapping->seats[seat][control],
                               (kv_source){ kv_keyboard_layout[seat][control] });
    kv_sources_add(&mapping->seats[0][KV_START], (kv_source){ KEY_ENTER });
}

static bool has_key(const struct libevdev *evdev, int code)
{
    return libevdev_has_event_code(evdev, EV_KEY, code);
}

static void bind_present(kv_mapping *mapping, const struct libevdev *evdev, const binding *bindings,
                         size_t count)
{
    for (const binding *each = bindings; each < bindings + count; each++) {
        if (!libevdev_has_event_code(evdev, each->source.side ? EV_ABS : EV_KEY, each->source.code))
            continue;
        kv_mapping_remove(mapping, each->source);
        kv_sources_add(&mapping->seats[0][each->control], each->source);
    }
}

static void guess_keyboard(kv_mapping *mapping, const struct libevdev *evdev)
{
    kv_mapping_for_keyboard(mapping);
    for (uint16_t key = KEY_ESC; key <= KEY_DELETE; key++)
        if (!has_key(evdev, key))
            kv_mapping_remove(mapping, (kv_source){ key });
    if (!has_key(evdev, KEY_K))
        bind_present(mapping, evdev, picade, KV_COUNT(picade));
}

/* Cheap pads and encoders number their buttons: face, one or two pairs of shoulders, then Select
 * and Start. */
static void bind_numbered_buttons(kv_mapping *mapping, const struct libevdev *evdev)
{
    static const kv_control of_eight[] = { KV_B1, KV_B2, KV_B3,     KV_B4,
                                           KV_L,  KV_R,  KV_SELECT, KV_START };
    static const kv_control of_ten[] = { KV_B1, KV_B2, KV_B3, KV_B4,     KV_L,
                                         KV_R,  KV_L,  KV_R,  KV_SELECT, KV_START };
    uint16_t buttons[KV_COUNT(of_ten)];
    size_t count = 0;
    for (uint16_t code = BTN_MISC; code <= KEY_MAX && count < KV_COUNT(buttons); code++) {
        bool numbered = code <= BTN_9 || (code >= BTN_JOYSTICK && code <= BTN_THUMBR) ||
                        code >= BTN_TRIGGER_HAPPY;
        if (numbered && has_key(evdev, code))
            buttons[count++] = code;
    }
    const kv_control *order = count > KV_COUNT(of_eight) ? of_ten : of_eight;
    for (size_t i = 0; i < count; i++)
        kv_sources_add(&mapping->seats[0][order[i]], (kv_source){ buttons[i] });
}

bool kv_has_named_buttons(const struct libevdev *evdev)
{
    return has_key(evdev, BTN_A) && !has_key(evdev, BTN_C);
}

static void guess_pad(kv_mapping *mapping, const struct libevdev *evdev)
{
    bind_present(mapping, evdev, stick, KV_COUNT(stick));
    if (kv_has_named_buttons(evdev) && !has_key(evdev, BTN_DPAD_UP) &&
        !libevdev_has_event_code(evdev, EV_ABS, ABS_HAT0X))
        bind_present(mapping, evdev, xpad_dpad, KV_COUNT(xpad_dpad));
    if (!kv_has_named_buttons(evdev) && !has_key(evdev, BTN_START))
        bind_numbered_buttons(mapping, evdev);
    else
        bind_present(mapping, evdev, gamepad_buttons, KV_COUNT(gamepad_buttons));
}

void kv_mapping_guess(kv_mapping *mapping, const struct libevdev *evdev, const kv_profile *profile)
{
    *mapping = (kv_mapping){ 0 };
    if (profile->keyboard)
        guess_keyboard(mapping, evdev);
    if (profile->keyboard || profile->pad)
        bind_present(mapping, evdev, dpad, KV_COUNT(dpad));
    if (profile->pad)
        guess_pad(mapping, evdev);
    else if (profile->keyboard) /* Any stick that a keyboard announces is not a real one. */
        bind_present(mapping, evdev, gamepad_buttons, KV_COUNT(gamepad_buttons));
}

kv_name kv_source_name(kv_source source)
{
    if (!source.side)
        return kv_code_name(EV_KEY, source.code);
    kv_name name;
    snprintf(name.text, sizeof name.text, "%c%.*s", source.side < 0 ? '-' : '+', KV_NAME_SIZE - 2,
             kv_code_name(EV_ABS, source.code).text);
    return name;
}

bool kv_source_parse(kv_bytes text, kv_source *source, kvga_error *error)
{
    source->side = kv_bytes_start_with(text, "+") - kv_bytes_start_with(text, "-");
    if (source->side)
        return kv_code_parse(EV_ABS, kv_bytes_after(text, 1), &source->code, error);
    if (kv_text_starts_with(text, "abs_"))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "say which end of the axis: -%.*s or +%.*s",
                       KV_SHOW(text), KV_SHOW(text));
    return kv_code_parse(EV_KEY, text, &source->code, error);
}
