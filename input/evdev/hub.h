/* The hub gathers every input device into one snapshot a tick. No call on it stalls a frame. */
#pragma once

#include <kmsvga/geometry.h>
#include <kmsvga/input.h>

#include "input/evdev/node.h"

/* Which evdev devices are read. */
typedef enum kv_device_set {
    KV_DEVICES_NONE, /* Headless. */
    KV_DEVICES_PADS, /* A window, which brings its own keyboard and mouse. */
    KV_DEVICES_ALL,
} kv_device_set;

typedef struct kv_hub kv_hub;

/* The settings and the logger outlive the hub. It reads no device until it is told which. */
kv_hub *kv_hub_create(const kv_input_settings *settings, const kvga_logger *logger,
                      kvga_error *error);

/* Accepts NULL. */
void kv_hub_destroy(kv_hub *hub);

/* Opens the devices that are there, and watches for more. Call it once. */
bool kv_hub_watch(kv_hub *hub, kv_device_set devices, kvga_error *error);

/* Ctrl-C will not end the program even when it hangs. */
void kv_hub_forgo_rescue(kv_hub *hub);

/* Readable when there is something to dispatch. It does not change. */
int kv_hub_fd(const kv_hub *hub);

/* Drains every device. Called when the descriptor is readable, and before each snapshot. */
kv_hotkeys kv_hub_dispatch(kv_hub *hub);

/* Out of focus, the grabs are dropped, all that is held is released and events are ignored. */
void kv_hub_set_focus(kv_hub *hub, bool focused);

/* A window's keyboard and mouse, in evdev's terms, and the character that its last key typed. */
void kv_hub_window_event(kv_hub *hub, uint16_t type, uint16_t code, int32_t value);
void kv_hub_window_character(kv_hub *hub, uint32_t code_point);

void kv_hub_set_pointer_range(kv_hub *hub, kvga_rect range);
void kv_hub_move_pointer(kv_hub *hub, int x, int y);

/* Out of focus, no pad rumbles. */
void kv_hub_rumble(kv_hub *hub, int player, kv_rumble rumble);

/* Ends a tick: all that has happened since the last snapshot. */
void kv_hub_snapshot(kv_hub *hub, kvga_input *input);

/* For tools that look at the devices, listen to them or change their mappings. */
kv_panel *kv_hub_panel(kv_hub *hub);
