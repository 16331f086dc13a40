#include "app/save/warning.h"

#include <stdlib.h>

#include "app/config/storage.h"

enum { LOOK_TICKS = 60, SHOW_TICKS = 240 };

/* Saves go to RAM for a moment at every boot, which matters only if one is made. */
static void look(kv_save_warning *self)
{
    kv_storage storage;
    kv_storage_read(&storage);
    const kv_storage_line *notice = kv_storage_find(&storage, KV_STORAGE_NOTICE);
    bool is_lost = notice && strcmp(notice->path, KV_STORAGE_NO_PATH) != 0;
    if (kv_storage_keeps_saves(&storage))
        self->ticks_to_show = 0;
    else if (self->has_saved || (is_lost && !self->drive_is_lost))
        self->ticks_to_show = SHOW_TICKS;
    self->drive_is_lost = is_lost;
    self->has_saved = false;
    self->ticks_to_look = LOOK_TICKS;
}

static void mark(kv_save_warning *self, kvga_frame *frame)
{
    if (self->has_saved || --self->ticks_to_look <= 0)
        look(self);
    if (self->ticks_to_show == 0)
        return;
    self->ticks_to_show--;
    kv_overlay_frame(&self->pixels, frame, KV_STORAGE_WARNING);
}

void kv_save_warning_watch(kv_save_warning *self, bool has_saved)
{
    if (getenv(KV_STORAGE_VARIABLE))
        self->mark = mark;
    self->has_saved |= has_saved;
}
