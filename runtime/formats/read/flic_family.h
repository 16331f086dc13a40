/* What Aseprite's format keeps of Autodesk's FLIC: chunks, and a palette that frames can change. */
#pragma once

#include "runtime/formats/read/decoder.h"
#include "runtime/formats/read/fields.h"

enum {
    KV_FLIC_HEADER_SIZE = 128,
    KV_FLIC_MAGIC_OFFSET = 4,
    KV_FLIC_CHUNK_HEADER_SIZE = 6,
    KV_FLIC_FRAME = 0xf1fa,
};

typedef struct kv_flic_chunk {
    int type;
    kv_fields fields;
} kv_flic_chunk;

/* 0 if the file is too short to have one. */
int kv_flic_magic(kv_bytes file);

/* Writers leave the last chunk's padding off, so one that is cut short fails only if a field is
 * missed. With no chunk left, `from` has run out. */
kv_flic_chunk kv_flic_take_chunk(kv_fields *from);

typedef struct kv_flic_palette {
    kvga_argb colors[KVGA_COLORS];
    int count;
} kv_flic_palette;

typedef kvga_rgb kv_level_widener(uint8_t red, uint8_t green, uint8_t blue);

/* Applies the packets of a palette chunk. */
void kv_flic_change_colors(kv_flic_palette *palette, kv_fields *packets, kv_level_widener *widen);

/* Gives each indexed picture in turn its palette. Which entries are clear is the first's to say. */
bool kv_flic_color_picture(kvga_asset *asset, int index, const kv_flic_palette *palette,
                           kvga_error *error);
