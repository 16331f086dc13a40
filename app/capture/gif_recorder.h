/* Records what a game shows as a looping GIF.
 *
 * A GIF can time at most 50 frames a second, so a faster game gives every second or third tick, and
 * its last. The GIF has the size of the first frame, and others are stretched to that. It is kept
 * in memory, and the file is replaced in one step at the end. */
#pragma once

#include <kmsvga/error.h>
#include <kmsvga/frame.h>

enum { KV_GIF_RECORDER_LIMIT = 128 << 20 }; /* Bytes of GIF. */

typedef struct kv_gif_recorder kv_gif_recorder;

/* The rate is in ticks per 1000 seconds. It fails in a build without GIF support. */
kv_gif_recorder *kv_gif_recorder_create(const char *path, int tick_rate_mhz, kvga_error *error);

/* For the ticks that are added from now on. The rate must be positive. */
void kv_gif_recorder_set_tick_rate(kv_gif_recorder *recorder, int tick_rate_mhz);

/* Adds one tick's picture. After KVGA_ERROR_LIMIT, finishing still writes what came before. */
bool kv_gif_recorder_add(kv_gif_recorder *recorder, const kvga_frame *frame, kvga_error *error);

/* Writes the file, unless no frame was added, and frees the recorder. Accepts NULL. */
bool kv_gif_recorder_finish(kv_gif_recorder *recorder, kvga_error *error);
