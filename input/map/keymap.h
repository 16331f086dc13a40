/* The characters that keys type. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The console's own numbering of these modifiers. */
enum { KV_SHIFT = 1, KV_ALTGR = 2, KV_KEYMAP_LEVELS = 4, KV_KEYMAP_KEYS = 128 };

typedef struct kv_keymap {
    uint16_t characters[KV_KEYMAP_LEVELS][KV_KEYMAP_KEYS]; /* 0 where nothing is printed. */
    bool is_letter[KV_KEYMAP_KEYS];                        /* Caps Lock shifts it. */
} kv_keymap;

/* The US layout. */
void kv_keymap_init(kv_keymap *keymap);

/* Takes the text console's layout, if the console may be read. */
void kv_keymap_load_console(kv_keymap *keymap);

uint32_t kv_keymap_character(const kv_keymap *keymap, uint16_t key, int modifiers, bool caps_lock);
