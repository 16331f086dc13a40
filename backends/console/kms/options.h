/* The properties that only some drivers have, and that would spoil the picture if they stayed as
 * the firmware, the console or another program left them. */
#pragma once

#include "backends/console/kms/card.h"

enum { KV_MAX_OPTIONS = 7 };

typedef struct kv_option {
    const char *name;
    uint32_t object;
    uint64_t found, wanted;
} kv_option;

typedef struct kv_options {
    int count;
    kv_option items[KV_MAX_OPTIONS];
} kv_options;

typedef struct kv_output kv_output;

/* Those that the output has. It logs the others. */
kv_options kv_options_find(const kv_output *output);

/* These set them one at a time, without atomic commits, and log what the driver refuses. */
void kv_options_apply(const kv_output *output);
void kv_options_restore(const kv_output *output);
