/* `kmsvga run`: an ordinary app, whose picture and sound come from an SDL program that it starts,
 * and whose input goes there. It opens once that program starts SDL. */
#pragma once

#include <stdbool.h>

typedef struct sdl_request {
    const char *layer; /* Its path. */
    char **arguments;
    const char *folder;  /* To run it in; NULL for this one. */
    const char *pad_map; /* On top of the settings' own; may be NULL. */
    bool no_joysticks;
} sdl_request;

/* Runs the program to its end. It reports its own failures, and returns the status to exit with. */
int sdl_host_run(const sdl_request *request);
