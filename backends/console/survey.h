/* The machine's displays as a game would find them, for `kmsvga doctor`. Nothing on show changes.
 */
#pragma once

#include "backends/console/kms/output.h"

enum { KV_MAX_FBDEVS = 8 };

typedef struct kv_surveyed_planes {
    int primary, overlay, cursor;
    char formats[256]; /* The first primary plane's, such as "XR24 RG16". */
} kv_surveyed_planes;

typedef struct kv_surveyed_fbdev {
    kv_label path, driver;
    int w, h, bits;
    kvga_error problem;
} kv_surveyed_fbdev;

typedef enum kv_plane_scaling {
    KV_SCALING_UNTESTED, /* Only a card's master may try. */
    KV_SCALING_BY_CPU,
    KV_SCALING_BY_PLANE,
} kv_plane_scaling;

typedef struct kv_display_survey {
    kv_backend backend; /* The one that would be tried first. */
    kv_cards cards;
    kv_surveyed_planes planes[KV_MAX_CARDS]; /* By card. */
    int fbdev_count;
    kv_surveyed_fbdev fbdevs[KV_MAX_FBDEVS];

    /* What KMS would use once no other program had the card, unless `problem` has a code. */
    kvga_error problem;
    kv_choice choice;
    kv_output output;
    kv_plane_scaling scaling;
} kv_display_survey;

/* It holds the cards open, so destroy it before a display is opened. */
kv_display_survey *kv_display_survey_create(const kv_display_settings *settings, kvga_error *error);

void kv_display_survey_destroy(kv_display_survey *survey);
