/* The mapping wizard's questions and answers, without its picture. It needs no button to work
 * rightly beforehand: waiting skips a control, and in the end cancels. */
#pragma once

#include "input/map/panel.h"

enum { KV_INTERVIEW_TICKS_PER_SECOND = 60 };

typedef enum kv_interview_stage {
    KV_INTERVIEW_CHOOSING,   /* Any button picks its device, or accepts for one that is set. */
    KV_INTERVIEW_ASKING,     /* For each control in turn. */
    KV_INTERVIEW_CONFIRMING, /* The new B1 accepts. */
    KV_INTERVIEW_ACCEPTED,
    KV_INTERVIEW_CANCELLED,
} kv_interview_stage;

typedef struct kv_interview {
    kv_panel *panel;
    kv_interview_stage stage;
    int ticks_left, ticks_allowed;
    bool keeps_directions; /* Set it for a visitor: an answer that would change one cancels. */

    const kv_device *device; /* Only compared, since it may be unplugged at any time. */
    kv_profile profile;
    int seat;
    int8_t resting_sides[ABS_CNT];

    bool awaits_release;
    kv_source pressed;
    int step;           /* In kv_control_order. */
    kv_mapping answers; /* In the first seat. */
} kv_interview;

/* Listens to the panel until kv_interview_finish. */
void kv_interview_init(kv_interview *interview, kv_panel *panel);
void kv_interview_finish(kv_interview *interview);

/* Straight after kv_interview_init: it is this device or none. */
void kv_interview_offer(kv_interview *interview, const kv_device *device);

/* False once it is accepted or cancelled. */
bool kv_interview_tick(kv_interview *interview);

/* It applies the answers first, so that a read-only disk still gives a working pad until the
 * program ends. */
bool kv_interview_store(const kv_interview *interview, kvga_error *error);
