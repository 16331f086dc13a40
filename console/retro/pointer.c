#include "console/retro/pointer.h"

/* The middle of the pixel, where the picture runs from -KVGA_AXIS_MAX to KVGA_AXIS_MAX. */
static int16_t scale(int pixel, int size)
{
    if (size < 1)
        return 0;
    int inside = kv_clamp(pixel, 0, size - 1);
    return (int16_t)((2 * inside + 1 - size) * KVGA_AXIS_MAX / size);
}

void pointer_update(retro_pointer *self, const kvga_mouse *mouse, const retro_video *video)
{
    self->mouse = *mouse;
    /* Or each change of the picture's size would look like a movement. */
    self->touched |= mouse->dx || mouse->dy || mouse->buttons.held || mouse->flags;
    if (!self->touched)
        return;
    kvga_stick place = { scale(mouse->x, video->picture.w), scale(mouse->y, video->picture.h) };
    for (unsigned turn = 0; turn < video->quarter_turns % 4; turn++)
        place = (kvga_stick){ (int16_t)-place.y, place.x };
    self->place = place;
}

void pointer_end_frame(retro_pointer *self)
{
    self->mouse.dx = self->mouse.dy = self->mouse.wheel = 0;
}

bool pointer_serves(retro_pointer *self, unsigned port, int chosen)
{
    self->asked_ports |= 1U << port;
    if (chosen >= 0)
        return (int)port == chosen;
    return (self->asked_ports & ((1U << port) - 1)) == 0;
}

static bool is_down(const retro_pointer *self, uint8_t button)
{
    return self->mouse.buttons.held & button;
}

static bool is_outside(const retro_pointer *self)
{
    return self->mouse.flags & KVGA_POINTER_OUTSIDE;
}

static int16_t motion(retro_pointer *self, int counts)
{
    self->reads_motion = true;
    return (int16_t)kv_clamp(counts, INT16_MIN, INT16_MAX);
}

int16_t pointer_as_mouse(retro_pointer *self, unsigned id)
{
    switch (id) {
    case RETRO_DEVICE_ID_MOUSE_X:
        return motion(self, self->mouse.dx);
    case RETRO_DEVICE_ID_MOUSE_Y:
        return motion(self, self->mouse.dy);
    case RETRO_DEVICE_ID_MOUSE_LEFT:
        return is_down(self, KVGA_MOUSE_LEFT);
    case RETRO_DEVICE_ID_MOUSE_RIGHT:
        return is_down(self, KVGA_MOUSE_RIGHT);
    case RETRO_DEVICE_ID_MOUSE_MIDDLE:
        return is_down(self, KVGA_MOUSE_MIDDLE);
    case RETRO_DEVICE_ID_MOUSE_WHEELUP:
        return self->mouse.wheel > 0;
    case RETRO_DEVICE_ID_MOUSE_WHEELDOWN:
        return self->mouse.wheel < 0;
    default:
        return 0;
    }
}

int16_t pointer_as_touch(retro_pointer *self, unsigned index, unsigned id)
{
    if (index > 0)
        return 0;
    self->reads_place = true;
    switch (id) {
    case RETRO_DEVICE_ID_POINTER_X:
        return self->place.x;
    case RETRO_DEVICE_ID_POINTER_Y:
        return self->place.y;
    case RETRO_DEVICE_ID_POINTER_PRESSED:
    case RETRO_DEVICE_ID_POINTER_COUNT:
        return is_down(self, KVGA_MOUSE_LEFT) && !is_outside(self);
    default:
        return 0;
    }
}

static int16_t aim(retro_pointer *self, int16_t place)
{
    self->reads_place = true;
    return (int16_t)(is_outside(self) ? INT16_MIN : place);
}

static int16_t gun_button(const retro_pad *pad, unsigned id)
{
    static const struct {
        unsigned gun, joypad;
    } buttons[] = {
        { RETRO_DEVICE_ID_LIGHTGUN_AUX_A, RETRO_DEVICE_ID_JOYPAD_B },
        { RETRO_DEVICE_ID_LIGHTGUN_AUX_B, RETRO_DEVICE_ID_JOYPAD_A },
        { RETRO_DEVICE_ID_LIGHTGUN_AUX_C, RETRO_DEVICE_ID_JOYPAD_Y },
        { RETRO_DEVICE_ID_LIGHTGUN_START, RETRO_DEVICE_ID_JOYPAD_START },
        { RETRO_DEVICE_ID_LIGHTGUN_PAUSE, RETRO_DEVICE_ID_JOYPAD_START },
        { RETRO_DEVICE_ID_LIGHTGUN_SELECT, RETRO_DEVICE_ID_JOYPAD_SELECT },
        { RETRO_DEVICE_ID_LIGHTGUN_DPAD_UP, RETRO_DEVICE_ID_JOYPAD_UP },
        { RETRO_DEVICE_ID_LIGHTGUN_DPAD_DOWN, RETRO_DEVICE_ID_JOYPAD_DOWN },
        { RETRO_DEVICE_ID_LIGHTGUN_DPAD_LEFT, RETRO_DEVICE_ID_JOYPAD_LEFT },
        { RETRO_DEVICE_ID_LIGHTGUN_DPAD_RIGHT, RETRO_DEVICE_ID_JOYPAD_RIGHT },
    };
    for (size_t i = 0; i < KV_COUNT(buttons); i++)
        if (buttons[i].gun == id)
            return controls_joypad(pad, buttons[i].joypad);
    return 0;
}

int16_t pointer_as_gun(retro_pointer *self, const retro_pad *pad, unsigned id)
{
    switch (id) {
    case RETRO_DEVICE_ID_LIGHTGUN_SCREEN_X:
        return aim(self, self->place.x);
    case RETRO_DEVICE_ID_LIGHTGUN_SCREEN_Y:
        return aim(self, self->place.y);
    case RETRO_DEVICE_ID_LIGHTGUN_X:
        return motion(self, self->mouse.dx);
    case RETRO_DEVICE_ID_LIGHTGUN_Y:
        return motion(self, self->mouse.dy);
    case RETRO_DEVICE_ID_LIGHTGUN_IS_OFFSCREEN:
        return is_outside(self);
    case RETRO_DEVICE_ID_LIGHTGUN_TRIGGER:
        return is_down(self, KVGA_MOUSE_LEFT);
    case RETRO_DEVICE_ID_LIGHTGUN_RELOAD:
        return is_down(self, KVGA_MOUSE_RIGHT);
    case RETRO_DEVICE_ID_LIGHTGUN_AUX_A:
        return is_down(self, KVGA_MOUSE_MIDDLE) || gun_button(pad, id);
    default:
        return gun_button(pad, id);
    }
}
