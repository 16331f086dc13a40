/* Deluxe Paint's IFF pictures: ILBM, with bit planes, and PBM, with a byte for each pixel. */
#include <stdlib.h>

#include "runtime/formats/read/decoder.h"
#include "runtime/formats/read/rows.h"
#include "runtime/formats/read/unpack.h"

enum {
    FORM_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    BMHD_SIZE = 20,
    /* Bits of the Amiga's display mode. */
    EXTRA_HALF_BRITE = 0x80,
    HOLD_AND_MODIFY = 0x800,
};

enum { NO_MASK, MASK_PLANE, CLEAR_COLOR, LASSO };

typedef struct lbm_picture {
    bool chunky;
    bool is_brush; /* It has a point to be held by. */
    int w, h, planes, masking, compression, clear_color;
    uint32_t mode;
    kv_bytes body;
} lbm_picture;

static void read_bitmap_header(lbm_picture *picture, const uint8_t *fields)
{
    picture->w = kv_be16(fields);
    picture->h = kv_be16(fields + 2);
    picture->planes = fields[8];
    picture->masking = fields[9];
    picture->compression = fields[10];
    picture->clear_color = kv_be16(fields + 12);
}

static void read_layout_chunk(lbm_picture *picture, kv_bytes name, kv_bytes data)
{
    if (kv_bytes_start_with(name, "BMHD") && data.size >= BMHD_SIZE)
        read_bitmap_header(picture, data.data);
    else if (kv_bytes_start_with(name, "CAMG") && data.size >= sizeof(uint32_t))
        picture->mode = kv_be32(data.data);
    else if (kv_bytes_start_with(name, "GRAB"))
        picture->is_brush = true;
    else if (kv_bytes_start_with(name, "BODY"))
        picture->body = data;
}

static bool read_color_chunk(kvga_asset *asset, const lbm_picture *picture, kv_bytes name,
                             kv_bytes data, kvga_error *error)
{
    if (kv_bytes_start_with(name, "CMAP"))
        kv_asset_read_palette(asset, data.data, kv_min((int)data.size / KV_CHANNELS, KVGA_COLORS));
    else if (kv_bytes_start_with(name, "CRNG"))
        kv_lbm_read_crng(asset, data, picture->chunky);
    else if (kv_bytes_start_with(name, "DRNG"))
        return kv_lbm_read_drng(asset, data, error);
    return true;
}

/* Without an asset, it reads the layout alone. */
static bool read_chunks(kvga_asset *asset, lbm_picture *picture, kv_bytes file, kvga_error *error)
{
    if (file.size < FORM_HEADER_SIZE)
        return kv_fail_truncated(error, "IFF header");
    kv_bytes form = kv_bytes_first(kv_bytes_after(file, CHUNK_HEADER_SIZE), kv_be32(file.data + 4));
    picture->chunky = kv_bytes_start_with(form, "PBM ");
    if (!kv_bytes_start_with(file, "FORM") ||
        !(picture->chunky || kv_bytes_start_with(form, "ILBM")))
        return kv_fail_format(error, "not an IFF picture of the kind ILBM or PBM");

    for (kv_bytes rest = kv_bytes_after(form, 4); rest.size >= CHUNK_HEADER_SIZE;) {
        kv_bytes data = kv_bytes_after(rest, CHUNK_HEADER_SIZE);
        uint32_t size = kv_be32(rest.data + 4);
        if (size > data.size)
            return kv_fail_truncated(error, "last IFF chunk");
        read_layout_chunk(picture, rest, kv_bytes_first(data, size));
        if (asset && !read_color_chunk(asset, picture, rest, kv_bytes_first(data, size), error))
            return false;
        rest = kv_bytes_after(data, size + size % 2);
    }
    /* Some writers count the form's own header in its size. */
    if (kv_be32(file.data + 4) > file.size)
        return kv_fail_truncated(error, "IFF form");
    return true;
}

static bool is_ham(const lbm_picture *picture)
{
    return picture->mode & HOLD_AND_MODIFY && picture->planes >= 5 && picture->planes <= 8;
}

static bool check_layout(const lbm_picture *picture, kvga_error *error)
{
    bool deep = !picture->chunky && (picture->planes == 24 || picture->planes == 32);
    if (picture->compression > 1 || (picture->planes > 8 && !deep))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "an IFF picture of %d planes with compression %d is not read",
                       picture->planes, picture->compression);
    return true;
}

/* The top two bits of a code choose a palette entry, or one channel of the last pixel to change. */
static void hold_and_modify(kvga_argb *out, const uint8_t *codes, const lbm_picture *picture,
                            const kvga_palette *palette)
{
    static const int shifts[] = { [1] = 0, [2] = 16, [3] = 8 };
    int bits = picture->planes > 6 ? 6 : 4;
    kvga_rgb color = palette->colors[0];
    for (int x = 0; x < picture->w; x++) {
        int control = codes[x] >> bits & 3;
        uint32_t value = codes[x] & ((1u << bits) - 1);
        uint32_t level = value << (8 - bits) | value >> (2 * bits - 8);
        if (control == 0)
            color = palette->colors[value];
        else
            color = (color & ~(0xffu << shifts[control])) | level << shifts[control];
        out[x] = KV_OPAQUE | color;
    }
}

/* Eight planes each of red, green, blue and perhaps alpha. */
static void join_channels(kvga_argb *out, uint8_t *levels, const uint8_t *row,
                          const lbm_picture *picture, size_t plane_size)
{
    static const int shifts[] = { 16, 8, 0, 24 };
    kvga_argb alpha = picture->planes == 24 ? KV_OPAQUE : 0;
    for (int c = 0; c < picture->planes / 8; c++) {
        kv_unpack_planes(levels, row + c * 8 * plane_size, picture->w, 8, plane_size);
        for (int x = 0; x < picture->w; x++)
            out[x] |= alpha | (kvga_argb)levels[x] << shifts[c];
    }
}

static size_t plane_size_of(const lbm_picture *picture)
{
    return (size_t)(picture->w * (picture->chunky ? 8 : 1) + 15) / 16 * 2;
}

static bool has_mask_plane(const lbm_picture *picture)
{
    return picture->masking == MASK_PLANE && !picture->chunky;
}

typedef void row_store(void *out, const lbm_picture *picture, int y, const uint8_t *row);

static void store_mask_row(void *out, const lbm_picture *picture, int y, const uint8_t *row)
{
    kv_unpack_pixels((uint8_t *)out + (size_t)y * picture->w,
                     row + picture->planes * plane_size_of(picture), picture->w, 1);
}

static void store_pixel_row(void *out, const lbm_picture *picture, int y, const uint8_t *row)
{
    kvga_asset *asset = out;
    size_t start = (size_t)y * picture->w;
    uint8_t *indices = asset->pixels + start;
    if (picture->chunky)
        memcpy(indices, row, picture->w);
    else if (picture->planes <= 8)
        kv_unpack_planes(indices, row, picture->w, picture->planes, plane_size_of(picture));
    else
        join_channels(asset->true_colors + start, indices, row, picture, plane_size_of(picture));

    if (is_ham(picture))
        hold_and_modify(asset->true_colors + start, indices, picture, &asset->palette);
}

static bool read_body(const lbm_picture *picture, row_store *store, void *out, kvga_error *error)
{
    int planes = picture->chunky ? 1 : picture->planes + has_mask_plane(picture);
    kv_rows rows = { picture->body, picture->compression ? KV_ROWS_BYTE_RUN : KV_ROWS_PLAIN,
                     planes * plane_size_of(picture) };
    int y = 0;
    for (const uint8_t *row; y < picture->h && (row = kv_rows_next(&rows, error)); y++)
        store(out, picture, y, row);
    free(rows.buffer);
    return y == picture->h;
}

static void finish_palette(kvga_asset *asset, const lbm_picture *picture)
{
    enum { FULL_COLORS = 32 };
    if (picture->planes == 6 && !picture->chunky &&
        (picture->mode & EXTRA_HALF_BRITE || asset->color_count == FULL_COLORS)) {
        for (int i = 0; i < FULL_COLORS; i++)
            asset->palette.colors[FULL_COLORS + i] = asset->palette.colors[i] >> 1 & 0x7f7f7f;
        asset->color_count = kv_max(asset->color_count, 2 * FULL_COLORS);
    }
    bool has_clear_color = picture->masking == CLEAR_COLOR || picture->masking == LASSO;
    if (has_clear_color && picture->clear_color < KVGA_COLORS)
        asset->transparency[picture->clear_color] = KV_CLEAR_ENTRY;
}

bool kv_lbm_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    lbm_picture picture = { 0 };
    if (!read_chunks(asset, &picture, file, error))
        return false;
    /* The Amiga's programs save a palette as a picture with no body. */
    if (!picture.body.data || picture.planes == 0) {
        asset->kind = KVGA_ASSET_PALETTE;
        return (picture.body.size == 0 && asset->color_count > 0) ||
               kv_fail_format(error, "it has no pixels");
    }
    if (!check_layout(&picture, error))
        return false;
    kv_color_depth depth = picture.planes > 8 || is_ham(&picture) ? KV_TRUE_COLOR : KV_INDEXED;
    if (!kv_asset_add_pictures(asset, 1, picture.w, picture.h, depth, error) ||
        !read_body(&picture, store_pixel_row, asset, error))
        return false;
    if (depth == KV_INDEXED)
        finish_palette(asset, &picture);
    return true;
}

/* Deluxe Paint keeps a picture's stencil in the mask plane too. What a cut-out hides is a plain
 * background, and what a stencil leaves out is more of the picture. */
static bool is_stencil(const kvga_asset *asset, const lbm_picture *picture, const uint8_t *shown)
{
    const uint8_t *first_hidden = memchr(shown, 0, asset->pixel_count);
    if (picture->is_brush || asset->true_colors || !first_hidden)
        return false;
    uint8_t background = asset->pixels[first_hidden - shown];
    for (size_t i = 0; i < asset->pixel_count; i++)
        if (!shown[i] && asset->pixels[i] != background)
            return true;
    return false;
}

bool kv_lbm_apply_mask(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    lbm_picture picture = { 0 };
    if (!read_chunks(NULL, &picture, file, error))
        return false;
    if (!has_mask_plane(&picture))
        return true;
    uint8_t *shown = kv_allocate(asset->pixel_count, 1, error);
    bool ok = shown && read_body(&picture, store_mask_row, shown, error) &&
              (is_stencil(asset, &picture, shown) || kv_asset_mask(asset, shown, error));
    free(shown);
    return ok;
}
