#include "console/retro/saves.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/config/storage.h"
#include "base/path.h"
#include "console/retro/save_folder.h"
#include "console/retro/states.h"

#define LONGEST_ENDING "resume.battery.kmsvga-draft"

enum { STORAGE_LOOK_TICKS = 60 };

/* States are large, and must not take the room that every game's battery needs. */
enum { ROOM_FOR_BATTERIES = 1 << 20 };

bool saves_open(game_saves *saves, kvga_app *app, const char *folder, kvga_error *error)
{
    const plugin *core = saves->core;
    char longest[PATH_MAX];
    if (!kv_path_format(longest, error, "%s/%s." LONGEST_ENDING, folder, core->name))
        return false;
    snprintf(saves->folder, sizeof saves->folder, "%s", folder);
    saves->app = app;
    saves->writer = (save_writer){ app, ROOM_FOR_BATTERIES };
    saves->ram = (battery){ core, RETRO_MEMORY_SAVE_RAM, { "battery" }, { app } };
    kv_path_format(saves->ram.file.path, NULL, "%s/" BATTERY_FILE, folder);
    saves->clock =
        (battery){ core, RETRO_MEMORY_RTC, saves_core_file(saves, "clock", "rtc"), { app } };
    if (!battery_load(&saves->ram, error) || !battery_load(&saves->clock, error)) {
        free(saves->ram.seen.data);
        free(saves->clock.seen.data);
        return false;
    }
    states_survey(saves);
    return true;
}

/* When a boot image's stick is pulled, writes go on succeeding, but into RAM. */
static void follow_storage(game_saves *saves)
{
    kv_storage storage;
    kv_storage_read(&storage);
    bool only_in_ram = !kv_storage_keeps_saves(&storage);
    if (only_in_ram == saves->only_in_ram)
        return;
    saves->only_in_ram = only_in_ram;
    saves_tell_success(saves, "Saves are stored again");
}

static void tend(game_saves *saves, battery *memory)
{
    kvga_error error;
    save_outcome outcome = battery_tick(memory, &error);
    if (outcome == SAVE_FAILED)
        saves_tell_failure(saves, "Cannot save game", &error);
    else if (outcome == SAVE_WRITTEN && memory == &saves->ram)
        saves_tell_success(saves, NULL);
}

void saves_tick(game_saves *saves)
{
    if (saves->ticks++ % STORAGE_LOOK_TICKS == 0)
        follow_storage(saves);
    tend(saves, &saves->ram);
    tend(saves, &saves->clock);
    states_collect(saves, false);
}

/* The battery first: a large state may take longer than a supervisor waits. */
bool saves_close(game_saves *saves, kvga_error *error)
{
    bool ok = battery_finish(&saves->ram, error);
    ok = battery_finish(&saves->clock, ok ? error : NULL) && ok;
    states_collect(saves, true);
    return ok;
}
