#include "sdl/host/controls.h"

#include <stdio.h>
#include <stdlib.h>

#include "backends/window/keys.h"
#include "input/state.h"

enum {
    PERCENT = 100,
    CROSSING_TICKS = 80, /* For a stick, pushed right over, to take the pointer across. */
    RUN_UP_TICKS = 20,   /* For the d-pad to reach that speed. */
    UNSEEN_WIDTH = 640,
};

static const pad_map default_map = {
    .keys[0] = { [KV_UP] = KEY_UP,
                 [KV_DOWN] = KEY_DOWN,
                 [KV_LEFT] = KEY_LEFT,
                 [KV_RIGHT] = KEY_RIGHT,
                 [KV_B1] = KEY_LEFTCTRL,
                 [KV_B2] = KEY_LEFTALT,
                 [KV_B3] = KEY_SPACE,
                 [KV_B4] = KEY_LEFTSHIFT,
                 [KV_START] = KEY_ENTER,
                 [KV_SELECT] = KEY_ESC,
                 [KV_R] = BTN_LEFT,
                 [KV_L] = BTN_RIGHT },
    .sticks[0][STICK_RIGHT] = PAD_MAP_MOUSE,
};

static const uint8_t sdl_buttons[KV_MOUSE_BUTTONS] = { SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT,
                                                       SDL_BUTTON_MIDDLE };

void sdl_controls_init(sdl_controls *self, const sdl_settings *settings, kv_config *config)
{
    kv_input_settings *input = &config->input;
    int dead_zone = input->dead_zone ? input->dead_zone : KV_DEFAULT_DEAD_ZONE;
    *self = (sdl_controls){ *settings, dead_zone * KVGA_AXIS_MAX / PERCENT, config->run.replay[0] };
    for (int scancode = UINT8_MAX; scancode > 0; scancode--)
        self->scancodes[kv_key_of_scancode(scancode)] = scancode;
    self->scancodes[KEY_RESERVED] = 0;
    for (int player = 0; player < KVGA_PLAYERS; player++)
        for (int control = 0; control < KV_CONTROLS; control++)
            if (!self->settings.pad_map.keys[player][control])
                self->settings.pad_map.keys[player][control] =
                    input->rules.pad_keys[player][control];
    memset(input->rules.pad_keys, 0, sizeof input->rules.pad_keys);
}

void sdl_controls_begin(sdl_controls *self, sdl_link *link)
{
    memset(&self->told, 0, sizeof self->told);
    link->events_read = link->events_written;
    link->controllers = 0;
}

void sdl_controls_obey(sdl_controls *self, sdl_link *link, kvga_app *app)
{
    if (link->warps) {
        self->pointer.x = kv_clamp(link->warp.x, 0, KVGA_FRAME_MAX_SIZE);
        self->pointer.y = kv_clamp(link->warp.y, 0, KVGA_FRAME_MAX_SIZE);
        self->told.pointer = self->pointer;
    }
    link->warps = false;
    if (self->pointer.x != self->before.mouse.x || self->pointer.y != self->before.mouse.y)
        kvga_app_move_pointer(app, self->pointer.x, self->pointer.y);

    for (int player = 0; player < KVGA_PLAYERS; player++) {
        link_rumble *rumble = &link->rumbles[player];
        if (rumble->pending)
            kvga_app_rumble(app, player, rumble->heavy, rumble->light, 0);
        rumble->pending = false;
    }
    bool is_relative = link->is_relative;
    if (is_relative != !!(kvga_app_input_flags(app) & KVGA_INPUT_MOUSE_MOTION))
        kvga_app_switch_input(app, KVGA_INPUT_MOUSE_MOTION, is_relative);
}

static bool post(sdl_link *link, link_event event)
{
    unsigned written = link->events_written;
    if (written - link->events_read >= LINK_EVENTS)
        return false;
    link->events[written % LINK_EVENTS] = event;
    link->events_written = written + 1;
    return true;
}

/* A program that opens a game controller knows what to do with one, and needs no default. */
static uint16_t job_of(const sdl_link *link, int player, uint16_t chosen, uint16_t by_default)
{
    return chosen || (link->controllers >> player & 1) ? chosen : by_default;
}

static bool moves_mouse(const sdl_controls *self, const sdl_link *link, int player, pad_stick stick)
{
    return job_of(link, player, self->settings.pad_map.sticks[player][stick],
                  default_map.sticks[player][stick]) == PAD_MAP_MOUSE;
}

static uint32_t directions_of(const sdl_controls *self, kvga_stick stick)
{
    return (stick.y < -self->dead_zone ? KVGA_PAD_UP : 0) |
           (stick.y > self->dead_zone ? KVGA_PAD_DOWN : 0) |
           (stick.x < -self->dead_zone ? KVGA_PAD_LEFT : 0) |
           (stick.x > self->dead_zone ? KVGA_PAD_RIGHT : 0);
}

static void press_mapped_keys(const sdl_controls *self, const sdl_link *link, int player,
                              const kvga_pad *pad, bool pressed[KEY_CNT])
{
    const pad_map *map = &self->settings.pad_map;
    uint32_t controls = kv_pad_controls(pad);
    if (moves_mouse(self, link, player, STICK_DPAD))
        controls &= ~(KVGA_PAD_UP | KVGA_PAD_DOWN | KVGA_PAD_LEFT | KVGA_PAD_RIGHT);
    if (!moves_mouse(self, link, player, STICK_LEFT))
        controls = kv_cancel_opposites(controls | directions_of(self, pad->left_stick));
    for (int control = 0; control < KV_CONTROLS; control++) {
        uint16_t key =
            job_of(link, player, map->keys[player][control], default_map.keys[player][control]);
        if ((controls >> control & 1) && key < KEY_CNT)
            pressed[key] = true;
    }
}

static void tell_key(sdl_controls *self, sdl_link *link, int key, bool down, uint32_t character)
{
    link_event event = { LINK_KEY, down, .code = self->scancodes[key], .character = character };
    if (key >= BTN_LEFT && key < BTN_LEFT + KV_MOUSE_BUTTONS)
        event = (link_event){ LINK_BUTTON, down, .code = sdl_buttons[key - BTN_LEFT] };
    event.repeats = down && self->told.keys[key];
    if ((!event.code && !event.character) || post(link, event))
        self->told.keys[key] = down;
}

/* A replay may give events, or only what is held. */
static void tell_keys(sdl_controls *self, sdl_link *link, const kvga_input *input)
{
    bool pressed[KEY_CNT] = { 0 };
    for (int player = 0; player < KVGA_PLAYERS; player++)
        press_mapped_keys(self, link, player, &input->pads[player], pressed);
    for (int button = 0; button < KV_MOUSE_BUTTONS; button++)
        pressed[BTN_LEFT + button] |= input->mouse.buttons.held >> button & 1;

    /* A tap within a tick is held for that tick, so where there are events they count instead. */
    for (int key = 1; key < KEY_CNT; key++)
        if (kvga_key_held(input, key) != kvga_key_held(&self->before, key))
            self->on_keyboard[key] = kvga_key_held(input, key);
    for (int i = 0; i < input->key_event_count; i++) {
        const kvga_key_event *event = &input->key_events[i];
        bool down = event->action != KVGA_KEY_UP;
        if (event->key >= KEY_CNT)
            continue;
        self->on_keyboard[event->key] = down;
        if (down)
            tell_key(self, link, event->key, true, event->character);
        else if (self->told.keys[event->key] && !pressed[event->key])
            tell_key(self, link, event->key, false, 0);
    }
    for (int key = 1; key < KEY_CNT; key++) {
        bool down = self->on_keyboard[key] || pressed[key];
        if (down != self->told.keys[key])
            tell_key(self, link, key, down, 0);
    }
}

/* Squared, for fine work near the centre. */
static int push_of(int axis)
{
    return axis * abs(axis) / KVGA_AXIS_MAX;
}

static kvga_point push_of_sticks(sdl_controls *self, const sdl_link *link, const kvga_input *input)
{
    kvga_point push = { 0 };
    bool is_dpad_pushed = false;
    int dpad_speed = KVGA_AXIS_MAX * (self->pushed_ticks + 1) / RUN_UP_TICKS;
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        const kvga_pad *pad = &input->pads[player];
        int dx = kvga_pad_dx(pad->held), dy = kvga_pad_dy(pad->held);
        const kvga_point sticks[STICKS] = {
            [STICK_LEFT] = { push_of(pad->left_stick.x), push_of(pad->left_stick.y) },
            [STICK_RIGHT] = { push_of(pad->right_stick.x), push_of(pad->right_stick.y) },
            [STICK_DPAD] = { dx * dpad_speed, dy * dpad_speed },
        };
        is_dpad_pushed |= dx || dy;
        for (pad_stick stick = 0; stick < STICKS; stick++) {
            if (!moves_mouse(self, link, player, stick))
                continue;
            push.x = kv_clamp(push.x + sticks[stick].x, -KVGA_AXIS_MAX, KVGA_AXIS_MAX);
            push.y = kv_clamp(push.y + sticks[stick].y, -KVGA_AXIS_MAX, KVGA_AXIS_MAX);
        }
    }
    self->pushed_ticks = is_dpad_pushed ? kv_min(self->pushed_ticks + 1, RUN_UP_TICKS - 1) : 0;
    return push;
}

static int step_of(int push, int width, int *remainder)
{
    enum { PARTS = KVGA_AXIS_MAX * CROSSING_TICKS };
    int parts = *remainder + push * width;
    *remainder = parts % PARTS;
    return parts / PARTS;
}

/* The pointer is kept here, since a replay's stays where it is whatever the sticks do. */
static void tell_pointer(sdl_controls *self, sdl_link *link, const kvga_input *input, int w, int h)
{
    const kvga_mouse *mouse = &input->mouse;
    bool is_placed = mouse->x != self->before.mouse.x || mouse->y != self->before.mouse.y;
    if (is_placed || mouse->dx || mouse->dy)
        self->pointer = (kvga_point){ mouse->x, mouse->y };
    /* The app also moves it, when the picture's size changes. */
    self->has_pointed |= is_placed && (self->is_replay || (mouse->flags & KVGA_POINTER_ABSOLUTE));
    if (!self->has_pointed && !self->is_replay && (w != self->w || h != self->h))
        self->pointer = (kvga_point){ w / 2, h / 2 };
    kvga_point push = push_of_sticks(self, link, input);
    int width = w && !link->is_relative ? w : UNSEEN_WIDTH;
    kvga_point step = { step_of(push.x, width, &self->remainder.x),
                        step_of(push.y, width, &self->remainder.y) };
    self->pointer.x =
        kv_clamp((int64_t)self->pointer.x + step.x, 0, w ? w - 1 : KVGA_FRAME_MAX_SIZE);
    self->pointer.y =
        kv_clamp((int64_t)self->pointer.y + step.y, 0, h ? h - 1 : KVGA_FRAME_MAX_SIZE);
    self->w = w;
    self->h = h;

    kvga_point counts = { kv_clamp((int64_t)mouse->dx + step.x, INT16_MIN, INT16_MAX),
                          kv_clamp((int64_t)mouse->dy + step.y, INT16_MIN, INT16_MAX) };
    self->has_pointed |= counts.x || counts.y || mouse->buttons.held;
    bool has_moved = counts.x || counts.y || self->pointer.x != self->told.pointer.x ||
                     self->pointer.y != self->told.pointer.y;
    link_event motion = { LINK_MOTION, .pointer = self->pointer, w, h, counts };
    if (has_moved && post(link, motion))
        self->told.pointer = self->pointer;
    if (mouse->wheel)
        post(link, (link_event){ LINK_WHEEL, .code = mouse->wheel });
}

static void tell_pad(sdl_controls *self, sdl_link *link, kvga_app *app, int player)
{
    kvga_pad now = kvga_app_pad(app, player);
    uint32_t controls = kv_pad_controls(&now);
    self->has_played[player] = !now.connected && (self->has_played[player] || controls);
    kvga_pad pad = {
        .connected = now.connected || self->has_played[player],
        .left_stick = now.left_stick,
        .right_stick = now.right_stick,
        .left_trigger = now.left_trigger,
        .right_trigger = now.right_trigger,
    };
    kv_pad_set_controls(&pad, controls);
    const char *name = kvga_app_pad_name(app, player);
    snprintf(link->pad_names.of[player], KV_LABEL_SIZE, "%s",
             !name[0] && pad.connected ? "Pad" : name);

    kvga_pad *told = &self->told.pads[player];
    bool down = controls & ~kv_pad_controls(told);
    if (memcmp(&pad, told, sizeof pad) != 0 &&
        post(link, (link_event){ LINK_PAD, down, .code = player, .pad = pad }))
        *told = pad;
}

void sdl_controls_tell(sdl_controls *self, sdl_link *link, kvga_app *app, int w, int h)
{
    const kvga_input *input = kvga_app_input(app);
    tell_pointer(self, link, input, w, h);
    tell_keys(self, link, input);
    for (int player = 0; player < KVGA_PLAYERS && self->settings.joysticks; player++)
        tell_pad(self, link, app, player);
    self->before = *input;
}
