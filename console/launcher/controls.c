#include "console/launcher/controls.h"

#include <stdlib.h>
#include <string.h>

#include "console/ui/stick.h"

enum { REPEAT_TICKS = 7 };
enum { MOUSE_TREMOR = 2 }; /* Counts in a tick that a mouse or a trackball makes by itself. */
enum { LEAVE_BUTTONS = KVGA_EXTRA_START | KVGA_EXTRA_SELECT };

static void read_pads(launcher_controls *self, const kvga_input *input)
{
    self->pad = stick_of_all(input);
    for (const kvga_pad *pad = input->pads; pad < input->pads + KVGA_PLAYERS; pad++) {
        self->touched |= pad->pressed || pad->released || pad->extra.pressed || pad->extra.released;
        self->leave_held |= (pad->extra.held & LEAVE_BUTTONS) == LEAVE_BUTTONS;
        self->coins += (pad->extra.pressed & KVGA_EXTRA_SELECT) != 0;
    }
}

static void read_keys_and_mouse(launcher_controls *self, const kvga_input *input)
{
    for (int i = 0; i < input->key_event_count; i++) {
        const kvga_key_event *event = &input->key_events[i];
        self->touched |= event->action != KVGA_KEY_REPEAT;
        self->escape |= event->action == KVGA_KEY_DOWN && event->key == KVGA_KEYCODE_ESC;
        self->power |= event->action == KVGA_KEY_DOWN && event->key == KVGA_KEYCODE_POWER;
    }
    self->leave_held |= kvga_key_held(input, KVGA_KEYCODE_ESC);
    const kvga_mouse *mouse = &input->mouse;
    self->touched |= mouse->buttons.pressed || mouse->wheel ||
                     llabs(mouse->dx) + llabs(mouse->dy) > MOUSE_TREMOR;
}

static void read_code(launcher_controls *self, const service_code *code)
{
    if (!self->pad.pressed)
        return;
    uint8_t *end = self->recent + sizeof self->recent;
    memmove(self->recent, self->recent + 1, sizeof self->recent - 1);
    end[-1] = self->pad.pressed;
    self->code_entered = memcmp(end - code->length, code->presses, code->length) == 0;
}

static void read_steps(launcher_controls *self, int upright_ticks)
{
    uint8_t step = stick_repeat(&self->held_ticks, self->pad, REPEAT_TICKS);
    self->dx = kvga_pad_dx(step);
    self->dy = kvga_pad_dy(step);
    self->accept = (step & KVGA_PAD_B1) || (self->pad.extra.pressed & KVGA_EXTRA_START);
    self->back = step & KVGA_PAD_B2;
    if (kvga_pad_dy(self->pad.held))
        self->upright_ticks = kvga_pad_dy(self->pad.pressed) ? 1 : upright_ticks % INT16_MAX + 1;
}

void controls_read(launcher_controls *self, const kvga_input *input, const service_code *code)
{
    const launcher_controls before = *self;
    *self = (launcher_controls){ .held_ticks = before.held_ticks };
    read_pads(self, input);
    read_keys_and_mouse(self, input);
    if (self->pad.extra.held & KVGA_EXTRA_SELECT) {
        memcpy(self->recent, before.recent, sizeof self->recent);
        read_code(self, code);
    } else {
        read_steps(self, before.upright_ticks);
    }
}
