/* Exact indexing: up to 256 colours, numbered in the order that they are met. */
#pragma once

#include "runtime/formats/color/color.h"

enum { KV_COLOR_SET_BITS = 12 };

/* It starts zeroed. */
typedef struct kv_color_set {
    kvga_argb colors[KVGA_COLORS];
    int count;
    uint16_t slots[1 << KV_COLOR_SET_BITS]; /* An index plus one, or 0 for none. */
} kv_color_set;

/* The colour's index, which may be new; -1 if the set is full. */
int kv_color_set_add(kv_color_set *set, kvga_argb color);

bool kv_color_set_has(const kv_color_set *set, kvga_argb color);

typedef enum kv_alpha_use {
    KV_ALPHA_KEPT,
    KV_ALPHA_ROUNDED, /* A colour is opaque, or it is 0. */
} kv_alpha_use;

/* Writes each colour's index. It stops, and returns false, if they do not fit. */
bool kv_color_set_index(kv_color_set *set, uint8_t *indices, const kvga_argb *colors, size_t count,
                        kv_alpha_use alpha);
