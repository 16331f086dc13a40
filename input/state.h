/* What all devices together are doing, and how that is dealt out to ticks. No I/O. */
#pragma once

#include <kmsvga/geometry.h>

#include "input/names.h"

enum {
    KV_LANE_DEPTH = 8, /* Four taps can wait for their ticks; more would be felt as lag. */
    KV_KEY_QUEUE = 1024,
};

/* The values that a button, or a pair of opposite directions, has yet to show, one a tick. */
typedef struct kv_lane {
    uint32_t shown;
    uint32_t waiting[KV_LANE_DEPTH];
    int count;
} kv_lane;

/* A player's controls, or the mouse's buttons. Several devices may hold the same one. */
typedef struct kv_button_set {
    uint16_t holders[KV_CONTROLS];
    uint32_t committed;
    kv_lane lanes[KV_CONTROLS];
} kv_button_set;

/* Told of each change of a pad byte, however brief. Players count from 0. */
typedef struct kv_pad_listener {
    void (*changed)(void *user, int player, uint8_t pad);
    void *user;
} kv_pad_listener;

/* Zeroed, nothing is held. */
typedef struct kv_state {
    kv_button_set players[KVGA_PLAYERS];
    kv_pad_listener listener;

    kv_button_set mouse_buttons;
    kvga_mouse mouse;
    kvga_rect pointer_range;
    bool pointer_placed; /* Until then it waits for a range, to start in the middle. */

    uint16_t key_holders[KEY_CNT];
    int keys_held;
    kvga_key_event key_queue[KV_KEY_QUEUE];
    int key_queue_length;

    kvga_input shown;
} kv_state;

/* Every hold is matched by one release. Nothing shows until kv_state_commit. */
void kv_state_hold_control(kv_state *state, int player, kv_control control, bool held);
void kv_state_hold_mouse_button(kv_state *state, int button, bool held);

/* Ends a device's report: the changes since the last one happened at the same moment. */
void kv_state_commit(kv_state *state);

void kv_state_key(kv_state *state, kvga_key_event event);

/* Gives the character to the last key that went down, or queues it alone if that has one. */
void kv_state_type(kv_state *state, uint32_t character);

void kv_state_add_motion(kv_state *state, int dx, int dy, int wheel);
void kv_state_move_pointer(kv_state *state, int64_t x, int64_t y);
void kv_state_set_pointer_range(kv_state *state, kvga_rect range);

void kv_state_snapshot(kv_state *state, kvga_input *input);

/* Fills every `pressed` and `released` from what is held now and was held a tick before. */
void kv_input_find_edges(kvga_input *input, const kvga_input *before);

/* A player's controls as one word, with a bit for each kv_control. */
uint32_t kv_pad_controls(const kvga_pad *pad);
void kv_pad_set_controls(kvga_pad *pad, uint32_t controls);

void kv_input_set_key(kvga_input *input, uint16_t key, bool held);

/* Clears both of any two opposite directions. */
uint32_t kv_cancel_opposites(uint32_t held);
