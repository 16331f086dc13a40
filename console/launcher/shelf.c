#include "console/launcher/shelf.h"

#include <stdio.h>
#include <stdlib.h>

#include "console/catalog/volume.h"
#include "os/thread.h"

void shelf_set_folders(game_shelf *shelf, const char *folders)
{
    shelf->stale |= strcmp(folders, shelf->places.set_folders) != 0;
    snprintf(shelf->places.set_folders, sizeof shelf->places.set_folders, "%s", folders);
}

void shelf_set_storage(game_shelf *shelf, const kv_storage *storage)
{
    kv_storage lasting = { 0 };
    for (int i = 0; i < storage->count; i++)
        if (storage->lines[i].kind != KV_STORAGE_NOTICE)
            lasting.lines[lasting.count++] = storage->lines[i];
    shelf->stale |= memcmp(&lasting, &shelf->places.storage, sizeof lasting) != 0;
    shelf->places.storage = lasting;
}

static void warn(const game_catalog *catalog, const kvga_error *fault)
{
    kv_log(catalog->logger, KVGA_LOG_WARNING, "%s", fault->message);
}

static void add_volumes(game_catalog *catalog, const kv_storage *storage)
{
    for (int i = 0; i < storage->count; i++) {
        const kv_storage_line *line = &storage->lines[i];
        char roms[PATH_MAX];
        kvga_error fault;
        if (line->kind == KV_STORAGE_GAMES && volume_find_folder(roms, line->path, "roms") &&
            !catalog_add_folder(catalog, roms, &fault))
            warn(catalog, &fault);
    }
}

static bool add_places(game_catalog *catalog, const game_places *places, kvga_error *error)
{
    kvga_error fault;
    if (!catalog_add_usual_folders(catalog, &fault))
        warn(catalog, &fault);
    catalog_add_folder_list(catalog, places->set_folders);
    add_volumes(catalog, &places->storage);
    bool ok = true;
    for (char **folder = places->given_folders; *folder; folder++)
        ok &= catalog_add_folder(catalog, *folder, error);
    return ok;
}

bool shelf_fill(game_shelf *shelf, kvga_error *error)
{
    shelf->stale = false;
    return add_places(&shelf->catalog, &shelf->places, error);
}

bool shelf_begin(game_shelf *shelf, kvga_error *error)
{
    const game_places *places = &shelf->places;
    if (!places->given_folders[0] && !places->set_folders[0] && !catalog_has_users_folders())
        return shelf_fill(shelf, error);
    shelf->stale = true;
    char path[PATH_MAX];
    for (char **folder = places->given_folders; *folder; folder++)
        if (!catalog_check_folder(*folder, path, error))
            return false;
    return true;
}

static void keep_message(void *log, kvga_log_level level, const char *message)
{
    kv_buffer_print(log, "%c%s%c", level, message, '\0');
}

static void *run_scan(void *user)
{
    shelf_scan *scan = user;
    kvga_logger keeper = { keep_message, &scan->log };
    scan->catalog = (game_catalog){ .logger = &keeper, .abandoned = &scan->abandoned };
    kvga_error fault;
    if (!add_places(&scan->catalog, &scan->places, &fault))
        warn(&scan->catalog, &fault);
    scan->catalog.logger = NULL;
    scan->done = true;
    return NULL;
}

static void start_scan(game_shelf *shelf)
{
    shelf->scan = (shelf_scan){ .places = shelf->places };
    shelf->scanning = kv_thread_start(&shelf->scan.thread, run_scan, &shelf->scan);
    shelf->stale = !shelf->scanning;
}

static void drop_scan(game_shelf *shelf)
{
    shelf->scan.abandoned = true;
    pthread_join(shelf->scan.thread, NULL);
    catalog_finish(&shelf->scan.catalog);
    free(shelf->scan.log.data);
    shelf->scanning = false;
}

static void adopt_scan(game_shelf *shelf, game_catalog *former)
{
    shelf_scan *scan = &shelf->scan;
    pthread_join(scan->thread, NULL);
    shelf->scanning = false;
    *former = shelf->catalog;
    shelf->catalog = scan->catalog;
    shelf->catalog.logger = former->logger;
    shelf->catalog.abandoned = NULL;
    for (size_t at = 0; at < scan->log.size;) {
        const char *message = kv_buffer_text(&scan->log) + at + 1;
        kv_log(former->logger, (kvga_log_level)scan->log.data[at], "%s", message);
        at += strlen(message) + 2;
    }
    free(scan->log.data);
    kv_log(former->logger, KVGA_LOG_INFO, "%d games are listed", catalog_count(&shelf->catalog));
}

bool shelf_tend(game_shelf *shelf, bool patient, game_catalog *former)
{
    if (shelf->stale && shelf->scanning) {
        shelf->scan.abandoned = true;
        if (!shelf->scan.done)
            return false;
        drop_scan(shelf);
    }
    if (shelf->stale)
        start_scan(shelf);
    if (!shelf->scanning || !(patient || shelf->scan.done))
        return false;
    adopt_scan(shelf, former);
    return true;
}

void shelf_finish(game_shelf *shelf)
{
    if (shelf->scanning)
        drop_scan(shelf);
    catalog_finish(&shelf->catalog);
}
