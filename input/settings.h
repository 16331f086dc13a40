/* The input's part of the configuration. */
#pragma once

#include "base/setting.h"
#include "input/map/rules.h"

/* Zeroed fields are defaults. */
typedef struct kv_input_settings {
    bool share_keyboards; /* No grab: a supervisor reads them too, and has muted the console. */
    bool pad_keys;        /* Pads also press the keys that stand for their controls. */
    int dead_zone;        /* Percent of a stick's travel from its centre. */
    int pointer_speed;    /* Pixels for 100 counts of a mouse. */
    char controller_db[KV_SETTING_TEXT_SIZE];
    kv_rules rules;
} kv_input_settings;

enum { KV_DEFAULT_DEAD_ZONE = 40, KV_DEFAULT_POINTER_SPEED = 50 };

/* The [input] section. */
extern const kv_setting kv_input_setting_table[];
