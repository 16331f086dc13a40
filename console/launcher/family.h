/* All the processes that a game has started, in whatever process group. The launcher must be a
 * subreaper, so that an orphan stays among its descendants. */
#pragma once

#include <sys/types.h>

#include "base/core.h"

typedef struct game_family {
    pid_t group;    /* The game's own; 0 once it is empty. */
    pid_t outsider; /* A child of the launcher's that is no part of any game. */
    uint64_t birth; /* Of its first process, in clock ticks from boot. */
} game_family;

/* `first` is a child that has not been reaped, and leads a group. */
game_family family_found(pid_t first, pid_t outsider);

bool family_has(const game_family *family, pid_t pid);

/* Returns whether any process got the signal, which may be 0. */
bool family_signal(const game_family *family, int number);
