/* Where saves go: a file for each slot, or in a replay the tape. */
#include <kmsvga/save.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/internal.h"
#include "app/save/format.h"
#include "os/file.h"
#include "os/xdg.h"

/* Leaves room in a file name for the endings of the save and its draft. */
enum { NAME_SIZE = 224 };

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

bool kvga_app_save(kvga_app *app, const char *slot, const kvga_save *save, kvga_error *error)
{
    char name[NAME_SIZE], path[PATH_MAX];
    uint8_t *bytes = escape(name, slot, error) ? kv_save_encode(save, error) : NULL;
    if (!bytes)
        return false;
    size_t size = save->size + KV_SAVE_OVERHEAD;
    bool stored = kv_tape_is_replay(app->tape) ||
                  (path_of(path, app, name, error) && kv_file_make_parents(path, error) &&
                   kv_file_write(path, bytes, size, error));
    bool ok = stored && kv_tape_saved(app->tape, name, bytes, size, error);
    free(bytes);
    return ok;
}

static void set_aside(const char *path, kvga_error *error)
{
    char aside[PATH_MAX + sizeof ".damaged"];
    snprintf(aside, sizeof aside, "%s.damaged", path);
    if (rename(path, aside) == 0)
        kv_error_prefix(error, "set aside with the ending .damaged");
}

kvga_save *kvga_app_load(kvga_app *app, const char *slot, kvga_error *error)
{
    char name[NAME_SIZE], path[PATH_MAX];
    bool replay = kv_tape_is_replay(app->tape);
    if (!escape(name, slot, error) || (!replay && !path_of(path, app, name, error)))
        return NULL;
    size_t size;
    uint8_t *bytes = replay
                         ? kv_tape_load(app->tape, name, &size, error)
                         : kv_file_read(path, KVGA_SAVE_MAX_SIZE + KV_SAVE_OVERHEAD, &size, error);
    if (!bytes)
        return NULL;
    kvga_error cause;
    kvga_save *save = kv_tape_loaded(app->tape, name, bytes, size, &cause)
                          ? kv_save_decode(bytes, size, &cause)
                          : NULL;
    free(bytes);
    if (save)
        return save;

    if (!replay && cause.code == KVGA_ERROR_FORMAT)
        set_aside(path, &cause);
    kv_error_set(error, cause.code, "%s: %s", replay ? name : path, cause.message);
    return NULL;
}
