/* The setting `mode`. */
#pragma once

#include <xf86drmMode.h>

#include "base/error.h"

enum { KV_MAX_SCREEN_SIZE = 16384 };

/* All zero for any mode. */
typedef struct kv_mode_request {
    int w, h, refresh_mhz;
    drmModeModeInfo modeline; /* Its clock is 0 unless the timings were given. */
} kv_mode_request;

/* Takes a size with or without a rate, 240p, 288p or a modeline. */
bool kv_mode_request_parse(kv_mode_request *request, const char *text, kvga_error *error);
