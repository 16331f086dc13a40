/* Keeps the catalog in step with the storage. A slow stick can take longer to read than a watchdog
 * would wait, so catalogs are made on a thread. */
#pragma once

#include <pthread.h>

#include "app/config/storage.h"
#include "base/buffer.h"
#include "base/setting.h"
#include "console/catalog/catalog.h"

/* Where games are, besides the usual folders. */
typedef struct game_places {
    char set_folders[KV_SETTING_TEXT_SIZE]; /* With colons between them. */
    char **given_folders;                   /* Ends with NULL. */
    kv_storage storage;                     /* Without its notices. */
} game_places;

/* The thread's own, until it is done. */
typedef struct shelf_scan {
    pthread_t thread;
    game_places places;
    game_catalog catalog;
    kv_buffer log; /* Each message is its level in one byte, its text, and a NUL. */
    atomic_bool done, abandoned;
} shelf_scan;

/* It starts zeroed, but for the catalog's logger and the given folders. */
typedef struct game_shelf {
    game_catalog catalog;
    game_places places;
    bool stale, scanning;
    shelf_scan scan;
} game_shelf;

/* Either makes the catalog stale, if it is news. */
void shelf_set_folders(game_shelf *shelf, const char *folders);
void shelf_set_storage(game_shelf *shelf, const kv_storage *storage);

/* Makes the first catalog, at once. Only a given folder that cannot be read is a failure. */
bool shelf_fill(game_shelf *shelf, kvga_error *error);

/* The same, if there are only the installation's few games. Otherwise the first catalog is empty,
 * and stale, so that the first frame waits for no folder of the user's. */
bool shelf_begin(game_shelf *shelf, kvga_error *error);

/* Once a tick. It waits for the thread only if it is `patient`. True if there is a new catalog, and
 * then the caller is to finish `former`. */
bool shelf_tend(game_shelf *shelf, bool patient, game_catalog *former);

static inline bool shelf_is_settled(const game_shelf *shelf)
{
    return !shelf->stale && !shelf->scanning;
}

void shelf_finish(game_shelf *shelf);
