/* Writing a looping GIF, an image at a time. */
#pragma once

#include <kmsvga/asset.h>

#include "base/buffer.h"

enum { KV_GIF_SHORTEST_DELAY_CS = 2, KV_GIF_LONGEST_DELAY_CS = UINT16_MAX };

typedef struct kv_gif_writer kv_gif_writer;

typedef struct kv_gif_image {
    kvga_surface surface;
    int x, y;
    const kvga_palette *palette;
    bool keyed;  /* What was there shows through the surface's key. */
    bool erased; /* Its area is cleared when its time is up. */
} kv_gif_image;

/* Adds to `out`, which must outlast the writer. Images in `palette` need no table of their own. */
kv_gif_writer *kv_gif_writer_create(kv_buffer *out, int w, int h, const kvga_palette *palette,
                                    kvga_error *error);

bool kv_gif_writer_add(kv_gif_writer *writer, const kv_gif_image *image, kvga_error *error);

/* Sets how long the last image shows, as near as a GIF can. */
void kv_gif_writer_set_delay(kv_gif_writer *writer, int64_t delay_cs);

/* Ends the GIF and frees the writer. Accepts NULL. Check the buffer afterwards. */
void kv_gif_writer_close(kv_gif_writer *writer);
