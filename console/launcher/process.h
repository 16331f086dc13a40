/* A running game: its processes, and the socket on which its pulse is heard. */
#pragma once

#include "console/catalog/game.h"
#include "console/launcher/family.h"
#include "console/launcher/keeper.h"
#include "console/launcher/supervisor.h"
#include "os/notify.h"

typedef struct game_process {
    game_keeper keeper;
    kv_notify_listener listener;
    char socket_variable[sizeof KV_NOTIFY_VARIABLE + sizeof(struct sockaddr_un)]; /* NAME=VALUE */

    game_family family; /* Zeroed when there is no game. */
    game_state state;
    pid_t beating;    /* The process whose pulse was last heard, or 0. */
    kvga_error fault; /* Why the state is GAME_FAILED. */
    bool was_signalled;
} game_process;

typedef struct game_setup {
    const char *const *variables; /* NAME=VALUE, besides the launcher's own. Ends with NULL. */
    int output, errors;           /* Its standard output and standard error. */
} game_setup;

/* Call it before any device is open. Finish the process whether or not it succeeds. */
bool process_init(game_process *self, kvga_error *error);

/* Ends any game that is still running, and waits for that. */
void process_finish(game_process *self);

/* A game that cannot be started is observed to have failed. */
void process_start(game_process *self, const game_entry *game, const game_setup *setup);

/* Fills in what concerns the game. It never waits. */
void process_observe(game_process *self, observation *seen);

/* Both go to all of its processes. */
void process_terminate(const game_process *self);
void process_kill(const game_process *self);
