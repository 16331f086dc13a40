/* Where saves go: a file for each slot, or in a replay the tape. */
#include <kmsvga/save.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/internal.h"
#include "app/save/format.h"
#include "app/save/place.h"
#include "base/hash.h"
#include "os/file.h"

enum { MAX_FILE_SIZE = KVGA_SAVE_MAX_SIZE + KV_SAVE_OVERHEAD };

static bool path_of(char path[PATH_MAX], const kvga_app *app, const char *name, kvga_error *error)
{
    return kv_save_place(path, app->name, error) &&
           kv_path_format(path, error, "%s%s.save", path, name);
}

static uint64_t hash_of_name(const char *name)
{
    return kv_fnv1a((const uint8_t *)name, strlen(name));
}

/* KV_SAVE_SIGHTINGS if there is none. */
static size_t find_sighting(const kvga_app *app, const char *name)
{
    uint64_t hash = hash_of_name(name);
    size_t index = 0;
    while (index < KV_SAVE_SIGHTINGS && app->sightings[index].name != hash)
        index++;
    return index;
}

static void note_sighting(kvga_app *app, const char *name, uint64_t content)
{
    size_t newer = (size_t)kv_min((int)find_sighting(app, name), KV_SAVE_SIGHTINGS - 1);
    memmove(app->sightings + 1, app->sightings, newer * sizeof *app->sightings);
    app->sightings[0] = (kv_save_sighting){ hash_of_name(name), content };
}

/* What a game saves follows from what it loaded, so it would undo whatever has been saved since by
 * another run, or could not be loaded. Two runs that take turns each keep the other's latest. */
static bool keep_unseen(const kvga_app *app, const char *name, const char *path, kvga_error *error)
{
    size_t index = find_sighting(app, name);
    if (index == KV_SAVE_SIGHTINGS || access(path, F_OK) < 0)
        return true;
    kv_buffer stored;
    char other[PATH_MAX];
    bool ok = kv_file_load(path, MAX_FILE_SIZE, &stored, error);
    if (ok && kv_fnv1a(stored.data, stored.size) != app->sightings[index].content) {
        ok = kv_path_format(other, error, "%s.other", path) &&
             kv_file_write(other, stored.data, stored.size, error);
        if (ok)
            kv_log(&app->logger, KVGA_LOG_WARNING,
                   "this run has not loaded the save that it replaces, which is kept as %s", other);
    }
    free(stored.data);
    return ok;
}

static bool store(kvga_app *app, const char *name, kv_bytes file, kvga_error *error)
{
    char path[PATH_MAX];
    if (!path_of(path, app, name, error) || !kv_file_make_parents(path, error) ||
        !keep_unseen(app, name, path, error) || !kv_file_write(path, file.data, file.size, error))
        return false;
    note_sighting(app, name, kv_fnv1a(file.data, file.size));
    kv_save_warning_watch(&app->save_warning, true);
    return true;
}

bool kvga_app_save(kvga_app *app, const char *slot, const kvga_save *save, kvga_error *error)
{
    char name[KV_SAVE_NAME_SIZE];
    uint8_t *bytes = kv_save_escape(name, slot, error) ? kv_save_encode(save, error) : NULL;
    if (!bytes)
        return false;
    size_t size = save->size + KV_SAVE_OVERHEAD;
    bool stored =
        kv_tape_is_replay(app->tape) || store(app, name, (kv_bytes){ bytes, size }, error);
    bool ok = stored && kv_tape_saved(app->tape, name, bytes, size, error);
    free(bytes);
    return ok;
}

static void set_aside(const char *path, kvga_error *error)
{
    char aside[PATH_MAX + sizeof ".2147483647.damaged"];
    snprintf(aside, sizeof aside, "%s.damaged", path);
    for (int number = 2; access(aside, F_OK) == 0; number++)
        snprintf(aside, sizeof aside, "%s.%d.damaged", path, number);
    if (rename(path, aside) == 0)
        kv_error_prefix(error, "set aside with the ending .damaged");
}

kvga_save *kvga_app_load(kvga_app *app, const char *slot, kvga_error *error)
{
    char name[KV_SAVE_NAME_SIZE], path[PATH_MAX];
    bool replay = kv_tape_is_replay(app->tape);
    if (!kv_save_escape(name, slot, error) || (!replay && !path_of(path, app, name, error)))
        return NULL;
    kv_save_warning_watch(&app->save_warning, false);
    size_t size;
    uint8_t *bytes = replay ? kv_tape_load(app->tape, name, &size, error)
                            : kv_file_read(path, MAX_FILE_SIZE, &size, error);
    if (!bytes) {
        note_sighting(app, name, 0);
        return NULL;
    }
    kvga_error cause;
    kvga_save *save = kv_tape_loaded(app->tape, name, bytes, size, &cause)
                          ? kv_save_decode(bytes, size, &cause)
                          : NULL;
    note_sighting(app, name, save ? kv_fnv1a(bytes, size) : 0);
    free(bytes);
    if (save)
        return save;

    if (!replay && cause.code == KVGA_ERROR_FORMAT)
        set_aside(path, &cause);
    kv_error_set(error, cause.code, "%s: %s", replay ? name : path, cause.message);
    return NULL;
}
