/* The few figures of `kmsvga bench --json` that tell most about a machine. */
#pragma once

#include "base/core.h"

typedef enum headline { HEADLINE_SPRITES, HEADLINE_SCENE, HEADLINE_PRESENT, HEADLINES } headline;

/* At the best tier. What the run did not measure is 0, or empty. */
typedef struct bench_headlines {
    char machine[128];
    char tier[16];
    bool throttled;
    struct {
        double ns, gain;
    } figures[HEADLINES];
} bench_headlines;

/* A build without cJSON finds none. */
bench_headlines headlines_parse(const char *json);
