/* Pictures of what lies behind a game's picture. They are in true colour, so that their lettering
 * shows whatever the palette is. */
#pragma once

#include <kmsvga/vga.h>

#include "base/array.h"

/* Its owner frees `items`. */
typedef KV_ARRAY(kvga_rgb) kv_view_pixels;

/* Each says what lies under the pointer. Without memory, the frame has no pixels. */
kvga_frame kv_view_palette(kv_view_pixels *pixels, const kvga_palette *palette, kvga_point pointer);
kvga_frame kv_view_memory(kv_view_pixels *pixels, kvga_vga *vga, const kvga_palette *palette,
                          kvga_point pointer);
