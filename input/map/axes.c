#include "input/map/axes.h"

#include <libevdev/libevdev.h>

#include "base/divide.h"

int16_t kv_axis_position(const struct libevdev *evdev, uint16_t code, int32_t value)
{
    const struct input_absinfo *range = libevdev_get_abs_info(evdev, code);
    if (!range || range->maximum <= range->minimum)
        return 0;
    int64_t doubled_offset = 2 * (int64_t)value - range->minimum - range->maximum;
    int64_t position =
        kv_divide(doubled_offset * KVGA_AXIS_MAX, (int64_t)range->maximum - range->minimum);
    return (int16_t)kv_clamp(position, -KVGA_AXIS_MAX, KVGA_AXIS_MAX);
}

int kv_axis_travel(const kv_device *device, kv_source source)
{
    const kv_axis *axis = &device->axes[source.code];
    if (!axis->reported)
        return 0;
    int towards = axis->position * source.side;
    return source.whole ? (towards + KVGA_AXIS_MAX) / 2 : kv_max(towards, 0);
}

static int farthest_axis(const kv_device *device, const kv_sources *sources)
{
    int travel = 0;
    for (const kv_source *each = sources->list; each < sources->list + sources->count; each++)
        if (each->side)
            travel = kv_max(travel, kv_axis_travel(device, *each));
    return travel;
}

/* Some pads have four buttons where a stick would be. */
static int push_of(const kv_device *device, const kv_sources *sources)
{
    for (const kv_source *each = sources->list; each < sources->list + sources->count; each++)
        if (!each->side && device->keys[each->code].presses)
            return KVGA_AXIS_MAX;
    return farthest_axis(device, sources);
}

static int64_t squared_length(kvga_stick stick)
{
    return (int64_t)stick.x * stick.x + (int64_t)stick.y * stick.y;
}

static void read_stick(const kv_device *device, const kv_sources *ends, int slack,
                       kvga_stick *stick)
{
    int x = push_of(device, &ends[KV_STICK_RIGHT]) - push_of(device, &ends[KV_STICK_LEFT]);
    int y = push_of(device, &ends[KV_STICK_DOWN]) - push_of(device, &ends[KV_STICK_UP]);
    kvga_stick pushed = { (int16_t)x, (int16_t)y };
    if (squared_length(pushed) > kv_max64((int64_t)slack * slack, squared_length(*stick)))
        *stick = pushed;
}

void kv_axes_read(const kv_device *device, int seat, int slack, kvga_pad *pad)
{
    const kv_sources *jobs = device->mapping.seats[seat];
    read_stick(device, &jobs[KV_LEFT_STICK], slack, &pad->left_stick);
    read_stick(device, &jobs[KV_RIGHT_STICK], slack, &pad->right_stick);
    pad->left_trigger = (int16_t)kv_max(pad->left_trigger, farthest_axis(device, &jobs[KV_L2]));
    pad->right_trigger = (int16_t)kv_max(pad->right_trigger, farthest_axis(device, &jobs[KV_R2]));
}
