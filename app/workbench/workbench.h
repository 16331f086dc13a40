/* An author's keys, in a window: views, pausing and stepping, clips and screenshots. */
#pragma once

#include <kmsvga/vga.h>

#include "base/error.h"

typedef struct kv_workbench kv_workbench;

/* The VGA and the logger outlive it. */
kv_workbench *kv_workbench_create(kvga_vga *vga, const kvga_logger *logger, kvga_error *error);

/* Writes a clip that is being recorded. Accepts NULL. */
void kv_workbench_destroy(kv_workbench *self);

/* Hears a window's event, and returns whether to keep it from the game. */
bool kv_workbench_takes(kv_workbench *self, uint16_t type, uint16_t code, int32_t value);

/* Once for each frame of the game's. */
void kv_workbench_end_tick(kv_workbench *self, const kvga_frame *frame, uint64_t tick,
                           int tick_rate_mhz);

/* Does what the keys have asked, and returns what to show for that frame, until the next call. */
kvga_frame kv_workbench_show(kv_workbench *self, const kvga_frame *frame);

/* Whether the next tick must wait. If it need not, that uses up a step. */
bool kv_workbench_holds(kv_workbench *self);

/* As kvga_app_file_changed. */
bool kv_workbench_file_changed(kv_workbench *self, const char *path);
