/* The keyboard as a core has it: by callback, and by asking after each key. */
#pragma once

#include <kmsvga/input.h>

#include <libretro.h>

enum { KEYBOARD_QUEUE = 256 };

/* Zeroed, nothing is pressed. */
typedef struct retro_keyboard {
    retro_keyboard_event_t callback;
    bool wanted; /* The core has set that, or has asked after a key. */

    kvga_key_event queue[KEYBOARD_QUEUE];
    int queued;
    bool down[RETROK_LAST];
    uint64_t frame, settles_at[RETROK_LAST];
    uint16_t locks; /* The RETROKMOD_ bits that differ from how a PC starts. */
} retro_keyboard;

/* Queues an event. Those that come faster than a machine scans its keys wait their turn. */
void keyboard_send(retro_keyboard *self, kvga_key_event event);

/* Call it before each frame. */
void keyboard_deliver(retro_keyboard *self);

/* Forgets the queue, and lets go of every key. */
void keyboard_release(retro_keyboard *self);

/* Answers retro_input_state_t. */
int16_t keyboard_state(retro_keyboard *self, unsigned id);
