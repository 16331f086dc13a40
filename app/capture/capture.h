/* Pictures of a run: a screenshot of its last frame, and a GIF of them all. */
#pragma once

#include <kmsvga/frame.h>

#include "base/error.h"

typedef struct kv_capture kv_capture;

/* An empty path means no such file. The paths outlive the capture. */
kv_capture *kv_capture_open(const char *screenshot, const char *gif, int tick_rate_mhz,
                            kvga_error *error);

bool kv_capture_frame(kv_capture *capture, const kvga_frame *frame, int tick_rate_mhz,
                      kvga_error *error);

/* Writes the files. */
bool kv_capture_finish(kv_capture *capture, kvga_error *error);

/* Accepts NULL. */
void kv_capture_destroy(kv_capture *capture);
