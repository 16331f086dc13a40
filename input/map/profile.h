/* What a device is, judged from what it says that it can send. */
#pragma once

#include "input/names.h"

struct libevdev;

enum { KV_ULTIMARC = 0xd209 };

typedef struct kv_profile {
    char name[KV_LABEL_SIZE];
    char port[KV_LABEL_SIZE];   /* Such as "usb-3f980000.usb-1.2/input0"; may be empty. */
    char serial[KV_LABEL_SIZE]; /* A Bluetooth pad's address; mostly empty. */
    uint16_t vendor, product;

    bool keyboard, mouse;
    bool pointer;  /* It says where it points: a touch screen, a tablet or a light gun. */
    bool pad;      /* It takes a player's slot. */
    bool doubtful; /* A pad such as keyboards, mice and lamps announce: it goes last. */
    bool encoder;  /* The keyboard or the pad is a board, which its owner has wired to a panel. */
    const char *ignored; /* Why it is of no use, or NULL. */
} kv_profile;

/* The device need not be open: a description made with libevdev_new will do. */
kv_profile kv_profile_of(const struct libevdev *evdev);

bool kv_has_key(const struct libevdev *evdev, int code);

/* Whether it has a key or a button with a code from `first` to `last`. */
bool kv_has_any_key(const struct libevdev *evdev, int first, int last);

/* Copies a label with single spaces between its words and none around them, and with '?' for a
 * control character or one that would start a comment in the configuration. */
void kv_label_copy(char label[KV_LABEL_SIZE], const char *text);

/* Whether this model carries two players, whom the kernel keeps apart only with a usbhid quirk. */
bool kv_profile_is_twin(const kv_profile *profile);
