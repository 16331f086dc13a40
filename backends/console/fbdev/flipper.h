/* Page flips for a frame buffer. Its calls for flushing, panning and vsync all block, so a thread
 * makes them, and reports each flip as KMS would. */
#pragma once

#include <linux/fb.h>

#include "backends/display.h"

typedef struct kv_flipper kv_flipper;

/* Times the device for a few frames: many drivers claim to wait for vsync, and return at once. */
kv_flipper *kv_flipper_create(int fb, kvga_error *error);

/* Waits for the flip in flight. Accepts NULL. */
void kv_flipper_destroy(kv_flipper *flipper);

bool kv_flipper_has_vsync(const kv_flipper *flipper);

/* Readable once a flip has completed. */
int kv_flipper_fd(const kv_flipper *flipper);

/* Starts a flip, which pans to `view` unless that is NULL. */
void kv_flipper_start(kv_flipper *flipper, const struct fb_var_screeninfo *view);

/* Adds the completed flip to the status. False if the device would not pan. */
bool kv_flipper_finish(kv_flipper *flipper, kv_display_status *status);
