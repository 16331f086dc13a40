/* Mapping a device that no database knows, from what it says that it can send. */
#pragma once

#include "input/map/mapping.h"

void kv_mapping_guess(kv_mapping *mapping, const struct libevdev *evdev, const kv_profile *profile);

/* Whether a driver names the buttons, as the kernel's gamepad rules ask. The generic HID driver
 * only counts them out, and so uses BTN_C too. */
bool kv_has_named_buttons(const struct libevdev *evdev);
