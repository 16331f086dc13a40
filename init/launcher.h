/* Keeps the launcher running. Times are those of kv_now_ns. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "init/storage.h"
#include "os/notify.h"

typedef struct launcher {
    kv_notify_listener listener;
    pid_t pid;      /* 0 while it is not running. */
    bool ready;     /* It has sent one since it started. */
    int failures;   /* In a row, each soon after starting. */
    int64_t due_ns; /* When to start it or, while it runs, to give it up as hung. */
    int64_t started_ns;
} launcher;

void launcher_init(launcher *self, int64_t due_ns);

/* Takes its pulses, and passes on its requests. */
void launcher_hear(launcher *self, const storage_process *storage);

/* Does what has fallen due. */
void launcher_tend(launcher *self);

/* Takes its status from waitpid. True if it has asked for the power to go off. */
bool launcher_ended(launcher *self, int status);

/* Kills it and its games, and starts it again with no back-off. */
void launcher_restart(launcher *self);
