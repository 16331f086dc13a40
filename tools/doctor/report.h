/* The parts of the doctor's report. Each prints to stdout, and fails only if it cannot look. */
#pragma once

#include <stdio.h>

#include "app/config/config.h"

typedef bool report_part(const kv_config *config, kvga_error *error);

report_part report_displays, report_inputs, report_sound;

/* Prints a fault and its remedy, unless the text is empty. */
static inline void report_problem(const char *text)
{
    if (*text)
        printf("    ! %s\n", text);
}
