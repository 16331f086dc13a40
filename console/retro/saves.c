#include "console/retro/saves.h"

#include <kmsvga/save.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "console/retro/save_folder.h"
#include "os/file.h"

#define BATTERY_FILE "battery.srm"

enum { RAM, CLOCK };

static bool copy_file(const char *from, const char *to, kvga_error *error)
{
    size_t size;
    uint8_t *bytes = kv_file_read(from, KVGA_SAVE_MAX_SIZE, &size, error);
    bool ok = bytes && kv_file_write(to, bytes, size, error);
    free(bytes);
    return ok;
}

static bool keep_numbered_copy(const char *path, kvga_error *error)
{
    char copy[PATH_MAX + sizeof ".2147483647"];
    int number = 0;
    do
        snprintf(copy, sizeof copy, "%s.%d", path, ++number);
    while (access(copy, F_OK) == 0);
    return copy_file(path, copy, error);
}

bool saves_import(const char *game, const char *srm, kvga_error *error)
{
    save_folder folder;
    char path[PATH_MAX];
    if (access(srm, R_OK) != 0)
        return kv_fail_errno(error, "%s", srm);
    return save_folder_find(&folder, game, error) && save_folder_claim(&folder, error) &&
           kv_path_format(path, error, "%s/" BATTERY_FILE, folder.path) &&
           (access(path, F_OK) != 0 || keep_numbered_copy(path, error)) &&
           copy_file(srm, path, error);
}

bool saves_export(const char *game, const char *srm, kvga_error *error)
{
    save_folder folder;
    char path[PATH_MAX];
    if (!save_folder_find(&folder, game, error) ||
        !kv_path_format(path, error, "%s/" BATTERY_FILE, folder.path))
        return false;
    if (access(path, F_OK) != 0)
        return kv_fail_errno(error, "%s has no battery save: %s", game, path);
    return copy_file(path, srm, error);
}

static battery battery_for(const plugin *core, unsigned memory, kvga_app *app, const char *label)
{
    return (battery){ .core = core, .memory = memory, .file = { .app = app, .label = label } };
}

bool saves_open(game_saves *saves, kvga_app *app, const char *folder, kvga_error *error)
{
    const plugin *core = saves->core;
    battery *ram = &saves->batteries[RAM], *clock = &saves->batteries[CLOCK];
    *ram = battery_for(core, RETRO_MEMORY_SAVE_RAM, app, "battery");
    *clock = battery_for(core, RETRO_MEMORY_RTC, app, "clock");
    saves->state = (save_file){ .app = app, .label = "state" };
    saves->before_state = (save_file){ .app = app, .label = "before-state" };

    /* Cores agree on a cartridge's memory, but each has its own layout for the rest. */
    bool ok = kv_path_format(ram->file.path, error, "%s/" BATTERY_FILE, folder) &&
              kv_path_format(saves->before_state.path, error, "%s/before-state.srm", folder) &&
              kv_path_format(clock->file.path, error, "%s/%s.rtc", folder, core->name) &&
              kv_path_format(saves->state.path, error, "%s/%s.state", folder, core->name) &&
              battery_load(ram, error) && battery_load(clock, error);
    if (!ok) {
        free(ram->seen.data);
        free(clock->seen.data);
    }
    return ok;
}

static void tell_failure(game_saves *saves, const char *notice, const kvga_error *error)
{
    video_notify(saves->video, notice);
    kv_log(saves->logger, KVGA_LOG_WARNING, "%s", error->message);
}

static void collect_state(game_saves *saves, bool wait)
{
    kvga_error error;
    save_outcome outcome = save_file_collect(&saves->state, wait, &error);
    if (outcome == SAVE_WRITTEN)
        video_notify(saves->video, "State saved");
    else if (outcome == SAVE_FAILED)
        tell_failure(saves, "Cannot save state", &error);
    if (save_file_collect(&saves->before_state, wait, &error) == SAVE_FAILED)
        tell_failure(saves, "Cannot save game", &error);
}

void saves_tick(game_saves *saves)
{
    kvga_error error;
    for (size_t i = 0; i < KV_COUNT(saves->batteries); i++)
        if (!battery_tick(&saves->batteries[i], &error))
            tell_failure(saves, "Cannot save game", &error);
    collect_state(saves, false);
}

/* The caller frees the result. */
static uint8_t *capture_state(const plugin *core, size_t *size, kvga_error *error)
{
    *size = core->serialize_size();
    uint8_t *state = *size > 0 && *size <= KVGA_SAVE_MAX_SIZE ? calloc(*size, 1) : NULL;
    if (state && core->serialize(state, *size))
        return state;
    free(state);
    kv_error_set(error, KVGA_ERROR_UNSUPPORTED, "%s cannot save a state here", core->name);
    return NULL;
}

void saves_store_state(game_saves *saves)
{
    collect_state(saves, true);
    kvga_error error;
    size_t size;
    uint8_t *state = capture_state(saves->core, &size, &error);
    if (state)
        save_file_write(&saves->state, state, size);
    else
        tell_failure(saves, "Cannot save state", &error);
}

/* A core may get part of the way through a state before it refuses, so the present one is kept. */
static bool enter_state(const game_saves *saves, const uint8_t *state, size_t size,
                        kvga_error *error)
{
    const plugin *core = saves->core;
    size_t present_size;
    uint8_t *present = capture_state(core, &present_size, NULL);
    bool ok = size > 0 && core->unserialize(state, size);
    if (!ok && present)
        core->unserialize(present, present_size);
    free(present);
    return ok || kv_fail(error, KVGA_ERROR_FORMAT, "%s: damaged, or from another version of %s",
                         saves->state.path, core->name);
}

/* A state holds the battery's memory too, so an old one undoes what the game has saved since. */
static bool enter_state_keeping_battery(game_saves *saves, const uint8_t *state, size_t size,
                                        kvga_error *error)
{
    size_t old_size, new_size;
    const uint8_t *memory = battery_memory(&saves->batteries[RAM], &old_size);
    if (!memory)
        return enter_state(saves, state, size, error);
    uint8_t *old = kv_allocate(old_size, 1, error);
    if (!old)
        return false;
    memcpy(old, memory, old_size);

    bool ok = enter_state(saves, state, size, error);
    memory = battery_memory(&saves->batteries[RAM], &new_size);
    if (new_size != old_size || memcmp(old, memory, old_size) != 0)
        save_file_write(&saves->before_state, old, old_size);
    else
        free(old);
    return ok;
}

void saves_restore_state(game_saves *saves)
{
    collect_state(saves, true);
    kvga_error error;
    size_t size;
    uint8_t *state = save_file_read(&saves->state, &size, &error);
    if (state && enter_state_keeping_battery(saves, state, size, &error))
        video_notify(saves->video, "State loaded");
    else if (error.code == KVGA_ERROR_NOT_FOUND)
        video_notify(saves->video, "No saved state");
    else
        tell_failure(saves, "Cannot load state", &error);
    free(state);
}

bool saves_close(game_saves *saves, kvga_error *error)
{
    bool ok = battery_finish(&saves->batteries[RAM], error);
    ok = battery_finish(&saves->batteries[CLOCK], ok ? error : NULL) && ok;
    collect_state(saves, true);
    return ok;
}
