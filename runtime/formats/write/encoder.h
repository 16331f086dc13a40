/* What the writers of each format provide and share. */
#pragma once

#include "base/buffer.h"
#include "runtime/formats/color/color.h"

typedef struct kv_encoding {
    kv_buffer out; /* The caller checks it. */
    kvga_file_format format;
    const char *name; /* The file's, without its folder. */
} kv_encoding;

typedef bool kv_encoder(kv_encoding *job, const kvga_asset *asset, kvga_error *error);

/* These take pictures, of which there is at least one, each of a size within the limits. */
kv_encoder kv_png_encode, kv_gif_encode, kv_bsave_screen_encode, kv_bsave_arrays_encode,
    kv_xmode_encode, kv_icons_encode, kv_pixels_encode;

/* These take any asset. */
kv_encoder kv_palette_encode, kv_c_header_encode;

void kv_buffer_add_bsave_header(kv_buffer *out, uint16_t segment, uint16_t length);

/* Palettes with no count of their own have all 256 colours. */
static inline int kv_color_count(const kvga_asset *asset)
{
    return asset->color_count ? asset->color_count : KVGA_COLORS;
}

/* Where BSAVE files say that an array was. BLOAD is told where to put it, so any will do. */
enum { KV_ARRAY_SEGMENT = 0x8000 };
