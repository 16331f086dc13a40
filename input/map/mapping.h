/* Which of a device's buttons and axes work which controls. */
#pragma once

#include "input/map/profile.h"
#include "input/names.h"

/* A key or a button, or one end of an axis. */
typedef struct kv_source {
    uint16_t code;
    int16_t side; /* 0 for a key; -1 or 1 for an axis. */
} kv_source;

enum { KV_SOURCES = 6, KV_NO_SEAT = -1 };

/* Any of them holds the control. */
typedef struct kv_sources {
    int count;
    kv_source list[KV_SOURCES];
} kv_sources;

/* A device has a seat for each player whom it serves: one on most pads, four on a keyboard. */
typedef struct kv_mapping {
    kv_sources seats[KVGA_PLAYERS][KV_CONTROLS];
} kv_mapping;

/* The keys of MAME's layout, which keyboard encoders send; 0 where there is none. */
extern const uint16_t kv_keyboard_layout[KVGA_PLAYERS][KV_CONTROLS];

/* For a full keyboard. */
void kv_mapping_for_keyboard(kv_mapping *mapping);

/* The best guess from what the device can send. */
void kv_mapping_guess(kv_mapping *mapping, const struct libevdev *evdev, const kv_profile *profile);

/* Whether the driver names the buttons by their places, as the kernel's gamepad rules ask, and
 * does not just number them. */
bool kv_has_named_buttons(const struct libevdev *evdev);

/* Up to the last seat that has a source. */
int kv_mapping_seat_count(const kv_mapping *mapping);

/* The seat that a source works for, or KV_NO_SEAT. */
int kv_mapping_seat_of(const kv_mapping *mapping, kv_source source);

void kv_mapping_remove(kv_mapping *mapping, kv_source source);

/* False if the list is full. */
bool kv_sources_add(kv_sources *sources, kv_source source);

bool kv_same_source(kv_source a, kv_source b);

/* Such as "btn_south", "leftctrl" or "-abs_y". */
kv_name kv_source_name(kv_source source);
bool kv_source_parse(kv_bytes text, kv_source *source, kvga_error *error);
