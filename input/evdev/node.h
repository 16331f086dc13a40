/* A device file in /dev/input. */
#pragma once

#include "input/map/controller_db.h"
#include "input/map/panel.h"

#define KV_INPUT_FOLDER "/dev/input"

enum { KV_NODE_PATH_SIZE = 32 };

typedef struct kv_rumble {
    uint16_t heavy, light;
    uint16_t duration_ms; /* 0: until the next. */
} kv_rumble;

typedef struct kv_node {
    kv_device device; /* First, so that the panel's list leads back to the nodes. */
    char path[KV_NODE_PATH_SIZE];
    int failure; /* The errno of opening it, or 0. One that failed has only its path. */
    int fd;
    struct libevdev *evdev;
    int16_t effect; /* The kernel's number for its rumble, or -1. */
    kv_mapped_by mapped_by;
    bool reported; /* Its role has been logged, with this first player. */
    int reported_player;
    struct kv_node *next; /* In whichever queue has it. */
} kv_node;

/* Tells `visit` the N of each /dev/input/eventN, in ascending order. */
void kv_node_each(void (*visit)(void *user, int number), void *user);

void kv_node_path(char path[KV_NODE_PATH_SIZE], int number);

/* Opens a node and works out what it is; NULL only if memory is short. `controller_db` is a path,
 * or empty. Opening and closing can each take many frames. */
kv_node *kv_node_open(int number, const char *controller_db);
void kv_node_close(kv_node *node);
void kv_node_close_all(kv_node *nodes);

/* Passes on all waiting events, or with no panel drops them. False once it is unplugged. */
bool kv_node_drain(kv_node *node, kv_panel *panel);

/* Passes on whatever has changed without an event being read. */
void kv_node_resynchronise(kv_node *node, kv_panel *panel);

/* Passes on the buttons that were already down when it was opened. */
void kv_node_adopt_buttons(kv_node *node, kv_panel *panel);

/* It does nothing on a device that has no motors. Closing the node stops them. */
void kv_node_rumble(kv_node *node, kv_rumble rumble);

/* Keeps its events from the console and all other programs, or ends that. It fails, with errno,
 * if another program has done so. */
bool kv_node_grab(kv_node *node, bool grab);
