/* Facts about each format that readers and writers share. */
#pragma once

#include <kmsvga/asset.h>

enum {
    KV_FORMAT_END = KVGA_FILE_TGA + 1,

    KV_DOS_END_OF_FILE = 0x1a,

    KV_SCREEN13_W = 320,
    KV_SCREEN13_H = 200,

    /* The header is this mark, then words for the segment, the offset and the length. */
    KV_BSAVE_MARK = 0xfd,
    KV_BSAVE_HEADER_SIZE = 7,
    KV_VIDEO_SEGMENT = 0xa000,

    KV_ICON_COUNT = 32,
    KV_ICON_SIZE = 32, /* Pixels, each way. */

    KV_ACT_NO_CLEAR_ENTRY = 0xffff,
};

#define KV_ICON_SIGNATURE "ICON94"
#define KV_JASC_SIGNATURE "JASC-PAL"
#define KV_GPL_SIGNATURE "GIMP Palette"
/* Starts a bare list of levels that are all dark enough to pass for six-bit ones. */
#define KV_EIGHT_BIT_REMARK "# Levels of 0 to 255"

/* The format to write a file of this name in. The error lists the endings. */
bool kv_format_by_ending(const char *name, kvga_file_format *format, kvga_error *error);

/* These have no palette, and index 0 is their clear colour. */
static inline bool kv_is_dos_sprite(kvga_file_format format)
{
    return format >= KVGA_FILE_BSAVE_GET && format <= KVGA_FILE_ICON94;
}

static inline bool kv_is_written_palette(kvga_file_format format)
{
    return format >= KVGA_FILE_PALETTE_RAW6 && format <= KVGA_FILE_PALETTE_HEX;
}

static inline bool kv_has_six_bit_colors(kvga_file_format format)
{
    return format == KVGA_FILE_PALETTE_RAW6 || format == KVGA_FILE_PALETTE_QBLONG ||
           format == KVGA_FILE_PALETTE_BSAVE_INT || format == KVGA_FILE_PALETTE_TEXT6 ||
           format == KVGA_FILE_PALETTE_BSAVE_PLANAR;
}
