/* What /proc tells of processes. */
#pragma once

#include <limits.h>
#include <sys/types.h>

#include "base/error.h"

typedef struct kv_process {
    pid_t parent;
    uint64_t birth;   /* In clock ticks since boot. */
    int exit_signal;  /* What its parent is sent when it ends. */
    bool only_forked; /* It has not called exec. */
} kv_process;

/* False, with all zero, if the process has gone. */
bool kv_process_read(pid_t pid, kv_process *process);

/* Calls `visit` for each process that exists, in no order. */
void kv_process_each(void (*visit)(void *user, pid_t pid), void *user);

/* The folder of the running program's file, whatever link it was started by. */
bool kv_own_folder(char folder[PATH_MAX], kvga_error *error);
