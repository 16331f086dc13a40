/* The keeper: a process that kills the game's process group if the launcher dies, however it dies.
 * A game that lived on would keep the display from the next launcher. */
#pragma once

#include <sys/types.h>

#include "base/error.h"

typedef struct game_keeper {
    pid_t pid; /* 0 when there is none. */
    int socket;
} game_keeper;

/* Call it before any device is open, since the keeper holds a copy of each descriptor. */
bool keeper_start(game_keeper *keeper, kvga_error *error);
void keeper_stop(game_keeper *keeper);

/* Names the group, or with 0 none. It is safe between fork and exec. */
void keeper_entrust(const game_keeper *keeper, pid_t group);
