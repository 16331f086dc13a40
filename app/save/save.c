/* Where saves go: a file for each slot, or in a replay the tape. */
#include <kmsvga/save.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/internal.h"
#include "app/save/bundle.h"
#include "app/save/format.h"
#include "base/hash.h"
#include "os/file.h"
#include "os/folder.h"
#include "os/xdg.h"

/* Leaves room in a file name for the endings of the save and its draft. */
enum { NAME_SIZE = 224 };

enum { MAX_FILE_SIZE = KVGA_SAVE_MAX_SIZE + KV_SAVE_OVERHEAD };

/* The tape keeps the save folder's files under this name, which no slot can have. */
#define FOLDER_ON_TAPE "/"

/* Makes one file name of any text, also on FAT and as a word of a replay, with %XX for the bytes
 * that cannot stand. */
static bool escape(char name[NAME_SIZE], const char *text, kvga_error *error)
{
    size_t length = 0;
    for (const char *each = text; *each; each++) {
        bool plain = (uint8_t)*each > ' ' && !strchr("%#/\\:*?\"<>|", *each) &&
                     !(each == text && *each == '.');
        length += (size_t)snprintf(name + length, NAME_SIZE - length, plain ? "%c" : "%%%02X",
                                   (uint8_t)*each);
        if (length >= NAME_SIZE)
            return kv_fail(error, KVGA_ERROR_LIMIT, "\"%s\" is too long to name a save", text);
    }
    return length > 0 || kv_fail(error, KVGA_ERROR_ARGUMENT, "a save needs a name");
}

static bool path_of(char path[PATH_MAX], const kvga_app *app, const char *name, kvga_error *error)
{
    char folder[NAME_SIZE], file[NAME_SIZE + sizeof "/.save" + NAME_SIZE];
    if (!escape(folder, app->name, error))
        return false;
    snprintf(file, sizeof file, "%s/%s.save", folder, name);
    return kv_xdg_path(path, KV_XDG_STATE, file, error) || kv_fail_in(error, "no folder for saves");
}

static bool fill_from_tape(const char *path, const kvga_app *app, kvga_error *error)
{
    size_t size;
    uint8_t *bundle = kv_tape_load(app->tape, FOLDER_ON_TAPE, &size, error);
    if (!bundle)
        return size == 0;
    bool ok = kv_bundle_unpack((kv_bytes){ bundle, size }, path, error);
    free(bundle);
    return ok || kv_fail_in(error, "the replay's save folder");
}

static bool make_replays_folder(char path[PATH_MAX], const kvga_app *app, kvga_error *error)
{
    if (!kv_folder_make_scratch(path, error))
        return false;
    bool filled = fill_from_tape(path, app, error);
    if (!filled)
        kv_folder_remove(path);
    return filled;
}

static bool make_folder(char path[PATH_MAX], const kvga_app *app, kvga_error *error)
{
    if (kv_tape_is_replay(app->tape))
        return make_replays_folder(path, app, error);
    if (!path_of(path, app, "", error) || !kv_file_make_parents(path, error))
        return false;
    *strrchr(path, '/') = '\0';
    return true;
}

/* Which of its files the game will read cannot be known, so the recording keeps them all. */
static void record_folder(const kvga_app *app)
{
    kv_buffer bundle = { 0 };
    kvga_error cause;
    if (!kv_bundle_pack(&bundle, app->save_folder, KVGA_SAVE_MAX_SIZE, &cause) ||
        !kv_tape_loaded(app->tape, FOLDER_ON_TAPE, bundle.data, bundle.size, &cause))
        kv_log(&app->logger, KVGA_LOG_WARNING,
               "the recording lacks the save folder, and so may not replay exactly: %s",
               cause.message);
    free(bundle.data);
}

const char *kvga_app_save_folder(kvga_app *app, kvga_error *error)
{
    if (app->save_folder)
        return app->save_folder;
    char *path = kv_allocate(PATH_MAX, 1, error);
    if (!path || !make_folder(path, app, error)) {
        free(path);
        return NULL;
    }
    app->save_folder = path;
    if (kv_tape_is_recording(app->tape))
        record_folder(app);
    return app->save_folder;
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
    char name[NAME_SIZE];
    uint8_t *bytes = escape(name, slot, error) ? kv_save_encode(save, error) : NULL;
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
    char name[NAME_SIZE], path[PATH_MAX];
    bool replay = kv_tape_is_replay(app->tape);
    if (!escape(name, slot, error) || (!replay && !path_of(path, app, name, error)))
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
