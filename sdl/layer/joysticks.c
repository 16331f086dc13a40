/* Each player who has a pad is one of SDL's virtual joysticks, which SDL also knows as a game
 * controller. Its buttons and axes are numbered as a controller's are. */
#include "sdl/layer/layer.h"

typedef struct player {
    kvga_pad pad;
    bool is_attached;
    SDL_JoystickID id;
} player;

static const kv_control buttons[] = { KV_B1,    KV_B2, KV_B3, KV_B4, KV_SELECT, KV_HOME,
                                      KV_START, KV_L3, KV_R3, KV_L,  KV_R };

/* Without it SDL would go by the name, and take an "X-Box" pad to be laid out as on Windows. */
static const char mapping[] =
    ",*,a:b0,b:b1,x:b2,y:b3,back:b4,guide:b5,start:b6,leftstick:b7,rightstick:b8,"
    "leftshoulder:b9,rightshoulder:b10,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"
    "leftx:a0,lefty:a1,rightx:a2,righty:a3,lefttrigger:a4,righttrigger:a5,";

static player players[KVGA_PLAYERS];

static bool is_controller(const player *self)
{
    return self->is_attached && sdl.GameControllerFromInstanceID(self->id);
}

/* A trigger rests at the axis's low end. */
static Sint16 trigger_axis(int16_t pull)
{
    return (Sint16)(pull ? 2 * pull - KVGA_AXIS_MAX : SDL_JOYSTICK_AXIS_MIN);
}

static Uint8 hat_of(uint8_t held)
{
    return (held & KVGA_PAD_UP ? SDL_HAT_UP : 0) | (held & KVGA_PAD_DOWN ? SDL_HAT_DOWN : 0) |
           (held & KVGA_PAD_LEFT ? SDL_HAT_LEFT : 0) | (held & KVGA_PAD_RIGHT ? SDL_HAT_RIGHT : 0);
}

/* SDL calls it for a joystick that the program has open. An old program knows only the first two
 * axes, so the d-pad works those too. */
static void update(void *user)
{
    const player *self = user;
    const kvga_pad *pad = &self->pad;
    SDL_Joystick *joystick = sdl.JoystickFromInstanceID(self->id);
    kvga_stick left = pad->left_stick;
    if (!left.x && !left.y && !is_controller(self))
        left = (kvga_stick){ (int16_t)(kvga_pad_dx(pad->held) * KVGA_AXIS_MAX),
                             (int16_t)(kvga_pad_dy(pad->held) * KVGA_AXIS_MAX) };
    const Sint16 axes[SDL_CONTROLLER_AXIS_MAX] = {
        left.x,
        left.y,
        pad->right_stick.x,
        pad->right_stick.y,
        trigger_axis(pad->left_trigger),
        trigger_axis(pad->right_trigger),
    };
    uint32_t controls =
        pad->held | pad->extra.held << KV_EXTRA_SHIFT | pad->system.held << KV_SYSTEM_SHIFT;
    for (int i = 0; i < (int)KV_COUNT(axes); i++)
        sdl.JoystickSetVirtualAxis(joystick, i, axes[i]);
    for (int i = 0; i < (int)KV_COUNT(buttons); i++)
        sdl.JoystickSetVirtualButton(joystick, i, controls >> buttons[i] & 1);
    sdl.JoystickSetVirtualHat(joystick, 0, hat_of(pad->held));
}

static int rumble(void *user, Uint16 heavy, Uint16 light)
{
    if (!link_lock(shared))
        return -1;
    shared->rumbles[(player *)user - players] = (link_rumble){ true, heavy, light };
    link_unlock(shared);
    return 0;
}

/* -1 if it has none, as after SDL_Quit. */
static int index_of(const player *self)
{
    for (int i = 0; self->is_attached && i < sdl.NumJoysticks(); i++)
        if (sdl.JoystickGetDeviceInstanceID(i) == self->id)
            return i;
    return -1;
}

static void add_mapping(SDL_JoystickGUID guid)
{
    char line[2 * sizeof guid + sizeof mapping];
    sdl.JoystickGetGUIDString(guid, line, sizeof line);
    memcpy(line + strlen(line), mapping, sizeof mapping);
    sdl.GameControllerAddMapping(line);
}

static void attach(player *self, const char *name)
{
    int index = sdl.JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = KV_COUNT(buttons),
        .nhats = 1,
        .name = name,
        .userdata = self,
        .Update = update,
        .Rumble = rumble,
    });
    self->is_attached = index >= 0;
    if (!self->is_attached)
        return;
    self->id = sdl.JoystickGetDeviceInstanceID(index);
    /* These bytes are a checksum of the name. SDL 2.32 matches with it, and 2.26 without. */
    SDL_JoystickGUID guid = sdl.JoystickGetDeviceGUID(index);
    add_mapping(guid);
    guid.data[2] = guid.data[3] = 0;
    add_mapping(guid);
}

void joysticks_seat(void)
{
    if (!sdl.WasInit(SDL_INIT_JOYSTICK) || !shared || !link_lock(shared))
        return;
    kv_pad_names names = shared->pad_names;
    link_unlock(shared);
    for (int i = 0; i < KVGA_PLAYERS; i++) {
        int index = index_of(&players[i]);
        players[i].is_attached = index >= 0 && names.of[i][0];
        if (index < 0 && names.of[i][0])
            attach(&players[i], names.of[i]);
        else if (index >= 0 && !names.of[i][0])
            sdl.JoystickDetachVirtual(index);
    }
}

void joysticks_take(const link_event *event)
{
    player *self = &players[event->code];
    self->pad = event->pad;
    if (self->pad.connected != self->is_attached)
        joysticks_seat();
    if (sdl.WasInit(SDL_INIT_JOYSTICK))
        sdl.JoystickUpdate();
}

void joysticks_note_controllers(void)
{
    unsigned open = 0;
    for (int i = 0; i < KVGA_PLAYERS; i++)
        open |= (unsigned)is_controller(&players[i]) << i;
    shared->controllers = open;
}

static void update_all(void)
{
    events_pump();
    sdl.JoystickUpdate();
}

void joysticks_hook(sdl_functions *hooks)
{
    hooks->JoystickUpdate = update_all;
    hooks->GameControllerUpdate = update_all;
}
