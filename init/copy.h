/* Copying a folder's regular files into another, without losing what is there. */
#pragma once

#include <fts.h>
#include <stdbool.h>
#include <stdint.h>

/* What becomes of a file whose name is taken by a different one. A file arrives whole or not at
 * all, even through a power cut, except under COPY_FRESH. */
typedef enum copy_rule {
    COPY_FRESH,         /* The target is new, and worth nothing until the caller has synced it. */
    COPY_BESIDE,        /* The newcomer becomes NAME.early-N. */
    COPY_KEEP_REPLACED, /* The old one becomes NAME.replaced-N. */
    COPY_KEEP_PREVIOUS, /* The old one becomes NAME.previous, in place of an older one. */
} copy_rule;

#define COPY_PREVIOUS_ENDING ".previous"

typedef struct copy_job {
    const char *from, *to;
    copy_rule rule;
    bool moves;                         /* A file leaves its source once it has arrived. */
    bool only_updates;                  /* A file that the target lacks is passed over. */
    bool as_player;                     /* With the player's rights, and making files theirs. */
    bool (*wants)(const FTSENT *entry); /* Asked of all below the root. NULL wants everything. */
    bool (*goes_on)(void *user, uint64_t bytes_done); /* Asked now and then. May be NULL. */
    void *user;
} copy_job;

typedef struct copy_result {
    int copied, unchanged, failed;
    int error; /* The errno of the first failure. Each is logged. */
} copy_result;

/* A source that is missing is an empty one. */
copy_result copy_tree(const copy_job *job);
