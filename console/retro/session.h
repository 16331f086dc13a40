/* The steps from a core's name and a game's file to a running core. */
#pragma once

#include "console/retro/save_exchange.h"

enum { MAX_ASSIGNMENTS = 256 };

typedef struct retro_request {
    const char *core, *content; /* Either may be NULL. */
    const char *bios_folder;
    const char *assignments[MAX_ASSIGNMENTS]; /* KEY=VALUE, for the core's options. */
    int assignment_count;
    bool list_options; /* Print them, and play nothing. */
} retro_request;

bool session_run(const retro_request *wanted, kvga_error *error);

/* Imports or exports the battery save of the game that would be run. */
bool session_exchange_save(const retro_request *wanted, save_exchanger *exchange, const char *srm,
                           kvga_error *error);
