/* What the machine is, and what state it was in. A board's speed moves with its governor, its heat
 * and its power supply. `root` is "" but in tests. */
#pragma once

#include "base/core.h"

/* Empty where the machine does not say. */
typedef struct machine_text {
    char text[128];
} machine_text;

typedef struct machine {
    machine_text cpu, board, governor;
} machine;

machine machine_describe(const char *root, int cpu);

/* The extremes of some readings. It starts zeroed, and what the machine does not say stays so. */
typedef struct conditions {
    int slowest_mhz, fastest_mhz;
    int hottest_millicelsius;
    bool has_throttle_flags;
    unsigned throttle_flags; /* As a Raspberry Pi's `vcgencmd get_throttled` gives them. */
} conditions;

conditions conditions_read(const char *root, int cpu);

void conditions_merge(conditions *whole, const conditions *part);

/* The flags in words. */
machine_text throttle_describe(unsigned flags);
