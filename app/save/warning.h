/* Telling the player of a boot image, over any game's picture, that saves will not last. Writes
 * succeed even then, but into RAM, so the game itself cannot know. */
#pragma once

#include <kmsvga/app.h>

#include "app/overlay.h"

/* It starts zeroed, and its owner frees `pixels.items`. */
typedef struct kv_save_warning {
    /* Call it each tick, if it is set. It may point the frame to a copy that has the warning. A
     * program with no saves never sets it, and so links none of this. */
    void (*mark)(struct kv_save_warning *self, kvga_frame *frame);
    bool has_saved, drive_is_lost;
    int ticks_to_look, ticks_to_show;
    kv_frame_copy pixels;
} kv_save_warning;

/* For when the game has loaded a save, or has just made one. */
void kv_save_warning_watch(kv_save_warning *self, bool has_saved);
