/* A panel with described devices plugged into it, for one test at a time. */
#pragma once

#include "input/map/panel.h"

typedef struct test_cabinet {
    kv_input_settings settings;
    kv_panel panel;
    kv_device devices[16];
    size_t device_count;
    bool has_database; /* The built-in one. Otherwise the rules alone map what is plugged in. */
} test_cabinet;

extern test_cabinet cabinet;

/* A checked fixture. */
void cabinet_setup(void);
void cabinet_teardown(void);

/* A line of the configuration, for the devices that are plugged in afterwards. */
void configure(const char *section, const char *name, const char *value);

kv_device *plug(const char *model, const char *port);
void unplug(kv_device *device);

/* One report of one event, whose code is given by name: "BTN_SOUTH", "ABS_X". */
void report(kv_device *device, const char *code_name, int value);
void tap(kv_device *device, const char *code_name);

kvga_input tick(void);

/* A player's controls in the next tick, such as "up+b1". Players count from 1. */
const char *controls_of(int player);

/* The controls that one event gives a player. The event is then undone. */
const char *effect_of(kv_device *device, const char *code_name, int value, int player);
