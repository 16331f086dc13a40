/* Ctrl-C for a program that has hung. Its grabs keep every key from the terminal, and it reads none
 * itself, so without this the machine would seem dead. */
#pragma once

#include "input/settings.h"

typedef struct kv_rescue {
    const kv_input_settings *settings;
    int alarm; /* Readable for as long as the program is hung. */
} kv_rescue;

/* The settings outlive it. False, with errno set, on failure; it must be finished all the same. */
bool kv_rescue_init(kv_rescue *rescue, const kv_input_settings *settings);
void kv_rescue_finish(kv_rescue *rescue);

/* A sign of life. If `expect_more`, the program counts as hung unless another follows soon. */
void kv_rescue_reassure(const kv_rescue *rescue, bool expect_more);

/* For another thread: watches the keyboards until the next sign of life. The first Ctrl-C sends the
 * process SIGINT, in case it is only slow, and the second kills it. */
void kv_rescue_stand_by(const kv_rescue *rescue);
