#include "console/retro/battery.h"

#include <stdlib.h>
#include <string.h>

/* In ticks. A save is written once the memory holds still, so that it is not caught half made. Some
 * games use the memory for their work and never hold still, and flash cards wear out. */
enum { LOOK_INTERVAL = 15, MIN_WRITE_INTERVAL = 2 * 60, MAX_WRITE_DELAY = 10 * 60 };

uint8_t *battery_memory(const battery *self, size_t *size)
{
    uint8_t *memory = self->core->get_memory_data(self->memory);
    *size = memory ? self->core->get_memory_size(self->memory) : 0;
    return *size ? memory : NULL;
}

static bool remember(battery *self, const uint8_t *memory, size_t size, kvga_error *error)
{
    if (size > self->seen.size && !kv_buffer_extend(&self->seen, size - self->seen.size))
        return kv_fail_memory(error);
    memcpy(self->seen.data, memory, size);
    return true;
}

bool battery_load(battery *self, kvga_error *error)
{
    kvga_error cause;
    self->seen.data = save_file_read(&self->file, &self->file_size, &cause);
    if (!self->seen.data && cause.code != KVGA_ERROR_NOT_FOUND)
        return kv_fail(error, cause.code, "cannot read the saved game, which is left alone: %s",
                       cause.message);
    self->seen.size = self->seen.capacity = self->file_size;

    size_t size;
    uint8_t *memory = battery_memory(self, &size);
    if (memory && self->seen.data)
        memcpy(memory, self->seen.data, size < self->file_size ? size : self->file_size);
    /* A new clock counts as changed: it may hold only the time at which it started. */
    if (memory && !self->seen.data && self->memory == RETRO_MEMORY_RTC)
        return true;
    return !memory || remember(self, memory, size, error);
}

/* Notes any change since the last look. */
static bool look(battery *self, bool *changed, kvga_error *error)
{
    size_t size;
    const uint8_t *memory = battery_memory(self, &size);
    *changed = memory && (size > self->seen.size || memcmp(memory, self->seen.data, size) != 0);
    if (!*changed)
        return true;
    if (!remember(self, memory, size, error))
        return false;
    if (!self->unsaved)
        self->changed_at = self->ticks;
    self->unsaved = true;
    if (size > self->file_size)
        self->file_size = size;
    return true;
}

static bool start_write(battery *self, kvga_error *error)
{
    uint8_t *copy = kv_allocate(self->file_size, 1, error);
    if (!copy)
        return false;
    save_file_write(&self->file, memcpy(copy, self->seen.data, self->file_size), self->file_size);
    self->unsaved = false;
    self->next_write_at = self->ticks + MIN_WRITE_INTERVAL;
    return true;
}

bool battery_tick(battery *self, kvga_error *error)
{
    if (++self->ticks % LOOK_INTERVAL != 0)
        return true;
    save_outcome outcome = save_file_collect(&self->file, false, error);
    if (outcome == SAVE_FAILED) {
        self->unsaved = true;
        self->next_write_at = self->ticks + MAX_WRITE_DELAY;
        return false;
    }
    bool changed;
    if (!look(self, &changed, error))
        return false;
    bool ripe = !changed || self->ticks - self->changed_at >= MAX_WRITE_DELAY;
    bool allowed = outcome != SAVE_BUSY && self->ticks >= self->next_write_at;
    return !(self->unsaved && ripe && allowed) || start_write(self, error);
}

bool battery_finish(battery *self, kvga_error *error)
{
    if (save_file_collect(&self->file, true, NULL) == SAVE_FAILED)
        self->unsaved = true;
    bool changed;
    bool ok = look(self, &changed, error) && (!self->unsaved || start_write(self, error)) &&
              save_file_collect(&self->file, true, error) != SAVE_FAILED;
    free(self->seen.data);
    return ok;
}
