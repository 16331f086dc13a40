#include "tests/input/devices.h"

#include <string.h>

#include "base/core.h"

typedef struct code_range {
    int first, last;
} code_range;

typedef struct axis_range {
    int first, last;
    int min, max, rest, flat;
} axis_range;

/* Each list ends at its first empty range. */
typedef struct model {
    const char *model, *name;
    struct input_id id;
    code_range keys[9];
    axis_range axes[5];
    unsigned properties;
    bool moves, repeats, rumbles;
} model;

/* clang-format off */
#define HAT { ABS_HAT0X, ABS_HAT0Y, -1, 1, 0 }
#define HID_AXES { { ABS_X, ABS_Z, 0, 255, 128 }, { ABS_RZ, ABS_RZ, 0, 255, 128 }, HAT }
#define XBOX_AXES { { ABS_X, ABS_Y, -32768, 32767, 0 }, { ABS_RX, ABS_RY, -32768, 32767, 0 }, \
                    { ABS_Z, ABS_Z, 0, 255, 0 }, { ABS_RZ, ABS_RZ, 0, 255, 0 }

/* Where no full dump is public, as for the I-PAC, Xin-Mo, iBuffalo and 8BitDo, the gaps are filled
 * with what the kernel's generic HID driver gives such a device. */
static const model models[] = {
    { "xbox360", "Microsoft X-Box 360 pad", { BUS_USB, 0x045e, 0x028e, 0x0110 },
      { { 304, 305 }, { 307, 308 }, { 310, 311 }, { 314, 318 } }, XBOX_AXES, HAT },
      .rumbles = true },
    { "xbox360-wireless", "Xbox 360 Wireless Receiver", { BUS_USB, 0x045e, 0x0719, 0x0100 },
      { { 304, 305 }, { 307, 308 }, { 310, 311 }, { 314, 318 }, { 704, 707 } }, XBOX_AXES } },
    { "ds4", "Wireless Controller", { BUS_BLUETOOTH, 0x054c, 0x09cc, 0x8100 },
      { { 304, 305 }, { 307, 308 }, { 310, 318 } },
      { { ABS_X, ABS_Y, 0, 255, 128 }, { ABS_RX, ABS_RY, 0, 255, 128 },
        { ABS_Z, ABS_Z, 0, 255, 0 }, { ABS_RZ, ABS_RZ, 0, 255, 0 }, HAT } },
    { "ds4-motion", "Wireless Controller Motion Sensors", { BUS_BLUETOOTH, 0x054c, 0x09cc, 0x8100 },
      .axes = { { ABS_X, ABS_Z, -32768, 32768, 7888 }, { ABS_RX, ABS_RZ, -2097152, 2097152, 0 } },
      .properties = 1 << INPUT_PROP_ACCELEROMETER },
    { "ds4-touchpad", "Wireless Controller Touchpad", { BUS_BLUETOOTH, 0x054c, 0x09cc, 0x8100 },
      { { 272, 272 }, { 325, 325 }, { 330, 330 }, { 333, 333 } }, { { ABS_X, ABS_Y, 0, 1920, 0 } },
      .properties = 1 << INPUT_PROP_POINTER | 1 << INPUT_PROP_BUTTONPAD },
    { "dragonrise", "DragonRise Inc.   Generic   USB  Joystick  ",
      { BUS_USB, 0x0079, 0x0006, 0x0110 }, { { 288, 299 } },
      { { ABS_X, ABS_RX, 0, 255, 127 }, { ABS_RZ, ABS_RZ, 0, 255, 127 }, HAT } },
    { "ipac-keys", "Ultimarc IPAC 2 Ultimarc IPAC 2", { BUS_USB, 0xd209, 0x0420, 0x0111 },
      { { KEY_ESC, KEY_DELETE } }, .repeats = true },
    { "ipac-buttons", "Ultimarc IPAC 2 Ultimarc IPAC 2", { BUS_USB, 0xd209, 0x0420, 0x0111 },
      { { 304, 319 }, { 704, 717 } } },
    { "xin-mo", "Xin-Mo Xin-Mo Dual Arcade", { BUS_USB, 0x16c0, 0x05e1, 0x0101 },
      { { 288, 303 }, { 704, 709 } }, { { ABS_X, ABS_RX, -1, 1, 0 } } },
    { "ibuffalo", "USB,2-axis 8-button gamepad", { BUS_USB, 0x0583, 0x2060, 0x0110 },
      { { 288, 295 } }, { { ABS_X, ABS_Y, 0, 255, 128 } } },
    { "sn30", "8BitDo SN30 Pro", { BUS_BLUETOOTH, 0x2dc8, 0x6101, 0x0100 }, { { 304, 319 } },
      { { ABS_X, ABS_Z, 0, 255, 127 }, { ABS_RZ, ABS_RZ, 0, 255, 127 }, HAT } },
    { "thrustmaster", "Thrustmaster Dual Trigger 3-in-1", { BUS_USB, 0x044f, 0xb323, 0x0100 },
      { { 304, 315 } }, HID_AXES },
    { "ps3-stick", "Test Stick", { BUS_USB, 0x1209, 9, 0 }, { { 304, 316 } }, { HAT } },
    { "android", "Android pad", { BUS_BLUETOOTH, 0x2717, 0x3144, 0x0129 }, { { 304, 318 } },
      HID_AXES },
    { "xbox-one-s", "Xbox Wireless Controller", { BUS_BLUETOOTH, 0x045e, 0x02fd, 0x0903 },
      { { KEY_BACK, KEY_BACK }, { KEY_HOMEPAGE, KEY_HOMEPAGE }, { 304, 318 } },
      { { ABS_X, ABS_Z, 0, 65535, 32768 }, { ABS_RZ, ABS_RZ, 0, 65535, 32768 },
        { ABS_GAS, ABS_BRAKE, 0, 1023, 0 }, HAT } },
    { "switch-pro", "Nintendo Switch Pro Controller", { BUS_USB, 0x057e, 0x2009, 0x8111 },
      { { 304, 305 }, { 307, 318 } },
      { { ABS_X, ABS_Y, -32767, 32767, 0 }, { ABS_RX, ABS_RY, -32767, 32767, 0 }, HAT } },
    { "wii-classic", "Nintendo Wii Remote Classic Controller",
      { BUS_BLUETOOTH, 0x057e, 0x0306, 0x0600 },
      { { 103, 103 }, { 105, 106 }, { 108, 108 }, { 304, 305 }, { 307, 308 }, { 310, 313 },
        { 316, 316 }, { KEY_NEXT, KEY_NEXT }, { KEY_PREVIOUS, KEY_PREVIOUS } },
      { { ABS_HAT1X, ABS_HAT3Y, -30, 30, 0, .flat = 1 } } },
    { "handheld", "GO-Super Gamepad", { BUS_HOST, 0x484b, 0x1100, 0x0100 },
      { { 304, 305 }, { 307, 308 }, { 310, 313 }, { 544, 547 }, { 704, 708 } },
      { { ABS_X, ABS_Y, -1800, 1800, 0 } } },
    { "two-buttons", "Test Joystick", { BUS_USB, 0x1209, 4, 1 }, { { 288, 289 } },
      { { ABS_X, ABS_Y, 0, 255, 128 } } },
    { "button-box", "Test Button Box", { BUS_USB, 0x1209, 8, 1 }, { { BTN_0, BTN_TASK } },
      { { ABS_X, ABS_Y, 0, 255, 128 } } },
    { "asrock-lights", "ASRock LED Controller", { BUS_USB, 0x26ce, 0x01a2, 0x0110 },
      { { 288, 299 } }, { { ABS_X, ABS_WHEEL, 0, 255, 0 }, { ABS_MISC, ABS_MISC, 0, 255, 0 } } },
    { "other-lights", "Test Lamp", { BUS_USB, 0x1209, 5, 1 },
      { { 288, 299 } }, { { ABS_X, ABS_WHEEL, 0, 255, 0 }, { ABS_MISC, ABS_MISC, 0, 255, 0 } } },
    { "ipac4-keys", "Ultimarc IPAC 4 Ultimarc IPAC 4", { BUS_USB, 0xd209, 0x0430, 0x0111 },
      { { KEY_ESC, KEY_DELETE } }, .repeats = true },
    { "touch-screen", "Test Touch Screen", { BUS_USB, 0x1209, 6, 1 }, { { BTN_TOUCH, BTN_TOUCH } },
      { { ABS_X, ABS_Y, 0, 4000, 2000 } }, .properties = 1 << INPUT_PROP_DIRECT },
    { "light-gun", "Test Gun", { BUS_USB, 0x1209, 7, 1 }, { { BTN_LEFT, BTN_MIDDLE } },
      { { ABS_X, ABS_Y, 0, 4000, 2000 } } },
    { "gpio-pad", "gpio-keys", { BUS_HOST, 1, 1, 0x0100 },
      { { BTN_A, BTN_B }, { BTN_SELECT, BTN_START }, { BTN_DPAD_UP, BTN_DPAD_RIGHT } } },
    { "picade", "soc:picade", { BUS_HOST, 1, 1, 0x0100 },
      { { 1, 1 }, { 23, 24 }, { 28, 29 }, { 42, 45 }, { 56, 57 }, { 103, 103 }, { 105, 108 },
        { 116, 116 } } },
    { "keyboard", "Test Keyboard", { BUS_USB, 0x1209, 1, 1 }, { { KEY_ESC, KEY_COMPOSE } },
      .repeats = true },
    { "keyboard-with-stick", "Test Media Keyboard", { BUS_USB, 0x1209, 2, 1 },
      { { KEY_ESC, KEY_COMPOSE }, { 288, 291 } }, { { ABS_X, ABS_Y, 0, 255, 0 } } },
    { "mouse", "Test Mouse", { BUS_USB, 0x1209, 3, 1 }, { { BTN_LEFT, BTN_MIDDLE } },
      .moves = true },
    { "hdmi-cec", "vc4-hdmi", { BUS_CEC, 0, 0, 1 },
      { { KEY_ENTER, KEY_ENTER }, { KEY_UP, KEY_DOWN }, { KEY_OK, KEY_OK } },
      .properties = 1 << INPUT_PROP_POINTING_STICK, .moves = true, .repeats = true },
    { "power-button", "Power Button", { BUS_HOST, 0, 1, 0 }, { { KEY_POWER, KEY_POWER } } },
};
/* clang-format on */

static void enable_codes(struct libevdev *evdev, const model *from)
{
    for (size_t i = 0; i < KV_COUNT(from->keys) && from->keys[i].last; i++)
        for (int code = from->keys[i].first; code <= from->keys[i].last; code++)
            libevdev_enable_event_code(evdev, EV_KEY, code, NULL);
    for (size_t i = 0; i < KV_COUNT(from->axes) && from->axes[i].max; i++) {
        const axis_range *axes = &from->axes[i];
        struct input_absinfo range = { axes->rest, axes->min, axes->max, .flat = axes->flat };
        for (int code = axes->first; code <= axes->last; code++)
            libevdev_enable_event_code(evdev, EV_ABS, code, &range);
    }
    for (int property = 0; property < INPUT_PROP_CNT; property++)
        if (from->properties >> property & 1)
            libevdev_enable_property(evdev, property);
    if (from->moves) {
        libevdev_enable_event_code(evdev, EV_REL, REL_X, NULL);
        libevdev_enable_event_code(evdev, EV_REL, REL_Y, NULL);
        libevdev_enable_event_code(evdev, EV_REL, REL_WHEEL, NULL);
    }
    if (from->rumbles)
        libevdev_enable_event_code(evdev, EV_FF, FF_RUMBLE, NULL);
    if (from->repeats)
        libevdev_enable_event_type(evdev, EV_REP);
}

struct libevdev *device_describe(const char *model_name, const char *port)
{
    const model *found = models;
    while (strcmp(found->model, model_name) != 0)
        if (++found == models + KV_COUNT(models))
            return NULL;
    struct libevdev *evdev = libevdev_new();
    libevdev_set_name(evdev, found->name);
    libevdev_set_phys(evdev, port);
    libevdev_set_id_bustype(evdev, found->id.bustype);
    libevdev_set_id_vendor(evdev, found->id.vendor);
    libevdev_set_id_product(evdev, found->id.product);
    libevdev_set_id_version(evdev, found->id.version);
    enable_codes(evdev, found);
    return evdev;
}
