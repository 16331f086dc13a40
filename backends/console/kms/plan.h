/* How the work of scaling is shared between the CPU and the display's plane. */
#pragma once

#include "backends/console/kms/output.h"

enum { KV_MAX_PLANS = 5 };

/* The CPU draws frames into a buffer of w by h, and the plane stretches that over `place`. */
typedef struct kv_plan {
    int w, h;
    kvga_layout layout;
    kvga_rect place;
    bool on_plane;    /* False if the buffer is the whole screen, pixel for pixel. */
    bool nearest;     /* The plane is to use its nearest-neighbour filter. */
    bool upside_down; /* The plane is to turn the buffer by 180 degrees. */
    kvga_buffer_format format;
} kv_plan;

typedef struct kv_plan_request {
    int screen_w, screen_h;
    kvga_layout layout;
    kvga_buffer_format format; /* The one that the driver prefers. */
    bool may_scale;
    bool has_nearest, has_rotation, has_rgb565; /* The plane's. */
    bool needs_border;                          /* Round a plane there is only black. */
} kv_plan_request;

/* The settings' layout is of the screen as its user sees it, and the request's is of the mode. */
kv_plan_request kv_plan_request_make(const kv_output *output, const kv_display_settings *settings);

/* Lists plans to try, the cheapest first, and returns how many. The last is the CPU's alone. */
int kv_make_plans(const kv_plan_request *request, const kvga_frame *frame,
                  kv_plan plans[KV_MAX_PLANS]);
