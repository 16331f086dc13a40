#include "input/state.h"

#include <limits.h>
#include <string.h>

enum {
    VERTICAL = KVGA_PAD_UP | KVGA_PAD_DOWN,
    HORIZONTAL = KVGA_PAD_LEFT | KVGA_PAD_RIGHT,
};

/* The value `age` changes before the newest. */
static uint32_t lane_value(const kv_lane *lane, int age)
{
    return age < lane->count ? lane->waiting[lane->count - 1 - age] : lane->shown;
}

/* A change shares a tick with the one before it, unless it would undo that one. */
static void lane_push(kv_lane *lane, uint32_t value)
{
    uint32_t newest = lane_value(lane, 0);
    if (value == newest)
        return;
    bool undoes = (newest ^ lane_value(lane, 1)) & (newest ^ value);
    if (lane->count == 0 || (undoes && lane->count < KV_LANE_DEPTH))
        lane->count++;
    lane->waiting[lane->count - 1] = value;
}

static uint32_t lane_pop(kv_lane *lane)
{
    if (lane->count > 0) {
        lane->shown = lane->waiting[0];
        lane->count--;
        memmove(lane->waiting, lane->waiting + 1, lane->count * sizeof *lane->waiting);
    }
    return lane->shown;
}

/* Opposite directions travel in one lane, so that they never show together. */
static uint32_t lane_mask(kv_control control)
{
    switch (control) {
    case KV_UP:
        return VERTICAL;
    case KV_LEFT:
        return HORIZONTAL;
    case KV_DOWN:
    case KV_RIGHT:
        return 0;
    default:
        return 1 << control;
    }
}

uint32_t kv_cancel_opposites(uint32_t held)
{
    if ((held & VERTICAL) == VERTICAL)
        held &= ~VERTICAL;
    if ((held & HORIZONTAL) == HORIZONTAL)
        held &= ~HORIZONTAL;
    return held;
}

static void commit_set(kv_button_set *set)
{
    uint32_t held = 0;
    for (int control = 0; control < KV_CONTROLS; control++)
        held |= (set->holders[control] > 0) << control;
    set->committed = kv_cancel_opposites(held);
    for (int control = 0; control < KV_CONTROLS; control++)
        lane_push(&set->lanes[control], set->committed & lane_mask(control));
}

static uint32_t show_set(kv_button_set *set)
{
    uint32_t shown = 0;
    for (int control = 0; control < KV_CONTROLS; control++)
        shown |= lane_pop(&set->lanes[control]);
    return shown;
}

void kv_state_hold_control(kv_state *state, int player, kv_control control, bool held)
{
    state->players[player].holders[control] += held ? 1 : -1;
}

void kv_state_hold_mouse_button(kv_state *state, int button, bool held)
{
    state->mouse_buttons.holders[button] += held ? 1 : -1;
}

void kv_state_commit(kv_state *state)
{
    commit_set(&state->mouse_buttons);
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        kv_button_set *set = &state->players[player];
        uint8_t before = (uint8_t)set->committed;
        commit_set(set);
        if (state->listener.changed && (uint8_t)set->committed != before)
            state->listener.changed(state->listener.user, player, (uint8_t)set->committed);
    }
}

/* A full queue forgets its oldest event. What is held is counted apart, so no key sticks. */
static void queue_key(kv_state *state, kvga_key_event event)
{
    if (state->key_queue_length == KV_KEY_QUEUE) {
        state->key_queue_length--;
        memmove(state->key_queue, state->key_queue + 1, state->key_queue_length * sizeof event);
    }
    state->key_queue[state->key_queue_length++] = event;
}

void kv_state_key(kv_state *state, kvga_key_event event)
{
    uint16_t *holders = &state->key_holders[event.key];
    if (event.action == KVGA_KEY_DOWN && ++*holders > 1)
        return;
    if (event.action == KVGA_KEY_UP && --*holders > 0)
        return;
    state->keys_held += (event.action == KVGA_KEY_DOWN) - (event.action == KVGA_KEY_UP);
    queue_key(state, event);
}

void kv_state_type(kv_state *state, uint32_t character)
{
    if (state->key_queue_length > 0) {
        kvga_key_event *last = &state->key_queue[state->key_queue_length - 1];
        if (last->action != KVGA_KEY_UP && !last->character) {
            last->character = character;
            return;
        }
    }
    queue_key(state, (kvga_key_event){ KEY_RESERVED, KVGA_KEY_REPEAT, character });
}

static int add_saturating(int a, int b)
{
    return kv_clamp((int64_t)a + b, INT_MIN, INT_MAX);
}

void kv_state_add_motion(kv_state *state, int dx, int dy, int wheel)
{
    kvga_mouse *mouse = &state->mouse;
    mouse->dx = add_saturating(mouse->dx, dx);
    mouse->dy = add_saturating(mouse->dy, dy);
    mouse->wheel = add_saturating(mouse->wheel, wheel);
}

static int clamp_to_span(int64_t value, int start, int length)
{
    return kv_clamp(value, start, add_saturating(start, kv_max(length, 1) - 1));
}

void kv_state_move_pointer(kv_state *state, int64_t x, int64_t y)
{
    kvga_rect range = state->pointer_range;
    if (range.w == 0)
        range = (kvga_rect){ 0, 0, INT_MAX, INT_MAX };
    state->pointer_placed = true;
    state->mouse.x = clamp_to_span(x, range.x, range.w);
    state->mouse.y = clamp_to_span(y, range.y, range.h);
}

void kv_state_set_pointer_range(kv_state *state, kvga_rect range)
{
    state->pointer_range = range;
    if (!state->pointer_placed)
        kv_state_move_pointer(state, (int64_t)range.x + range.w / 2,
                              (int64_t)range.y + range.h / 2);
    else
        kv_state_move_pointer(state, state->mouse.x, state->mouse.y);
}

/* The keys are those down after this tick's events, and those that went down during them. */
static void show_keys(kv_state *state, kvga_input *input)
{
    int count = kv_min(state->key_queue_length, KVGA_KEY_EVENTS);
    for (int key = 0, left = state->keys_held; left > 0 && key < KEY_CNT; key++) {
        if (state->key_holders[key]) {
            kv_input_set_key(input, key, true);
            left--;
        }
    }
    for (int i = state->key_queue_length - 1; i >= count; i--) {
        kvga_key_event later = state->key_queue[i];
        if (later.action != KVGA_KEY_REPEAT)
            kv_input_set_key(input, later.key, later.action == KVGA_KEY_UP);
    }
    for (int i = 0; i < count; i++) {
        input->key_events[i] = state->key_queue[i];
        if (state->key_queue[i].action == KVGA_KEY_DOWN)
            kv_input_set_key(input, state->key_queue[i].key, true);
    }
    input->key_event_count = count;
    state->key_queue_length -= count;
    memmove(state->key_queue, state->key_queue + count,
            state->key_queue_length * sizeof *state->key_queue);
}

void kv_state_snapshot(kv_state *state, kvga_input *input)
{
    *input = (kvga_input){ .mouse = state->mouse };
    state->mouse.dx = state->mouse.dy = state->mouse.wheel = 0;
    input->mouse.buttons.held = (uint8_t)show_set(&state->mouse_buttons);
    for (int player = 0; player < KVGA_PLAYERS; player++)
        kv_pad_set_controls(&input->pads[player], show_set(&state->players[player]));
    show_keys(state, input);
    kv_input_find_edges(input, &state->shown);
    state->shown = *input;
}

static kvga_buttons with_edges(uint8_t held, uint8_t before)
{
    return (kvga_buttons){ held, held & ~before, before & ~held };
}

void kv_input_find_edges(kvga_input *input, const kvga_input *before)
{
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        kvga_pad *pad = &input->pads[player];
        kvga_buttons byte = with_edges(pad->held, before->pads[player].held);
        pad->pressed = byte.pressed;
        pad->released = byte.released;
        pad->extra = with_edges(pad->extra.held, before->pads[player].extra.held);
        pad->system = with_edges(pad->system.held, before->pads[player].system.held);
    }
    input->mouse.buttons = with_edges(input->mouse.buttons.held, before->mouse.buttons.held);
}

uint32_t kv_pad_controls(const kvga_pad *pad)
{
    return pad->held | pad->extra.held << KV_EXTRA_SHIFT | pad->system.held << KV_SYSTEM_SHIFT;
}

void kv_pad_set_controls(kvga_pad *pad, uint32_t controls)
{
    pad->held = (uint8_t)controls;
    pad->extra.held = (uint8_t)(controls >> KV_EXTRA_SHIFT);
    pad->system.held = (uint8_t)(controls >> KV_SYSTEM_SHIFT);
}

void kv_input_set_key(kvga_input *input, uint16_t key, bool held)
{
    uint8_t *byte = &input->keys[key / 8];
    *byte = (*byte & ~(1 << key % 8)) | held << key % 8;
}
