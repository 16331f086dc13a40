/* A player's controls, and the words for them and for keys in replays and settings. */
#pragma once

#include <kmsvga/input.h>

#include <linux/input-event-codes.h>

#include "base/bytes.h"
#include "base/error.h"

_Static_assert(KEY_CNT <= KVGA_KEYCODES, "a kvga_input has a bit for each of Linux's keys");

/* A control is its bit's number in a player's state: the pad byte, the extras, then Home. */
typedef enum kv_control {
    KV_B4,
    KV_B3,
    KV_B2,
    KV_B1,
    KV_RIGHT,
    KV_LEFT,
    KV_DOWN,
    KV_UP,
    KV_START,
    KV_SELECT,
    KV_L,
    KV_R,
    KV_L2,
    KV_R2,
    KV_L3,
    KV_R3,
    KV_HOME,
    KV_CONTROLS,
} kv_control;

enum { KV_EXTRA_SHIFT = KV_START, KV_SYSTEM_SHIFT = KV_HOME };

/* Those that a plain pad has, which come first in either order. */
enum { KV_BASIC_CONTROLS = KV_L2 };

enum { KV_MOUSE_BUTTONS = 3, KV_NAME_SIZE = 48 };

/* By bit number; each ends with NULL. */
extern const char *const kv_control_names[];
extern const char *const kv_mouse_button_names[];
extern const char *const kv_pointer_flag_names[];

/* The order in which people list the controls. */
extern const kv_control kv_control_order[KV_CONTROLS];

enum { KV_LABEL_SIZE = 128 };

/* Of each player's pad; empty where there is none. */
typedef struct kv_pad_names {
    char of[KVGA_PLAYERS][KV_LABEL_SIZE];
} kv_pad_names;

typedef struct kv_name {
    char text[KV_NAME_SIZE];
} kv_name;

/* Linux's name in lower case, less any "key_": "leftctrl", "btn_south", "abs_x". A code that has no
 * name is "key_0x2f1" or "abs_0x29". The type is EV_KEY or EV_ABS. */
kv_name kv_code_name(uint16_t type, uint16_t code);

/* The reverse, in any letter case, with or without "key_". */
bool kv_code_parse(uint16_t type, kv_bytes text, uint16_t *code, kvga_error *error);
