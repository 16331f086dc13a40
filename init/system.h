/* What all of the init uses: the kernel's log, small text files, forks and walks. */
#pragma once

#include <fts.h>
#include <sys/types.h>
#include <syslog.h>

#include "base/core.h"

/* Makes the kernel's log the standard output and error, which every other process inherits. */
void open_log(void);

/* The priority is one of syslog's, and %m is errno's text. */
KV_PRINTF(2, 3) void say(int priority, const char *format, ...);

void write_text(const char *path, const char *text);

/* Waits until all that was written to the folder's file system is on its disk. */
bool sync_volume(const char *folder);

/* A fork whose child has, of our descriptors, only the standard three. */
pid_t fork_worker(void);

/* The same, with another standard input. */
pid_t fork_worker_reading(int input);

/* A walk for fts_read that follows no link, and keeps to one file system. NULL on failure. */
FTS *walk_open(const char *folder);
void walk_close(FTS *walk);

/* Files are opened and made with this user's rights, until the next call. */
void act_as(uid_t user);
