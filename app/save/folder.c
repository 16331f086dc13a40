/* The folder that a port writes its own files in, and how a recording keeps those. */
#include <kmsvga/save.h>

#include <stdlib.h>
#include <string.h>

#include "app/internal.h"
#include "app/save/bundle.h"
#include "app/save/place.h"
#include "os/file.h"
#include "os/folder.h"

/* The tape keeps the folder's files under this name, which no slot can have. */
#define FOLDER_ON_TAPE "/"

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
    if (!kv_save_place(path, app->name, error) || !kv_file_make_parents(path, error))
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
