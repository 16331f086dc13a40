#include "console/retro/battery.h"

#include <stdlib.h>
#include <string.h>

#include "base/hash.h"

/* In ticks. A save is written once the memory holds still, so that it is not caught half made. Some
 * games use the memory for their work and never hold still, and flash cards wear out. */
enum { LOOK_INTERVAL = 15, MIN_WRITE_INTERVAL = 2 * 60, MAX_WRITE_DELAY = 10 * 60 };

static void fill_block(battery *self, kv_bytes bytes)
{
    bytes = kv_bytes_first(bytes, self->block_size);
    if (bytes.size > 0)
        memcpy(self->block, bytes.data, bytes.size);
}

/* Returns how much of the block belongs in the file. The size that a core gives may change while
 * its block stays: mGBA learns the chip's as the game uses it, and Genesis Plus GX leaves out what
 * is blank at the end. So the file never shrinks, and all of it follows the block. */
static size_t ask_core(battery *self)
{
    uint8_t *block = self->core->get_memory_data(self->memory);
    size_t size = block ? self->core->get_memory_size(self->memory) : 0;
    bool had_none = self->block_size == 0;
    if (block != self->block || size > self->block_size)
        self->block_size = size;
    self->block = block;
    if (had_none)
        fill_block(self, kv_bytes_first(kv_buffer_bytes(&self->seen), self->file_size));

    size_t in_file = self->file_size < self->block_size ? self->file_size : self->block_size;
    return size > in_file ? size : in_file;
}

kv_bytes battery_memory(battery *self)
{
    ask_core(self);
    return self->block_size ? (kv_bytes){ self->block, self->block_size } : kv_bytes_of("");
}

void battery_set_memory(battery *self, kv_bytes memory)
{
    ask_core(self);
    fill_block(self, memory);
}

static bool remember(battery *self, size_t size, kvga_error *error)
{
    if (size > self->seen.size && !kv_buffer_extend(&self->seen, size - self->seen.size))
        return kv_fail_memory(error);
    memcpy(self->seen.data, self->block, size);
    return true;
}

bool battery_load(battery *self, kvga_error *error)
{
    kvga_error cause;
    bool found = save_file_read(&self->file, self->writer.app, &self->seen, &cause);
    if (!found && cause.code != KVGA_ERROR_NOT_FOUND)
        return kv_fail(error, cause.code, "cannot read the saved game, which is left alone: %s",
                       cause.message);
    self->file_size = self->seen.size;
    size_t size = ask_core(self);
    /* A new clock counts as changed: it may hold only the time at which it started. */
    bool is_new_clock = !found && self->memory == RETRO_MEMORY_RTC;
    return size == 0 || is_new_clock || remember(self, size, error);
}

/* Notes any change since the last look. */
static bool look(battery *self, bool *changed, kvga_error *error)
{
    size_t size = ask_core(self);
    *changed = size > self->seen.size || (size && memcmp(self->block, self->seen.data, size) != 0);
    if (!*changed)
        return true;
    if (!remember(self, size, error))
        return false;
    if (!self->unsaved)
        self->changed_at = self->ticks;
    self->unsaved = true;
    if (size > self->file_size)
        self->file_size = size;
    return true;
}

uint64_t battery_checksum(battery *self)
{
    bool changed;
    look(self, &changed, NULL);
    self->next_write_at = self->ticks;
    self->changed_at = self->ticks - MAX_WRITE_DELAY;
    return kv_fnv1a(self->seen.data, self->file_size);
}

static void start_write(battery *self)
{
    kv_buffer_add(save_writer_add(&self->writer, &self->file), self->seen.data, self->file_size);
    save_writer_start(&self->writer);
    self->unsaved = false;
    self->next_write_at = self->ticks + MIN_WRITE_INTERVAL;
}

save_outcome battery_tick(battery *self, kvga_error *error)
{
    if (++self->ticks % LOOK_INTERVAL != 0)
        return SAVE_IDLE;
    save_outcome outcome = save_writer_collect(&self->writer, false, error);
    if (outcome == SAVE_FAILED) {
        self->unsaved = true;
        self->next_write_at = self->ticks + MAX_WRITE_DELAY;
        return outcome;
    }
    bool changed;
    if (!look(self, &changed, error))
        return SAVE_FAILED;
    bool ripe = !changed || self->ticks - self->changed_at >= MAX_WRITE_DELAY;
    bool allowed = outcome != SAVE_BUSY && self->ticks >= self->next_write_at;
    if (self->unsaved && ripe && allowed)
        start_write(self);
    return outcome;
}

bool battery_finish(battery *self, kvga_error *error)
{
    if (save_writer_collect(&self->writer, true, NULL) == SAVE_FAILED)
        self->unsaved = true;
    bool changed;
    bool ok = look(self, &changed, error);
    if (ok && self->unsaved)
        start_write(self);
    ok = ok && save_writer_collect(&self->writer, true, error) != SAVE_FAILED;
    free(self->seen.data);
    return ok;
}
