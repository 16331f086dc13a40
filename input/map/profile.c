#include "input/map/profile.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <string.h>

enum { XIN_MO = 0x16c0, XIN_MO_DUAL_ARCADE = 0x05e1, THT_2P_ARCADE = 0x75e1 };
enum { DRAGONRISE = 0x0079, ZERO_DELAY_ENCODER = 0x0006, EARLY_ULTIMARC = 0xd208 };
enum { ASROCK = 0x26ce, ASROCK_LIGHTS = 0x01a2 };

void kv_label_copy(char label[KV_LABEL_SIZE], const char *text)
{
    size_t length = 0;
    for (; text && *text && length < KV_LABEL_SIZE - 1; text++) {
        unsigned char byte = (unsigned char)*text;
        if (!isblank(byte))
            label[length++] = iscntrl(byte) || byte == ';' || byte == '#' ? '?' : *text;
        else if (length > 0 && label[length - 1] != ' ')
            label[length++] = ' ';
    }
    length -= length > 0 && label[length - 1] == ' ';
    label[length] = '\0';
}

bool kv_has_key(const struct libevdev *evdev, int code)
{
    return libevdev_has_event_code(evdev, EV_KEY, code);
}

bool kv_has_any_key(const struct libevdev *evdev, int first, int last)
{
    for (int code = first; code <= last; code++)
        if (kv_has_key(evdev, code))
            return true;
    return false;
}

static bool has_alphabet(const struct libevdev *evdev)
{
    for (int code = KEY_Q; code <= KEY_P; code++)
        if (!kv_has_key(evdev, code))
            return false;
    return true;
}

static bool has_axis(const struct libevdev *evdev, int code)
{
    return libevdev_has_event_code(evdev, EV_ABS, code);
}

static bool has_directions(const struct libevdev *evdev)
{
    return has_axis(evdev, ABS_X) || has_axis(evdev, ABS_HAT0X) ||
           kv_has_any_key(evdev, BTN_DPAD_UP, BTN_DPAD_RIGHT) || kv_has_key(evdev, KEY_UP);
}

static bool is_touch_device(const struct libevdev *evdev)
{
    return kv_has_any_key(evdev, BTN_DIGI, BTN_TOOL_QUADTAP);
}

/* Drawing tablets have BTN_0 and axes too, so those buttons alone prove little. */
static bool has_pad_buttons(const struct libevdev *evdev)
{
    if (kv_has_any_key(evdev, BTN_JOYSTICK, BTN_THUMBR) ||
        kv_has_any_key(evdev, BTN_TRIGGER_HAPPY1, BTN_TRIGGER_HAPPY40))
        return true;
    return kv_has_any_key(evdev, BTN_0, BTN_9) && has_directions(evdev) && !is_touch_device(evdev);
}

static bool moves(const struct libevdev *evdev)
{
    return libevdev_has_event_code(evdev, EV_REL, REL_X) ||
           libevdev_has_event_code(evdev, EV_REL, REL_Y) ||
           libevdev_has_event_code(evdev, EV_REL, REL_DIAL);
}

/* Light guns and the tablets of virtual machines are mice with absolute axes. A touchpad's axes
 * are no place on the screen. */
static bool is_absolute_pointer(const struct libevdev *evdev)
{
    if (!has_axis(evdev, ABS_X) || !has_axis(evdev, ABS_Y) || moves(evdev))
        return false;
    if (libevdev_has_property(evdev, INPUT_PROP_DIRECT) || kv_has_key(evdev, BTN_TOOL_PEN))
        return true;
    /* A joystick whose buttons are counted out from BTN_0 runs on into the mouse's. */
    if (kv_has_key(evdev, BTN_LEFT - 1))
        return false;
    if (kv_has_key(evdev, BTN_TOOL_FINGER) || has_axis(evdev, ABS_RX) || has_axis(evdev, ABS_RZ))
        return false;
    return kv_has_key(evdev, BTN_LEFT) || kv_has_key(evdev, BTN_TOUCH);
}

/* The kernel takes a maker's private report for a joystick with one of every axis. */
static bool only_looks_like_a_pad(const struct libevdev *evdev, const char *name)
{
    static const char *const other_things[] = { "keyboard", "mouse", " led ", "system control" };
    for (size_t i = 0; i < KV_COUNT(other_things); i++)
        if (strcasestr(name, other_things[i]))
            return true;
    return has_axis(evdev, ABS_RUDDER) && has_axis(evdev, ABS_WHEEL) && has_axis(evdev, ABS_MISC);
}

static bool is_encoder(const struct libevdev *evdev, const kv_profile *profile)
{
    if (profile->vendor == KV_ULTIMARC || profile->vendor == EARLY_ULTIMARC ||
        (profile->vendor == DRAGONRISE && profile->product == ZERO_DELAY_ENCODER) ||
        (profile->vendor == XIN_MO && kv_profile_is_twin(profile)))
        return true;
    if (strcasestr(profile->name, "x-arcade"))
        return true;
    /* Buttons on GPIO pins announce only the keys that they send. */
    return !has_alphabet(evdev) && kv_has_key(evdev, KEY_UP) && kv_has_key(evdev, KEY_LEFTCTRL);
}

static const char *why_ignored(const struct libevdev *evdev)
{
    if (is_touch_device(evdev))
        return "a touchpad";
    if (!kv_has_any_key(evdev, 0, KEY_MAX))
        return "it has no buttons";
    return "it has no keys or buttons for games";
}

kv_profile kv_profile_of(const struct libevdev *evdev)
{
    kv_profile profile = {
        .vendor = libevdev_get_id_vendor(evdev),
        .product = libevdev_get_id_product(evdev),
    };
    kv_label_copy(profile.name, libevdev_get_name(evdev));
    kv_label_copy(profile.port, libevdev_get_phys(evdev));
    kv_label_copy(profile.serial, libevdev_get_uniq(evdev));
    if (libevdev_has_property(evdev, INPUT_PROP_ACCELEROMETER)) {
        profile.ignored = "a motion sensor";
        return profile;
    }
    /* A Pi has one for each HDMI port, with keys and a pointer, whether or not a remote exists. */
    if (libevdev_get_id_bustype(evdev) == BUS_CEC) {
        profile.ignored = "a TV's remote control, over HDMI-CEC";
        return profile;
    }

    if (profile.vendor == ASROCK && profile.product == ASROCK_LIGHTS) {
        profile.ignored = "a controller of lights";
        return profile;
    }

    /* Power and volume buttons lie past KEY_DELETE, and stay with the system. */
    profile.keyboard = kv_has_any_key(evdev, KEY_ESC, KEY_DELETE);
    profile.mouse = moves(evdev);
    profile.pointer = is_absolute_pointer(evdev);
    profile.pad = has_pad_buttons(evdev) && !has_alphabet(evdev);
    profile.doubtful = !has_directions(evdev) || profile.mouse || profile.pointer ||
                       only_looks_like_a_pad(evdev, profile.name);
    profile.encoder = is_encoder(evdev, &profile);
    if (!profile.keyboard && !profile.mouse && !profile.pointer && !profile.pad)
        profile.ignored = why_ignored(evdev);
    return profile;
}

bool kv_profile_is_twin(const kv_profile *profile)
{
    if (profile->vendor == XIN_MO)
        return profile->product == XIN_MO_DUAL_ARCADE || profile->product == THT_2P_ARCADE;
    return strcasestr(profile->name, "twin usb") || strcasestr(profile->name, "dual arcade");
}
