/* Notices when a core writes a file of its own, such as a memory card. */
#pragma once

#include <stdbool.h>

/* Zeroed, it notices nothing. */
typedef struct write_watch {
    bool on;
    int inotify;
} write_watch;

bool write_watch_start(write_watch *watch, const char *folder);
void write_watch_finish(write_watch *watch);

/* Whether there has been such a write since the last call. */
bool write_watch_noticed(const write_watch *watch);
