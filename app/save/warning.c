#include "app/save/warning.h"

#include <stdlib.h>

#include "app/config/storage.h"
#include "app/overlay.h"

enum { LOOK_TICKS = 60, SHOW_TICKS = 240 };

static const int pixel_sizes[] = {
    [KVGA_PIXEL_INDEXED] = 1,
    [KVGA_PIXEL_XRGB8888] = 4,
    [KVGA_PIXEL_RGB565] = 2,
    [KVGA_PIXEL_XRGB1555] = 2,
};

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

static void draw(kv_save_warning *self, kvga_frame *frame)
{
    if ((size_t)frame->format >= KV_COUNT(pixel_sizes))
        return;
    int pixel_size = pixel_sizes[frame->format];
    size_t row_size = (size_t)frame->w * pixel_size;
    if (!kv_array_reserve(&self->pixels, row_size * frame->h))
        return;
    ptrdiff_t stride = frame->stride ? frame->stride : (ptrdiff_t)row_size;
    for (int y = 0; y < frame->h; y++)
        memcpy(self->pixels.items + y * row_size, (const uint8_t *)frame->pixels + y * stride,
               row_size);
    frame->pixels = self->pixels.items;
    frame->stride = (ptrdiff_t)row_size;

    const kvga_palette *palette = frame->format == KVGA_PIXEL_INDEXED ? frame->palette : NULL;
    kv_overlay_text(&(kv_overlay){ self->pixels.items, frame->w, frame->h, pixel_size, palette },
                    KV_STORAGE_WARNING);
}

static void mark(kv_save_warning *self, kvga_frame *frame)
{
    if (self->has_saved || --self->ticks_to_look <= 0)
        look(self);
    if (self->ticks_to_show == 0)
        return;
    self->ticks_to_show--;
    draw(self, frame);
}

void kv_save_warning_watch(kv_save_warning *self, bool has_saved)
{
    if (getenv(KV_STORAGE_VARIABLE))
        self->mark = mark;
    self->has_saved |= has_saved;
}
