/* The in-game menu's part of the configuration. */
#pragma once

#include "base/setting.h"

/* What a player may do, from the menu or by a hotkey. */
enum {
    ITEM_SAVE = 1 << 0,
    ITEM_LOAD = 1 << 1,
    ITEM_RESET = 1 << 2,
    ITEM_DISCS = 1 << 3,
    ITEM_VOLUME = 1 << 4,
    ITEM_PICTURE = 1 << 5,
    ITEM_OPTIONS = 1 << 6,
    ITEM_CONTROLS = 1 << 7,
    ITEM_KEYBOARD = 1 << 8,
    ITEM_LEAVE = 1 << 9,
    ITEM_REMEMBER = 1 << 10, /* Choices outlast the game. */
    ALL_ITEMS = 2 * ITEM_REMEMBER - 1,
};

typedef enum resume_policy { RESUME_ASK, RESUME_ALWAYS, RESUME_NEVER } resume_policy;

/* The [game menu] section. */
typedef struct play_settings {
    unsigned visitor_items; /* ITEM_ bits. */
    resume_policy resume;
} play_settings;

extern const play_settings play_defaults;
extern const kv_setting play_setting_table[];
