/* A cartridge's battery-backed memory or clock, kept in step with a file. */
#pragma once

#include "console/retro/plugin.h"
#include "console/retro/save_file.h"

typedef struct battery {
    const plugin *core;
    unsigned memory; /* RETRO_MEMORY_SAVE_RAM or RETRO_MEMORY_RTC. */
    save_file file;
    save_writer writer;

    uint8_t *block;    /* Where the core last had the memory, */
    size_t block_size; /* and the most that it has said is there. */
    kv_buffer seen;    /* The memory at the last look, and then whatever more the file had. */
    size_t file_size;
    bool unsaved;
    int64_t ticks, changed_at, next_write_at;
} battery;

/* Fills the core's memory from the file. It fails if there is a file that cannot be read. */
bool battery_load(battery *self, kvga_error *error);

/* All of the core's memory, which may be none. It lasts until the core next runs. */
kv_bytes battery_memory(battery *self);

/* Overwrites the core's memory, as far as both reach. */
void battery_set_memory(battery *self, kv_bytes memory);

/* A hash of what the file holds once it has caught up with the memory, which is then not delayed.
 */
uint64_t battery_checksum(battery *self);

/* Call it each tick. It tells each write's outcome once, and tries a failed one again. */
save_outcome battery_tick(battery *self, kvga_error *error);

/* Writes what is unsaved, waits for the disk and frees all. */
bool battery_finish(battery *self, kvga_error *error);
