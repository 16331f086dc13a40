/* A cartridge's battery-backed memory or clock, kept in step with a file. */
#pragma once

#include "base/buffer.h"
#include "console/retro/plugin.h"
#include "console/retro/save_file.h"

typedef struct battery {
    const plugin *core;
    unsigned memory; /* RETRO_MEMORY_SAVE_RAM or RETRO_MEMORY_RTC. */
    save_file file;

    kv_buffer seen; /* The memory at the last look, and then whatever more the file had. */
    size_t file_size;
    bool unsaved;
    int64_t ticks, changed_at, next_write_at;
} battery;

/* The core's memory, or NULL. Ask each time: mGBA learns the size when the game first saves. */
uint8_t *battery_memory(const battery *self, size_t *size);

/* Fills the core's memory from the file. It fails if there is a file that cannot be read. */
bool battery_load(battery *self, kvga_error *error);

/* Call it each tick. It fails once for each write that failed, and will try again. */
bool battery_tick(battery *self, kvga_error *error);

/* Writes what is unsaved, waits for the disk and frees all. */
bool battery_finish(battery *self, kvga_error *error);
