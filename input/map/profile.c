#include "input/map/profile.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <string.h>

enum { XIN_MO = 0x16c0, XIN_MO_DUAL_ARCADE = 0x05e1, THT_2P_ARCADE = 0x75e1 };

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

bool kv_has_any_key(const struct libevdev *evdev, int first, int last)
{
    for (int code = first; code <= last; code++)
        if (libevdev_has_event_code(evdev, EV_KEY, code))
            return true;
    return false;
}

static bool has_alphabet(const struct libevdev *evdev)
{
    for (int code = KEY_Q; code <= KEY_P; code++)
        if (!libevdev_has_event_code(evdev, EV_KEY, code))
            return false;
    return true;
}

static bool has_directions(const struct libevdev *evdev)
{
    return libevdev_has_event_code(evdev, EV_ABS, ABS_X) ||
           libevdev_has_event_code(evdev, EV_ABS, ABS_HAT0X) ||
           kv_has_any_key(evdev, BTN_DPAD_UP, BTN_DPAD_RIGHT) ||
           kv_has_any_key(evdev, KEY_UP, KEY_UP);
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

static const char *why_ignored(const struct libevdev *evdev)
{
    if (is_touch_device(evdev))
        return "a touchpad, touch screen or tablet";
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

    /* Power and volume buttons lie past KEY_DELETE, and stay with the system. */
    profile.keyboard = kv_has_any_key(evdev, KEY_ESC, KEY_DELETE);
    profile.mouse = libevdev_has_event_code(evdev, EV_REL, REL_X) ||
                    libevdev_has_event_code(evdev, EV_REL, REL_Y);
    profile.pad = has_pad_buttons(evdev) && !has_alphabet(evdev);
    profile.doubtful = !has_directions(evdev) || profile.mouse;
    if (!profile.keyboard && !profile.mouse && !profile.pad)
        profile.ignored = why_ignored(evdev);
    return profile;
}

bool kv_profile_is_twin(const kv_profile *profile)
{
    if (profile->vendor == XIN_MO)
        return profile->product == XIN_MO_DUAL_ARCADE || profile->product == THT_2P_ARCADE;
    return strcasestr(profile->name, "twin usb") || strcasestr(profile->name, "dual arcade");
}
