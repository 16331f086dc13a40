/* The [sdl] section. */
#pragma once

#include "base/setting.h"
#include "input/names.h"

typedef enum pad_stick { STICK_LEFT, STICK_RIGHT, STICK_DPAD, STICKS } pad_stick;

/* Each part is 0 where nothing has been said of it. */
typedef struct pad_map {
    uint16_t keys[KVGA_PLAYERS][KV_CONTROLS]; /* Linux's code of a key or a mouse button. */
    uint16_t sticks[KVGA_PLAYERS][STICKS];    /* PAD_MAP_MOUSE. */
} pad_map;

enum { PAD_MAP_MOUSE = UINT16_MAX - 1, PAD_MAP_NOTHING = UINT16_MAX };

typedef struct sdl_settings {
    pad_map pad_map;
    bool joysticks; /* The program is told of the pads. */
} sdl_settings;

#define SDL_SETTINGS_DEFAULTS { .joysticks = true }

extern const kv_setting sdl_setting_table[];
