/* What the players did in one tick. A tap shorter than a tick still shows for one. */
#ifndef KMSVGA_INPUT_H
#define KMSVGA_INPUT_H

#include <kmsvga/keys.h>

KVGA_BEGIN_API

enum { KVGA_PLAYERS = 4 };

/* The pad byte: U D L R B1 B2 B3 B4, where 1 is pressed. Opposite directions cancel. */
enum {
    KVGA_PAD_UP = 0x80,
    KVGA_PAD_DOWN = 0x40,
    KVGA_PAD_LEFT = 0x20,
    KVGA_PAD_RIGHT = 0x10,
    KVGA_PAD_B1 = 0x08,
    KVGA_PAD_B2 = 0x04,
    KVGA_PAD_B3 = 0x02,
    KVGA_PAD_B4 = 0x01,
};

/* The buttons beside it. */
enum {
    KVGA_EXTRA_START = 0x01,
    KVGA_EXTRA_SELECT = 0x02, /* Coin, on a cabinet. */
    KVGA_EXTRA_L = 0x04,
    KVGA_EXTRA_R = 0x08,
    KVGA_EXTRA_L2 = 0x10, /* The triggers, once pulled a little way. */
    KVGA_EXTRA_R2 = 0x20,
    KVGA_EXTRA_L3 = 0x40, /* The sticks, pushed in. */
    KVGA_EXTRA_R3 = 0x80,
};

/* The button with the maker's mark, which opens a menu and is no part of play. */
enum { KVGA_SYSTEM_HOME = 0x01 };

enum { KVGA_MOUSE_LEFT = 0x01, KVGA_MOUSE_RIGHT = 0x02, KVGA_MOUSE_MIDDLE = 0x04 };

/* What is down, and what went down and came up since the tick before. */
typedef struct kvga_buttons {
    uint8_t held, pressed, released;
} kvga_buttons;

enum { KVGA_AXIS_MAX = 32767 };

/* From -KVGA_AXIS_MAX to KVGA_AXIS_MAX, rightwards and downwards; exactly 0 at rest. */
typedef struct kvga_stick {
    int16_t x, y;
} kvga_stick;

typedef struct kvga_pad {
    uint8_t held, pressed, released; /* KVGA_PAD_ bits. */
    kvga_buttons extra;              /* KVGA_EXTRA_ bits. */
    kvga_buttons system;             /* KVGA_SYSTEM_ bits. */
    bool connected;                  /* The player has a pad or an arcade encoder. */
    kvga_stick left_stick, right_stick;
    int16_t left_trigger, right_trigger; /* 0 to KVGA_AXIS_MAX. A plain button gives the ends. */
    int16_t reserved[5];
} kvga_pad;

enum {
    KVGA_POINTER_ABSOLUTE = 0x01, /* A touch screen, tablet or light gun placed it last. */
    KVGA_POINTER_OUTSIDE = 0x02,  /* That device points off the picture, as a gun does to reload. */
};

typedef struct kvga_mouse {
    int x, y;             /* The pointer, in the picture's pixels. */
    int dx, dy;           /* Movement in this tick, in the device's counts, whatever the range. */
    int wheel;            /* Notches away from the user in this tick. */
    kvga_buttons buttons; /* KVGA_MOUSE_ bits. */
    unsigned flags;       /* KVGA_POINTER_ bits. */
    int reserved[3];
} kvga_mouse;

/* What a key did. The arrow keys are KVGA_KEYCODE_UP and KVGA_KEYCODE_DOWN. */
typedef enum kvga_key_action { KVGA_KEY_UP, KVGA_KEY_DOWN, KVGA_KEY_REPEAT } kvga_key_action;

typedef struct kvga_key_event {
    uint16_t key; /* A KVGA_KEYCODE_ number. */
    kvga_key_action action;
    uint32_t character; /* The Unicode character that it types, or 0. */
    int reserved[1];
} kvga_key_event;

enum { KVGA_KEY_EVENTS = 32 }; /* In one tick; any more arrive in the next. */

typedef struct kvga_input {
    kvga_pad pads[KVGA_PLAYERS];
    kvga_mouse mouse;
    uint8_t keys[KVGA_KEYCODES / 8]; /* See kvga_key_held. */
    kvga_key_event key_events[KVGA_KEY_EVENTS];
    int key_event_count;
    int reserved[64];
} kvga_input;

static inline bool kvga_key_held(const kvga_input *input, uint16_t key)
{
    return key < KVGA_KEYCODES && (input->keys[key / 8] >> (key % 8) & 1);
}

/* The direction in a pad byte: -1, 0 or 1. */
static inline int kvga_pad_dx(uint8_t pad)
{
    return !!(pad & KVGA_PAD_RIGHT) - !!(pad & KVGA_PAD_LEFT);
}

static inline int kvga_pad_dy(uint8_t pad)
{
    return !!(pad & KVGA_PAD_DOWN) - !!(pad & KVGA_PAD_UP);
}

KVGA_END_API

#endif
