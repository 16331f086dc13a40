/* A line that a supervisor has its game show, such as the time that is left on a coin. The variable
 * names a file, which the supervisor rewrites at will. */
#pragma once

#include "app/overlay.h"

#define KV_CAPTION_VARIABLE "KMSVGA_CAPTION_FILE"

enum { KV_CAPTION_SIZE = 48 };

/* It starts zeroed, but for the path. Its owner frees `copy.items`. */
typedef struct kv_caption {
    const char *path; /* NULL if there is to be none. */
    char text[KV_CAPTION_SIZE];
    int ticks_to_look;
    kv_frame_copy copy;
} kv_caption;

/* Once a tick. It may point the frame to a copy that has the caption. */
void kv_caption_mark(kv_caption *caption, kvga_frame *frame);
