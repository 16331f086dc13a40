/* Noticing that a file, or any file under a folder, has been saved.
 *
 * It looks rather than listens, since editors save by renaming, in several writes, through links
 * and over networks. A change is told once it has held still. */
#pragma once

#include "base/array.h"
#include "base/error.h"

enum { KV_WATCH_LOOK_MS = 250, KV_WATCH_MAX_FILES = 10000 };

typedef struct kv_watched {
    char *path;
    uint64_t told; /* A hash of the files' details, as they were when a change was last told. */
    uint64_t seen; /* The same at the last look; 0 in the middle of a save. */
    int64_t next_look_ms;
} kv_watched;

/* It starts zeroed. */
typedef KV_ARRAY(kv_watched) kv_watch;

/* The first call for a path only starts to watch it, and warns if it cannot be looked at. */
bool kv_watch_changed(kv_watch *watch, const char *path, int64_t now_ms, const kvga_logger *logger);

void kv_watch_finish(kv_watch *watch);
