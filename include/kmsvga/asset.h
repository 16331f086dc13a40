/* Pictures, sprite sets, palettes and fonts, from files or from memory. One call loads any of
 * them, and knows the format by its content. docs/files.md lists the formats. */
#ifndef KMSVGA_ASSET_H
#define KMSVGA_ASSET_H

#include <kmsvga/engine.h>
#include <kmsvga/error.h>
#include <kmsvga/frame.h>
#include <kmsvga/text.h>

KVGA_BEGIN_API

/* Past these, loading fails with KVGA_ERROR_LIMIT before it takes the memory. */
enum {
    KVGA_ASSET_MAX_FILE = 64 << 20, /* Bytes, before and after gunzipping. */
    KVGA_ASSET_MAX_DECODED =
        128 << 20,                /* Bytes: 1 for an indexed pixel, 5 for a true-colour one. */
    KVGA_ASSET_MAX_SIZE = 16384,  /* Pixels, each way. */
    KVGA_ASSET_MAX_COUNT = 65536, /* Pictures or glyphs. */
    KVGA_ASSET_MAX_CYCLES = 256,
};

typedef enum kvga_file_format {
    KVGA_FILE_AUTO, /* By content when loading, and by the name's ending when saving. */
    KVGA_FILE_PNG,
    KVGA_FILE_GIF,
    KVGA_FILE_BMP,
    KVGA_FILE_PCX,
    KVGA_FILE_LBM, /* IFF ILBM and PBM. */
    KVGA_FILE_BSAVE_SCREEN,
    KVGA_FILE_BSAVE_GET,
    KVGA_FILE_BSAVE_SET_PACKED,
    KVGA_FILE_BSAVE_SET_PADDED,
    KVGA_FILE_XMODE_IMAGE,
    KVGA_FILE_ICON94,
    KVGA_FILE_PALETTE_RAW6,
    KVGA_FILE_PALETTE_RAW8,
    KVGA_FILE_PALETTE_QBLONG,
    KVGA_FILE_PALETTE_BSAVE_INT,
    KVGA_FILE_PALETTE_ACT,
    KVGA_FILE_PALETTE_RIFF,
    KVGA_FILE_PALETTE_TEXT6,
    KVGA_FILE_PALETTE_TEXT8,
    KVGA_FILE_PALETTE_JASC,
    KVGA_FILE_PALETTE_GPL,
    KVGA_FILE_PALETTE_HEX,
    KVGA_FILE_FONT_RAW,
    KVGA_FILE_FONT_PSF1,
    KVGA_FILE_FONT_PSF2,
    KVGA_FILE_RAW,      /* Written only: every picture's or glyph's pixels in turn. */
    KVGA_FILE_C_HEADER, /* Written only. */

    /* Other readings of files that do not say how they are laid out. They are only read. */
    KVGA_FILE_BSAVE_GET_SCREEN1,    /* GET arrays of two bits a pixel. */
    KVGA_FILE_BSAVE_GET_SCREEN2,    /* Of one bit, as in SCREEN 11 too. */
    KVGA_FILE_PALETTE_BSAVE_PLANAR, /* DIM pal(255, 2): the reds, the greens, and the blues. */
    KVGA_FILE_PALETTE_HEX_ARGB,
    KVGA_FILE_PALETTE_HEX_RGBA,
    KVGA_FILE_PALETTE_TEXT_INDEXED, /* Lines of index, red, green and blue. */
    KVGA_FILE_PALETTE_TEXT_RGBA,

    /* These are only read too. */
    KVGA_FILE_ASEPRITE,
    KVGA_FILE_FLIC, /* FLI and FLC. */
    KVGA_FILE_FONT_BDF,
    KVGA_FILE_FONT_BMFONT,        /* Only by kvga_asset_load, since its pictures are other files. */
    KVGA_FILE_BSAVE_GET_SCREEN10, /* GET arrays of two planes. */
    KVGA_FILE_BSAVE_GET_SCREEN12, /* Of four, as in SCREEN 7, 8 and 9 too. */
    KVGA_FILE_BSAVE_SCREEN1,      /* A CGA screen of four colours. */
    KVGA_FILE_BSAVE_SCREEN2,      /* Of two. */
    KVGA_FILE_BSAVE_PLANES,       /* A screen of SCREEN 7 to 12: one to four bit planes. */
    KVGA_FILE_TGA,
} kvga_file_format;

typedef enum kvga_asset_kind {
    KVGA_ASSET_PICTURES,
    KVGA_ASSET_PALETTE,
    KVGA_ASSET_FONT,
} kvga_asset_kind;

/* 0xAARRGGBB, not premultiplied. A pixel is clear if its alpha is below 128. */
typedef uint32_t kvga_argb;

/* A place in a colour cycle: a palette entry, or a colour that only passes through the entries. */
typedef struct kvga_cycle_cell {
    int index;      /* Negative for such a colour. */
    kvga_rgb color; /* That colour. */
} kvga_cycle_cell;

/* Palette entries `first` to `last` rotate, to higher indices if the rate is positive. */
typedef struct kvga_color_cycle {
    uint8_t first, last;
    int rate; /* 16384 is 60 steps a second. 0 is a range that the artist left switched off. */

    /* If there are cells, colours move along those instead. `first` and `last` are then the lowest
     * and the highest entry among them. */
    kvga_cycle_cell *cells;
    int cell_count;
} kvga_color_cycle;

/* An animation that the artist named. */
typedef struct kvga_tag {
    const char *name;
    int *pictures;            /* The number of the picture that each of its frames shows. */
    kvga_animation animation; /* For a sprite, in the tag's direction and with its repeats. */
    uintptr_t reserved[2];
} kvga_tag;

/* An area that the artist named, such as a hit box. It holds from one picture on, until a later
 * slice of that name. */
typedef struct kvga_slice {
    const char *name;
    int picture;
    kvga_rect area;
    /* The middle that stretches in a nine-slice frame, from the area's corner; all zero if none. */
    kvga_rect center;
    kvga_point pivot; /* From that corner too. */
    uintptr_t reserved[2];
} kvga_slice;

/* What a file holds. A loaded asset owns all that it points to.
 *
 * Each picture's key is set for a keyed blit. It is the file's clear colour; or 0 in a format that
 * cannot name one; or, in an opaque picture, an index that it does not use, if there is one. */
typedef struct kvga_asset {
    kvga_asset_kind kind;
    kvga_file_format format;

    kvga_surface *pictures;
    int count;              /* Of pictures. */
    int *delays_ms;         /* How long each picture shows; NULL unless they are an animation. */
    uint8_t *pixels;        /* Those of every picture in turn, with no padding. */
    kvga_argb *true_colors; /* The same pixels as the file has them; NULL if it is indexed. */
    size_t pixel_count;

    kvga_palette palette; /* The VGA's default where the file has none. */
    int color_count;      /* The entries that the file gives. The rest of those are black. */
    uint8_t transparency[KVGA_COLORS]; /* Of each entry: 255 minus its alpha. */
    kvga_color_cycle cycles[KVGA_ASSET_MAX_CYCLES];
    int cycle_count;

    kvga_font font;
    /* If the file could as well be read another way, this says so and names the formats. */
    const char *warning;

    kvga_tag *tags;
    int tag_count;
    kvga_slice *slices;
    int slice_count;
    kvga_tag *whole; /* All the pictures in turn, with no name; NULL if they are no animation. */
    /* With `as_stored`, one for each picture of an animation whose colours change as it plays, as
     * in a FLIC's fade; otherwise NULL. `palette` is then the first picture's. */
    kvga_palette *palettes;
    uintptr_t reserved[9];
} kvga_asset;

/* Cells of one size on a sheet, counted along its rows. */
typedef struct kvga_grid {
    int w, h;
    int margin;  /* Pixels above and to the left of the first cell. */
    int spacing; /* Pixels between cells. */
} kvga_grid;

/* A picture with a glyph in each cell. If it has no clear pixels, its commonest colour is taken as
 * the background. Zeroed fields are defaults. */
typedef struct kvga_font_sheet {
    kvga_grid grid;
    const char *characters; /* Those of the cells in turn, in UTF-8. Default: ASCII from space. */
    bool proportional;      /* Each glyph is as wide as its ink, and a space is half a cell. */
    int gap;                /* Pixels after such a glyph. Default 1; kvga_exactly(0) is none. */
    uintptr_t reserved[4];
} kvga_font_sheet;

/* Zeroed fields are defaults. */
typedef struct kvga_asset_desc {
    kvga_file_format format; /* Overrides detection. */

    /* Pictures with no palette take this one. Others are mapped to its nearest colours. */
    const kvga_palette *palette;
    int color_count; /* The entries of `palette` to map to. Default: all. */
    /* When mapping to `palette`, keeps index 0 for clear pixels alone. By default a picture that
     * needs the colour of entry 0 uses it, and gets another key. */
    bool reserve_zero;

    /* Pixels of `clear_color` are clear too: the magenta of many sheets. */
    bool has_clear_color;
    kvga_rgb clear_color;

    /* For converters. By default, all clear pixels get one index, the key. This keeps the stored
     * indices instead, and gives every true colour and alpha its own entry where they fit. */
    bool as_stored;

    /* An IFF picture's mask plane makes pixels clear, which may change their indices even with
     * `as_stored`. This leaves the plane out, as is done anyway for what looks like a stencil. */
    bool ignore_mask;

    /* Is told the asset's `warning`. By default kvga_asset_load prints it to stderr. */
    kvga_logger logger;

    const kvga_font_sheet *font_sheet; /* Makes a font of the picture. */
    int tick_rate_mhz; /* The game's, for the lengths of animations. Default 60000. */
    uintptr_t reserved[4];
} kvga_asset_desc;

/* A path that is returned by value, so that there is nothing to free. */
typedef struct kvga_path {
    char text[4096];
} kvga_path;

/* The path of a file in the running program's own folder, wherever the program was started from:
 * `kvga_asset_load(kvga_beside_program("art/hero.png").text, NULL, &error)`. Used so, the text
 * lasts until the statement ends; to keep it, keep the whole kvga_path. An absolute name is given
 * back as it is, and so is any name if /proc cannot tell where the program is. */
kvga_path kvga_beside_program(const char *name);

/* Load an asset, to be freed with kvga_asset_destroy. `desc` may be NULL; `data` is not kept.
 * The file may be gzipped.
 *
 * True-colour pictures get a palette in which index 0 is clear: exact for up to 255 colours, and
 * reduced beyond that. An opaque picture of 256 colours is exact too. */
kvga_asset *kvga_asset_load(const char *path, const kvga_asset_desc *desc, kvga_error *error);
kvga_asset *kvga_asset_decode(const void *data, size_t size, const kvga_asset_desc *desc,
                              kvga_error *error);

/* Accepts NULL. */
void kvga_asset_destroy(kvga_asset *asset);

/* Gives loaded assets one palette, which each then holds, and changes their pixels to suit. Index
 * 0 is clear, and is every key. It is exact if they use at most 255 colours between them. Colour
 * cycles are dropped. It fails for lack of memory, or if an animation with `palettes` is too large
 * to hold in true colour. Every asset then still shows as it did. */
bool kvga_asset_merge(kvga_asset *const *assets, size_t count, kvga_error *error);

/* Adds an asset's colours to a palette that is in use, such as a map's, and changes its pixels to
 * suit. The first `*color_count` entries stay as they are, and the count grows. Colours are exact
 * while there is room, and near after that. Index 0 is clear, and colour cycles are dropped. It
 * fails as kvga_asset_merge does, and then leaves the palette as it was. */
bool kvga_asset_share(kvga_asset *asset, kvga_palette *palette, int *color_count,
                      kvga_error *error);

/* The animation of the first tag with that name, or NULL if there is none. A NULL name asks for all
 * the pictures in turn. The result lasts as long as the asset. */
const kvga_animation *kvga_asset_animation(const kvga_asset *asset, const char *name);

/* The slice of that name which holds for the picture of that number, or NULL if none does. It lasts
 * as long as the asset. */
const kvga_slice *kvga_asset_slice(const kvga_asset *asset, const char *name, int picture);

/* The colour of the pixel at `offset` in a loaded asset's `pixels`: its true one, if it has one. */
static inline kvga_argb kvga_asset_color(const kvga_asset *asset, size_t offset)
{
    if (asset->true_colors)
        return asset->true_colors[offset];
    uint8_t index = asset->pixels[offset];
    const kvga_palette *palette = &asset->palette;
    if (asset->palettes)
        palette = &asset->palettes[offset / (asset->pixel_count / (size_t)asset->count)];
    return (kvga_argb)(255 - asset->transparency[index]) << 24 | palette->colors[index];
}

/* The asset's palette as its colour cycles have it after so many milliseconds. */
void kvga_asset_cycle(const kvga_asset *asset, uint64_t time_ms, kvga_palette *palette);

/* The picture that a looping animation shows after so many milliseconds; 0 for other assets. */
int kvga_asset_picture_at(const kvga_asset *asset, uint64_t time_ms);

/* How many whole cells there are; 0 for a grid that makes no sense. */
int kvga_grid_count(const kvga_surface *sheet, kvga_grid grid);

/* One cell, which shares the sheet's pixels and key; an empty surface if there is none such. */
kvga_surface kvga_grid_cell(const kvga_surface *sheet, kvga_grid grid, int index);

/* Replaces a file, or leaves it as it was. The asset may be one that you filled in: of its pixels,
 * only `pictures` and `count` are read, and indices are written as they are. A format that cannot
 * hold it fails with the reason. */
bool kvga_asset_save(const kvga_asset *asset, const char *path, kvga_file_format format,
                     kvga_error *error);

/* The same into memory, which the caller frees with free(). `name` is a file's name, for the ending
 * that KVGA_FILE_AUTO goes by and for a C header's identifiers. */
void *kvga_asset_encode(const kvga_asset *asset, const char *name, kvga_file_format format,
                        size_t *size, kvga_error *error);

/* Writes a screenshot: a PNG whatever the name's ending. An indexed frame keeps its indices and all
 * 256 colours. If its raster list changes colours, it is saved as seen: indexed if that fits. */
bool kvga_frame_save(const kvga_frame *frame, const char *path, kvga_error *error);

/* A format's name, such as "bsave-screen"; NULL if there is no such format. */
const char *kvga_file_format_name(kvga_file_format format);

/* Finds a format by that name, in any letter case. The error lists the names. */
bool kvga_file_format_parse(const char *name, kvga_file_format *format, kvga_error *error);

KVGA_END_API

#endif
