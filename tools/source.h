/* The file that info, convert or view was given, and the options that say how to read it. */
#pragma once

#include <kmsvga/asset.h>
#include <kmsvga/map.h>

#include <getopt.h>

#include "base/buffer.h"

/* For a command's table of options, and for its help. */
/* clang-format off */
#define SOURCE_OPTIONS                           \
    { "as", required_argument, NULL, 'a' },      \
    { "palette", required_argument, NULL, 'p' }, \
    { "clear", required_argument, NULL, 'c' },   \
    { "no-mask", no_argument, NULL, 'm' },       \
    { "grid", required_argument, NULL, 'g' },    \
    { "font", required_argument, NULL, 'f' },    \
    { "proportional", no_argument, NULL, 'P' }
/* clang-format on */
#define SOURCE_HELP                                                                                \
    "  --as FORMAT     read it as this format, whatever it looks like\n"                           \
    "  --palette FILE  supply the palette that it lacks, or map its colours to this one\n"         \
    "  --clear RRGGBB  make this colour clear\n"                                                   \
    "  --no-mask       ignore an IFF picture's mask plane\n"                                       \
    "  --grid WxH[,MARGIN[,SPACING]]  cut a sheet into pictures\n"                                 \
    "  --font CHARACTERS  make a font of those pictures, which show these characters\n"            \
    "  --proportional  make each of its glyphs as wide as its ink\n"

/* It starts zeroed. Once it is open, it has an asset or a map. */
typedef struct source_file {
    kvga_asset_desc desc;
    const char *palette_path;
    kvga_grid grid;
    kvga_font_sheet font_sheet;
    bool follows_palettes; /* A FLIC keeps the palette of each frame. */

    const char *path;
    kv_buffer file;
    kvga_palette palette; /* The one that `desc` points to. */
    kvga_point uncut;     /* The pixels past the grid's last whole cells. */
    kvga_asset *asset;
    kvga_map *map;
} source_file;

/* Takes a result of getopt_long. Returns false, after saying why, if it is wrong. */
bool source_take_option(source_file *source, int option, const char *value);

bool source_open(source_file *source, const char *path, kvga_error *error);

/* Replaces the asset, after a change to the descriptor. The error names the file. */
bool source_decode_again(source_file *source, kvga_error *error);

/* Accepts one that failed to open. */
void source_close(source_file *source);
