/* An output: the connector, CRTC and primary plane that show a picture, and what they can do. */
#pragma once

#include "backends/console/kms/choose.h"
#include "backends/console/kms/options.h"

/* Owns nothing: the card's descriptor and the logger must outlive it. */
typedef struct kv_output {
    int fd;
    const kvga_logger *logger;
    kv_label name; /* The connector's, as is the type. */
    uint32_t type;
    uint32_t connector, crtc, plane;
    drmModeModeInfo mode;
    kvga_fixed screen_aspect;
    kvga_buffer_format format;
    kvga_rotation panel_rotation; /* What makes a picture upright on the panel as it is mounted. */
    bool atomic;
    bool has_vblank;
    bool has_nearest, has_rotation, has_rgb565; /* The plane's. */
    /* The driver sends the changed part of a buffer to the screen, and then has done with it. */
    bool copies_damage;
    uint32_t fb_property, damage_property;
    kv_options options;
} kv_output;

bool kv_output_init(kv_output *output, int fd, const kv_choice *choice, bool legacy,
                    const kvga_logger *logger, kvga_error *error);

/* The likely reason that the driver has refused the mode, to end a message with. May be empty. */
const char *kv_output_refusal_hint(const kv_output *output);
