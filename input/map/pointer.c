#include "input/map/pointer.h"

#include <libevdev/libevdev.h>
#include <stdlib.h>

enum { PERCENT = 100 };

static int64_t pixels_for(const kv_panel *panel, int counts, int *remainder)
{
    int speed = panel->settings->pointer_speed;
    int64_t hundredths = (int64_t)counts * (speed ? speed : KV_DEFAULT_POINTER_SPEED) + *remainder;
    *remainder = (int)(hundredths % PERCENT);
    return hundredths / PERCENT;
}

/* A window reports where its pointer is, apart from how the mouse moved. */
void kv_pointer_move(kv_panel *panel, const kv_device *device, uint16_t code, int32_t value)
{
    int dx = code == REL_X || code == REL_DIAL ? value : 0;
    int dy = code == REL_Y ? value : 0;
    kv_state *state = &panel->state;
    kv_state_add_motion(state, dx, dy, code == REL_WHEEL ? value : 0);
    if (!device->evdev || (!dx && !dy))
        return;
    state->mouse.flags = 0;
    kv_state_move_pointer(state,
                          state->mouse.x + pixels_for(panel, dx, &panel->pointer_remainder.x),
                          state->mouse.y + pixels_for(panel, dy, &panel->pointer_remainder.y));
}

static int on_screen(int position, int size)
{
    return (int)((int64_t)(position + KVGA_AXIS_MAX) * size / (2 * KVGA_AXIS_MAX + 1));
}

/* The device's range is the whole screen. A gun that sees none of it reports an edge. */
void kv_pointer_aim(kv_panel *panel, const kv_device *device)
{
    const kv_view *view = &panel->view;
    if (view->picture.w == 0 || view->picture.h == 0)
        return;
    int x = device->axes[ABS_X].position, y = device->axes[ABS_Y].position;
    kvga_point place = { on_screen(x, view->screen_w), on_screen(y, view->screen_h) };
    bool lost = kv_max(abs(x), abs(y)) == KVGA_AXIS_MAX &&
                !libevdev_has_event_code(device->evdev, EV_KEY, BTN_TOUCH);
    bool outside =
        lost || kvga_rect_intersect(view->picture, (kvga_rect){ place.x, place.y, 1, 1 }).w == 0;
    kvga_point pixel = kv_view_locate(view, place);
    kv_state_move_pointer(&panel->state, pixel.x, pixel.y);
    panel->state.mouse.flags = KVGA_POINTER_ABSOLUTE | (outside ? KVGA_POINTER_OUTSIDE : 0);
}

int kv_pointer_button(const kv_device *device, uint16_t code)
{
    if (device->profile.pointer && (code == BTN_TOUCH || code == BTN_STYLUS))
        return code == BTN_STYLUS;
    return code >= BTN_LEFT && code < BTN_LEFT + KV_MOUSE_BUTTONS ? code - BTN_LEFT : -1;
}
