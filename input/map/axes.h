/* A device's axes as analogue values. */
#pragma once

#include "input/map/device.h"

/* From -KVGA_AXIS_MAX at the range's minimum to KVGA_AXIS_MAX at its maximum. */
int16_t kv_axis_position(const struct libevdev *evdev, uint16_t code, int32_t value);

/* How far an axis is towards the source's end, from 0 to KVGA_AXIS_MAX. */
int kv_axis_travel(const kv_device *device, kv_source source);

/* Raises the pad's sticks and triggers to those of a seat. A stick that is within `slack` of its
 * centre is at rest. */
void kv_axes_read(const kv_device *device, int seat, int slack, kvga_pad *pad);
