#include "input/map/guess.h"

#include <libevdev/libevdev.h>

#include "input/map/layouts.h"

enum { SONY = 0x054c, NINTENDO = 0x057e };

typedef struct binding {
    kv_control control;
    kv_source source;
} binding;

static const binding stick_directions[] = {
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

/* The same codes on handhelds that have no BTN_START. */
static const binding handheld_buttons[] = {
    { KV_SELECT, { BTN_TRIGGER_HAPPY1 } }, { KV_START, { BTN_TRIGGER_HAPPY2 } },
    { KV_L3, { BTN_TRIGGER_HAPPY3 } },     { KV_R3, { BTN_TRIGGER_HAPPY4 } },
    { KV_HOME, { BTN_TRIGGER_HAPPY5 } },
};

static const binding named_buttons[] = {
    { KV_B1, { BTN_A } },      { KV_B2, { BTN_B } },        { KV_B3, { BTN_X } },
    { KV_B4, { BTN_Y } },      { KV_START, { BTN_START } }, { KV_SELECT, { BTN_SELECT } },
    { KV_L, { BTN_TL } },      { KV_L, { BTN_C } },         { KV_L2, { BTN_TL2 } },
    { KV_R, { BTN_TR } },      { KV_R, { BTN_Z } },         { KV_R2, { BTN_TR2 } },
    { KV_L3, { BTN_THUMBL } }, { KV_R3, { BTN_THUMBR } },   { KV_HOME, { BTN_MODE } },
};

/* BTN_X is BTN_NORTH, but lies on the left of an Xbox or Android pad. */
static const binding buttons_by_place[] = { { KV_B3, { BTN_WEST } }, { KV_B4, { BTN_NORTH } } };

/* Pads made for Android send a phone's keys, and the Wii's Plus and Minus are a media player's. */
static const binding borrowed_keys[] = {
    { KV_SELECT, { KEY_BACK } },
    { KV_HOME, { KEY_HOMEPAGE } },
    { KV_START, { KEY_NEXT } },
    { KV_SELECT, { KEY_PREVIOUS } },
};

static const binding xbox_triggers[] = {
    { KV_L2, { ABS_Z, 1, .whole = true } },
    { KV_R2, { ABS_RZ, 1, .whole = true } },
};

static const binding android_triggers[] = {
    { KV_L2, { ABS_BRAKE, 1, .whole = true } },
    { KV_R2, { ABS_GAS, 1, .whole = true } },
};

/* The Picade's Coin and 1UP buttons. */
static const binding picade[] = { { KV_SELECT, { KEY_I } }, { KV_START, { KEY_O } } };

/* What numbered buttons usually are. */
static const kv_control small_pad[] = {
    KV_B1, KV_B2, KV_B3, KV_B4, KV_L, KV_R, KV_SELECT, KV_START
};
static const kv_control xbox_pad[] = { KV_B1,     KV_B2,    KV_B3, KV_B4, KV_L,   KV_R,
                                       KV_SELECT, KV_START, KV_L3, KV_R3, KV_HOME };
static const kv_control encoder[] = { KV_B1, KV_B2,     KV_B3,    KV_B4, KV_L,  KV_R,   KV_L2,
                                      KV_R2, KV_SELECT, KV_START, KV_L3, KV_R3, KV_HOME };
static const kv_control ps3_pad[] = { KV_B3, KV_B1,     KV_B2,    KV_B4, KV_L,  KV_R,   KV_L2,
                                      KV_R2, KV_SELECT, KV_START, KV_L3, KV_R3, KV_HOME };

static bool has_axes(const struct libevdev *evdev, int first, int second)
{
    return libevdev_has_event_code(evdev, EV_ABS, first) &&
           libevdev_has_event_code(evdev, EV_ABS, second);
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

static void guess_keyboard(kv_mapping *mapping, const struct libevdev *evdev,
                           const kv_profile *profile)
{
    kv_mapping_for_keyboard(mapping, profile);
    for (uint16_t key = KEY_ESC; key <= KEY_DELETE; key++)
        if (!kv_has_key(evdev, key))
            kv_mapping_remove(mapping, (kv_source){ key });
    if (!kv_has_key(evdev, KEY_K))
        bind_present(mapping, evdev, picade, KV_COUNT(picade));
}

bool kv_has_named_buttons(const struct libevdev *evdev)
{
    return kv_has_key(evdev, BTN_A) && !kv_has_key(evdev, BTN_C);
}

/* The generic driver counts a "Game Pad" out from BTN_A, with no gaps. Android's layout is the one
 * for which the names come out true, and it runs to BTN_THUMBR. */
static bool has_numbered_buttons(const struct libevdev *evdev)
{
    if (kv_has_named_buttons(evdev))
        return false;
    int gap = BTN_A;
    while (gap <= BTN_THUMBR && kv_has_key(evdev, gap))
        gap++;
    return gap <= BTN_THUMBR && (!kv_has_key(evdev, BTN_START) || gap > BTN_START);
}

static bool has_xbox_axes(const struct libevdev *evdev)
{
    return has_axes(evdev, ABS_RX, ABS_RY) && has_axes(evdev, ABS_Z, ABS_RZ);
}

static void bind_in_order(kv_mapping *mapping, const uint16_t *buttons, int count,
                          const kv_control *order)
{
    for (int i = 0; i < count; i++)
        kv_sources_add(&mapping->seats[0][order[i]], (kv_source){ buttons[i] });
}

static void bind_numbered_buttons(kv_mapping *mapping, const struct libevdev *evdev)
{
    enum { UP_TO_START = 10, PS3_FEWEST = 12, ONE_PLAYER_MOST = 16 };
    uint16_t buttons[ONE_PLAYER_MOST + 1];
    int count = 0;
    for (uint16_t code = BTN_MISC; code <= KEY_MAX && count <= ONE_PLAYER_MOST; code++) {
        bool numbered = code <= BTN_9 || (code >= BTN_JOYSTICK && code <= BTN_THUMBR) ||
                        code >= BTN_TRIGGER_HAPPY;
        if (numbered && kv_has_key(evdev, code))
            buttons[count++] = code;
    }
    if (count <= (int)KV_COUNT(small_pad)) {
        bind_in_order(mapping, buttons, count, small_pad);
    } else if (count > ONE_PLAYER_MOST) { /* The later ones may be a second player's. */
        bind_in_order(mapping, buttons, UP_TO_START, encoder);
    } else if (buttons[0] == BTN_A && count >= PS3_FEWEST) {
        bind_in_order(mapping, buttons, kv_min(count, KV_COUNT(ps3_pad)), ps3_pad);
    } else if (buttons[0] == BTN_A && has_xbox_axes(evdev)) {
        bind_in_order(mapping, buttons, count, xbox_pad);
        bind_present(mapping, evdev, xbox_triggers, KV_COUNT(xbox_triggers));
    } else {
        bind_in_order(mapping, buttons, kv_min(count, KV_COUNT(encoder)), encoder);
    }
}

/* As Sony's and Nintendo's drivers do, and the device trees of handhelds and hats. */
static bool names_buttons_by_place(const struct libevdev *evdev)
{
    int vendor = libevdev_get_id_vendor(evdev), bus = libevdev_get_id_bustype(evdev);
    return kv_has_named_buttons(evdev) && (vendor == SONY || vendor == NINTENDO || bus == BUS_HOST);
}

static void bind_named_buttons(kv_mapping *mapping, const struct libevdev *evdev)
{
    bind_present(mapping, evdev, named_buttons, KV_COUNT(named_buttons));
    if (names_buttons_by_place(evdev))
        bind_present(mapping, evdev, buttons_by_place, KV_COUNT(buttons_by_place));
}

static void guess_named_pad(kv_mapping *mapping, const struct libevdev *evdev)
{
    bind_named_buttons(mapping, evdev);
    bool has_dpad = kv_has_key(evdev, BTN_DPAD_UP) || has_axes(evdev, ABS_HAT0X, ABS_HAT0Y);
    if (has_dpad && !kv_has_key(evdev, BTN_START))
        bind_present(mapping, evdev, handheld_buttons, KV_COUNT(handheld_buttons));
    if (!has_dpad && kv_has_named_buttons(evdev))
        bind_present(mapping, evdev, xpad_dpad, KV_COUNT(xpad_dpad));
    if (has_axes(evdev, ABS_BRAKE, ABS_GAS))
        bind_present(mapping, evdev, android_triggers, KV_COUNT(android_triggers));
    else if (has_xbox_axes(evdev) && kv_has_named_buttons(evdev))
        bind_present(mapping, evdev, xbox_triggers, KV_COUNT(xbox_triggers));
}

/* False if the device lacks either axis, or one has a job already. */
static bool bind_stick(kv_mapping *mapping, const struct libevdev *evdev, int stick, uint16_t x,
                       uint16_t y)
{
    if (!has_axes(evdev, x, y) ||
        (stick == KV_RIGHT_STICK && kv_mapping_seat_of(mapping, (kv_source){ x, 1 }) != KV_NO_SEAT))
        return false;
    kv_sources *ends = &mapping->seats[0][stick];
    kv_sources_add(&ends[KV_STICK_LEFT], (kv_source){ x, -1 });
    kv_sources_add(&ends[KV_STICK_RIGHT], (kv_source){ x, 1 });
    kv_sources_add(&ends[KV_STICK_UP], (kv_source){ y, -1 });
    kv_sources_add(&ends[KV_STICK_DOWN], (kv_source){ y, 1 });
    return true;
}

static void guess_pad(kv_mapping *mapping, const struct libevdev *evdev, const kv_profile *profile)
{
    if (has_numbered_buttons(evdev))
        bind_numbered_buttons(mapping, evdev);
    else
        guess_named_pad(mapping, evdev);
    bind_present(mapping, evdev, borrowed_keys, KV_COUNT(borrowed_keys));
    kv_mapping_fill_shoulders(mapping);
    if (profile->pointer) /* A light gun's axes are its aim. */
        return;
    bind_present(mapping, evdev, stick_directions, KV_COUNT(stick_directions));
    bind_stick(mapping, evdev, KV_LEFT_STICK, ABS_X, ABS_Y);
    /* An encoder's further axes are unwired, and may pick up noise. */
    if (!profile->encoder && !bind_stick(mapping, evdev, KV_RIGHT_STICK, ABS_Z, ABS_RZ))
        bind_stick(mapping, evdev, KV_RIGHT_STICK, ABS_RX, ABS_RY);
}

void kv_mapping_guess(kv_mapping *mapping, const struct libevdev *evdev, const kv_profile *profile)
{
    *mapping = (kv_mapping){ 0 };
    if (profile->keyboard)
        guess_keyboard(mapping, evdev, profile);
    if (profile->keyboard || profile->pad)
        bind_present(mapping, evdev, dpad, KV_COUNT(dpad));
    if (profile->pad)
        guess_pad(mapping, evdev, profile);
    else if (profile->keyboard) /* Any stick that a keyboard announces is not a real one. */
        bind_named_buttons(mapping, evdev);
}
