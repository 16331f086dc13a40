/* Which keys of a keyboard, or of an arcade encoder, work which controls. */
#pragma once

#include "input/map/mapping.h"

/* Each player's key for each control; 0 where there is none. */
typedef struct kv_layout {
    uint16_t keys[KVGA_PLAYERS][KV_CONTROLS];
} kv_layout;

/* MAME's, or the maker's own for an encoder that we know. */
kv_layout kv_layout_of(const kv_profile *profile);

/* For a device that has all the keys of its layout. */
void kv_mapping_for_keyboard(kv_mapping *mapping, const kv_profile *profile);
