/* The control panel: every device's events, mapped to players, keys and the mouse. No I/O. */
#pragma once

#include "input/map/keymap.h"
#include "input/map/seating.h"
#include "input/settings.h"
#include "input/state.h"
#include "runtime/scanout/view.h"

/* What the runtime itself was asked to do from the keyboard. */
typedef struct kv_hotkeys {
    bool interrupt; /* Ctrl-C, which a grabbed keyboard keeps from the terminal. */
    int vt;         /* Ctrl-Alt-Fn, or 0. */
} kv_hotkeys;

/* Told when a button goes down or up, or an axis reaches or leaves an end, mapped or not. */
typedef struct kv_source_listener {
    void (*changed)(void *user, const kv_device *device, kv_source source, bool active);
    void *user;
} kv_source_listener;

/* What the game has asked for. */
typedef struct kv_panel_mode {
    bool keys_apart;         /* Keys press no pad. */
    bool encoders_stay_pads; /* Despite that; and their mapped keys are then not keys. */
    bool stick_apart;        /* The left stick presses no direction that something else can. */
} kv_panel_mode;

typedef struct kv_panel {
    kv_panel_mode mode;
    const kv_input_settings *settings;
    kv_rules rules;     /* The settings', and any added since. */
    kv_device *devices; /* In order of arrival. */
    kv_seating seating;
    kv_state state;
    kv_keymap keymap;
    bool caps_lock;
    kvga_point pointer_remainder; /* Hundredths of a pixel. */
    kv_view view;                 /* For absolute pointers. The owner keeps it up to date. */
    kv_hotkeys hotkeys;           /* Gathered until the owner clears them. */
    kv_source_listener listener;
} kv_panel;

/* The panel starts zeroed. The settings outlive it. */
bool kv_panel_init(kv_panel *panel, const kv_input_settings *settings, kvga_error *error);
void kv_panel_finish(kv_panel *panel);

/* The device lasts until it is removed. False if it is of no use: its profile says why. */
bool kv_panel_add(kv_panel *panel, kv_device *device);

/* Releases all that it holds, too. */
void kv_panel_remove(kv_panel *panel, kv_device *device);

/* Maps and seats every device afresh, after a change of the rules. */
void kv_panel_remap(kv_panel *panel);

void kv_panel_set_mode(kv_panel *panel, kv_panel_mode mode);

/* Pads and mouse buttons take effect at the next SYN_REPORT. */
void kv_panel_event(kv_panel *panel, kv_device *device, uint16_t type, uint16_t code,
                    int32_t value);

void kv_panel_release(kv_panel *panel, kv_device *device);

/* Ends a tick: all that has happened since the last snapshot. */
void kv_panel_snapshot(kv_panel *panel, kvga_input *input);

void kv_panel_name_pads(const kv_panel *panel, kv_pad_names *names);

/* Where an axis would point at this value: -1, 0 or 1. */
int kv_panel_axis_side(const kv_panel *panel, const kv_device *device, uint16_t code,
                       int32_t value);
