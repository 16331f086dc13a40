#pragma once

#include <stdbool.h>

typedef struct launch_request {
    bool kiosk;
    bool listing; /* Print the games, and show nothing. */
    bool json;    /* Print them so. */
    const char *game;
    char **folders; /* Ends with NULL. */
} launch_request;

/* Returns the program's exit status. */
int launcher_start(const launch_request *asked);
