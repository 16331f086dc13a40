/* A process that does all the work with disks, since a disk may take any time to answer. */
#pragma once

#include <sys/types.h>

enum { STORAGE_MESSAGE_SIZE = 128 };

typedef struct storage_process {
    pid_t pid;
    int socket; /* For requests. */
} storage_process;

/* It also sets the variable by which the launcher finds the status file. */
storage_process storage_start(void);

/* Passes on a request, if the launcher's message is one. It never waits. */
void storage_hear(const storage_process *process, const char *message);

/* Has it unmount everything, and waits for that, though not for ever. */
void storage_stop(const storage_process *process);
