#include "app/workbench/watch.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "os/folder.h"

typedef struct survey {
    const char *root;
    uint64_t hash;
    int files;
} survey;

/* Such as .room.tmx.swp and hero.png~, which editors write at any time. */
static bool is_scrap(const char *path_under_root)
{
    size_t length = strlen(path_under_root);
    return length > 0 && (strstr(path_under_root, "/.") || path_under_root[length - 1] == '~');
}

static bool take_file(void *user, const char *path, kvga_error *error)
{
    survey *self = user;
    if (++self->files > KV_WATCH_MAX_FILES)
        return kv_fail(error, KVGA_ERROR_LIMIT, "%s has over %d files", self->root,
                       KV_WATCH_MAX_FILES);
    bool is_root = strcmp(path, self->root) == 0;
    struct stat file;
    /* The root may end in a slash. */
    if (!is_root && is_scrap(path + strlen(self->root) - 1))
        return true;
    if (stat(path, &file) != 0)
        return !is_root || kv_fail_errno(error, "%s", path);
    if (is_root && file.st_size == 0)
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s is empty", path);
    const uint64_t details[] = { self->hash, file.st_ino, (uint64_t)file.st_size,
                                 (uint64_t)file.st_ctim.tv_sec, (uint64_t)file.st_ctim.tv_nsec };
    self->hash = kv_fnv1a((const uint8_t *)details, sizeof details);
    return true;
}

static uint64_t look(const char *path, kvga_error *error)
{
    survey found = { path, .hash = 1 };
    return kv_folder_walk(path, true, take_file, &found, error) ? found.hash : 0;
}

static void start_watching(kv_watch *watch, const char *path, int64_t now_ms,
                           const kvga_logger *logger)
{
    kvga_error error;
    uint64_t hash = look(path, &error);
    if (!hash)
        kv_log(logger, KVGA_LOG_WARNING, "cannot watch for changes yet: %s", error.message);
    kv_watched added = { strdup(path), hash, hash, now_ms + KV_WATCH_LOOK_MS };
    if (added.path && !kv_array_add(watch, added))
        free(added.path);
}

bool kv_watch_changed(kv_watch *watch, const char *path, int64_t now_ms, const kvga_logger *logger)
{
    size_t at = 0;
    while (at < watch->count && strcmp(watch->items[at].path, path) != 0)
        at++;
    if (at == watch->count) {
        start_watching(watch, path, now_ms, logger);
        return false;
    }
    kv_watched *item = &watch->items[at];
    if (now_ms < item->next_look_ms)
        return false;
    item->next_look_ms = now_ms + KV_WATCH_LOOK_MS;
    uint64_t before = item->seen;
    item->seen = look(path, NULL);
    if (!item->seen || item->seen != before || item->seen == item->told)
        return false;
    item->told = item->seen;
    return true;
}

void kv_watch_finish(kv_watch *watch)
{
    for (size_t i = 0; i < watch->count; i++)
        free(watch->items[i].path);
    free(watch->items);
}
