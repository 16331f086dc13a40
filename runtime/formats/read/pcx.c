/* ZSoft's PCX: a header, rows of run-length coded planes, and perhaps 256 colours at the end. */
#include <stdlib.h>

#include "runtime/formats/read/decoder.h"
#include "runtime/formats/read/rows.h"
#include "runtime/formats/read/unpack.h"

enum {
    MARK = 0x0a,
    HEADER_SIZE = 128,
    LAST_VERSION = 5,
    MAX_PLANES = 4,
    PALETTE_MARK = 0x0c,
    PALETTE_SIZE = 1 + KVGA_COLORS * KV_CHANNELS,
    COLOR_PALETTE = 1,
    GREY_PALETTE = 2,
};

typedef struct pcx_header {
    int version, compressed, bits, w, h, planes, palette_kind;
    size_t plane_size;
    const uint8_t *colors; /* Sixteen of them. */
} pcx_header;

static pcx_header header_of(const uint8_t *bytes)
{
    return (pcx_header){
        .version = bytes[1],
        .compressed = bytes[2],
        .bits = bytes[3],
        .w = kv_le16(bytes + 8) - kv_le16(bytes + 4) + 1,
        .h = kv_le16(bytes + 10) - kv_le16(bytes + 6) + 1,
        .colors = bytes + 16,
        .planes = bytes[65],
        .plane_size = kv_le16(bytes + 66),
        .palette_kind = kv_le16(bytes + 68),
    };
}

static bool is_depth(int bits)
{
    return bits == 1 || bits == 2 || bits == 4 || bits == 8;
}

kvga_file_format kv_pcx_detect(kv_bytes file)
{
    const uint8_t *bytes = file.data;
    bool found = file.size >= 4 && bytes[0] == MARK && bytes[1] <= LAST_VERSION && bytes[2] <= 1 &&
                 is_depth(bytes[3]);
    /* Four such bytes could start a raw palette. */
    if (found && file.size >= HEADER_SIZE)
        found = header_of(bytes).planes >= 1 && header_of(bytes).planes <= MAX_PLANES;
    return found ? KVGA_FILE_PCX : KVGA_FILE_AUTO;
}

static bool is_true_color(const pcx_header *header)
{
    return header->bits == 8 && (header->planes == 3 || header->planes == 4);
}

static bool check_header(const pcx_header *header, kvga_error *error)
{
    if (header->planes != 1 && header->bits != 1 && !is_true_color(header))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "a PCX of %d planes of %d bits is not read",
                       header->planes, header->bits);
    if ((int)header->plane_size * 8 < header->w * header->bits)
        return kv_fail_format(error, "its rows of %zu bytes cannot hold %d pixels",
                              header->plane_size, header->w);
    return true;
}

static void store_row(kvga_asset *asset, const pcx_header *header, int y, const uint8_t *row)
{
    size_t start = (size_t)y * header->w, plane = header->plane_size;
    if (header->planes == 1) {
        kv_unpack_pixels(asset->pixels + start, row, header->w, header->bits);
    } else if (header->bits == 1) {
        kv_unpack_planes(asset->pixels + start, row, header->w, header->planes, plane);
    } else {
        for (int x = 0; x < header->w; x++) {
            kvga_argb alpha = header->planes == 4 ? (kvga_argb)row[3 * plane + x] << 24 : KV_OPAQUE;
            asset->true_colors[start + x] =
                alpha | kvga_rgb_from_8bit(row[x], row[plane + x], row[2 * plane + x]);
        }
    }
}

static bool read_pixels(kvga_asset *asset, const pcx_header *header, kv_bytes *rest,
                        kvga_error *error)
{
    kv_rows rows = { *rest, header->compressed ? KV_ROWS_PCX : KV_ROWS_PLAIN,
                     header->planes * header->plane_size };
    int y = 0;
    for (const uint8_t *row; y < header->h && (row = kv_rows_next(&rows, error)); y++)
        store_row(asset, header, y, row);
    free(rows.buffer);
    *rest = rows.rest;
    return y == header->h;
}

/* It should end the file, but some files are padded before it and some after. */
static bool read_last_palette(kvga_asset *asset, const pcx_header *header, kv_bytes rest,
                              kvga_error *error)
{
    if (rest.size > PALETTE_SIZE && rest.data[0] != PALETTE_MARK &&
        rest.data[rest.size - PALETTE_SIZE] == PALETTE_MARK)
        rest = kv_bytes_after(rest, rest.size - PALETTE_SIZE);
    while (rest.size > 0 && rest.data[0] == 0)
        rest = kv_bytes_after(rest, 1);
    if (rest.size > 0 && rest.data[0] == PALETTE_MARK) {
        if (rest.size < PALETTE_SIZE)
            return kv_fail_truncated(error, "palette");
        kv_asset_read_palette(asset, rest.data + 1, KVGA_COLORS);
    } else if (header->palette_kind == GREY_PALETTE) {
        kv_asset_make_greys(asset, KVGA_COLORS);
    }
    return true;
}

static bool has_repeats(const kvga_rgb *colors, int count)
{
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < i; j++) {
            if (colors[i] == colors[j])
                return true;
        }
    }
    return false;
}

/* A CGA picture names a background and one of the card's fixed sets of three colours: with flags,
 * or, from PC Paintbrush IV on, with a sample colour. */
static void read_cga_palette(kvga_asset *asset, const pcx_header *header)
{
    enum { NO_BURST = 0x80, COOL = 0x40, BRIGHT = 0x20, BRIGHT_LEVEL = 200, BRIGHT_STEP = 8 };
    static const uint8_t sets[][3] = { { 2, 4, 6 }, { 3, 5, 7 }, { 3, 4, 7 } };

    int flags = header->colors[3], green = header->colors[4], blue = header->colors[5];
    int set = flags & NO_BURST ? 2 : (flags & COOL) != 0;
    bool bright = flags & BRIGHT;
    if (header->palette_kind) {
        set = green <= blue;
        bright = kv_max(green, blue) > BRIGHT_LEVEL;
    }
    kvga_palette standard;
    kvga_palette_default(&standard);
    asset->palette.colors[0] = standard.colors[header->colors[0] >> 4];
    for (int i = 0; i < 3; i++)
        asset->palette.colors[1 + i] = standard.colors[sets[set][i] + (bright ? BRIGHT_STEP : 0)];
}

static bool is_black_or_white(kvga_rgb color)
{
    return color == 0x000000 || color == 0xffffff;
}

/* Many writers of one bit a pixel leave junk in the palette, or put black and white the wrong way
 * round. It counts only if it is said to be in colour, and is. */
static void read_two_colors(kvga_asset *asset, const pcx_header *header)
{
    kv_asset_read_palette(asset, header->colors, 2);
    const kvga_rgb *colors = asset->palette.colors;
    if (header->version != LAST_VERSION || header->palette_kind != COLOR_PALETTE ||
        colors[0] == colors[1] || (is_black_or_white(colors[0]) && is_black_or_white(colors[1])))
        kv_asset_make_greys(asset, 2);
}

static void read_header_palette(kvga_asset *asset, const pcx_header *header)
{
    int count = 1 << header->bits * header->planes;
    bool has_palette = header->version != 0 && header->version != 3;
    bool is_cga_screen = header->bits == 2 && header->w == 320 && header->h == 200;
    if (count == 2) {
        read_two_colors(asset, header);
    } else if (has_palette) {
        kv_asset_read_palette(asset, header->colors, count);
        if (is_cga_screen && has_repeats(asset->palette.colors, count))
            read_cga_palette(asset, header);
    }
}

bool kv_pcx_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    if (!kv_pcx_detect(file))
        return kv_fail_format(error, "not a PCX file");
    if (file.size < HEADER_SIZE)
        return kv_fail_truncated(error, "PCX header");

    pcx_header header = header_of(file.data);
    kv_color_depth depth = is_true_color(&header) ? KV_TRUE_COLOR : KV_INDEXED;
    kv_bytes rest = kv_bytes_after(file, HEADER_SIZE);
    if (!check_header(&header, error) ||
        !kv_asset_add_pictures(asset, 1, header.w, header.h, depth, error) ||
        !read_pixels(asset, &header, &rest, error))
        return false;

    if (header.bits < 8)
        read_header_palette(asset, &header);
    else if (depth == KV_INDEXED)
        return read_last_palette(asset, &header, rest, error);
    return true;
}
