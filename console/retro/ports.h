/* What is plugged into each of the machine's ports: a pad, a mouse, a gun, a multitap. */
#pragma once

#include <kmsvga/input.h>

#include "console/retro/options.h"
#include "console/retro/plugin.h"

enum { PORT_MAX_DEVICES = 64 };

typedef struct retro_port {
    unsigned devices[PORT_MAX_DEVICES]; /* One for each choice of its option. */
    unsigned plugged;
    bool told; /* The core has heard what that is. */
} retro_port;

/* Zeroed, there are none. */
typedef struct retro_ports {
    retro_port items[KVGA_PLAYERS];
    int count;
} retro_ports;

/* Makes an option for each port. False if there is no memory. */
bool ports_declare(retro_ports *ports, option_set *options,
                   const struct retro_controller_info *info);

/* Tells the core of each device that is not yet the chosen one. */
void ports_sync(retro_ports *ports, const option_set *options, const plugin *core);

/* The first port with a device of one of these kinds, given as 1 << RETRO_DEVICE_; or -1. */
int ports_find(const retro_ports *ports, unsigned kinds);
