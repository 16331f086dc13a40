/* Goes down an indexed frame beside the frame before it. At each row it has the palette, and the
 * indices whose colours are not what they were. */
#pragma once

#include "runtime/dsp/color.h"

/* After a frame with more raster changes than this, every colour counts as new. */
enum { KV_REMEMBERED_CHANGES = 2048 };

typedef struct kv_palettes {
    kv_color_table table;
    kv_index_set recolored;
    int next_row; /* Where kv_palettes_advance next has work to do. */

    bool packs;  /* The table holds RGB565. */
    bool tracks; /* `recolored` follows the two palettes. */
    kvga_palette now, before;
    kvga_raster pending, pending_before;

    struct {
        kvga_palette palette;
        size_t change_count;
        kvga_raster_change changes[KV_REMEMBERED_CHANGES];
    } last;
} kv_palettes;

/* Whether any row's palette may differ from that of the frame that was last remembered. */
bool kv_palettes_differ(const kv_palettes *palettes, const kvga_frame *frame);

/* Starts above the top row. Unless they `differ`, no index is ever recoloured. */
void kv_palettes_start(kv_palettes *palettes, const kvga_frame *frame, bool differ, bool packs);

/* Starts with a table that gives each index itself, or with none that matters. */
void kv_palettes_start_plain(kv_palettes *palettes, bool keeps_indices);

void kv_palettes_advance(kv_palettes *palettes, int y);

/* Ends the walk. */
void kv_palettes_remember(kv_palettes *palettes, const kvga_frame *frame);
