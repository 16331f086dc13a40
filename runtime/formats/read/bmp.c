/* Windows and OS/2 bitmaps. */
#include <stdlib.h>

#include "runtime/formats/read/decoder.h"
#include "runtime/formats/read/unpack.h"

enum {
    FILE_HEADER_SIZE = 14,
    /* The second header gives its own size, which says what kind it is. */
    OS2_HEADER_SIZE = 12,
    WINDOWS_HEADER_SIZE = 40,
    ALPHA_HEADER_SIZE = 56,
    LARGEST_HEADER_SIZE = 124,
    MASKS = 4, /* Red, green, blue and alpha. */
};

enum { PLAIN, RLE8, RLE4, BIT_FIELDS, ALPHA_BIT_FIELDS = 6 };

typedef struct bmp_header {
    uint32_t size, pixels_offset, compression, color_count;
    int64_t w, h;
    bool top_down;
    int bits;
    uint32_t masks[MASKS];
} bmp_header;

kvga_file_format kv_bmp_detect(kv_bytes file)
{
    if (!kv_bytes_start_with(file, "BM"))
        return KVGA_FILE_AUTO;
    if (file.size < FILE_HEADER_SIZE + sizeof(uint32_t))
        return KVGA_FILE_BMP;
    uint32_t size = kv_le32(file.data + FILE_HEADER_SIZE);
    return size >= OS2_HEADER_SIZE && size <= LARGEST_HEADER_SIZE ? KVGA_FILE_BMP : KVGA_FILE_AUTO;
}

static bool has_masks(const bmp_header *header)
{
    return header->compression == BIT_FIELDS || header->compression == ALPHA_BIT_FIELDS;
}

/* The masks are in the larger headers, and in the same place after the smaller. */
static bool read_masks(bmp_header *header, kv_bytes info, kvga_error *error)
{
    static const uint32_t masks16[MASKS] = { 0x7c00, 0x03e0, 0x001f };
    static const uint32_t masks24[MASKS] = { 0xff0000, 0x00ff00, 0x0000ff };
    memcpy(header->masks, header->bits == 16 ? masks16 : masks24, sizeof header->masks);
    if (!has_masks(header))
        return true;

    bool has_alpha = header->size >= ALPHA_HEADER_SIZE || header->compression == ALPHA_BIT_FIELDS;
    size_t count = has_alpha ? MASKS : KV_CHANNELS;
    if (info.size < WINDOWS_HEADER_SIZE + count * sizeof(uint32_t))
        return kv_fail_truncated(error, "BMP header");
    for (size_t i = 0; i < count; i++)
        header->masks[i] = kv_le32(info.data + WINDOWS_HEADER_SIZE + i * sizeof(uint32_t));
    return true;
}

static bool read_header(bmp_header *header, kv_bytes file, kvga_error *error)
{
    if (!kv_bmp_detect(file))
        return kv_fail_format(error, "not a BMP file");
    kv_bytes info = kv_bytes_after(file, FILE_HEADER_SIZE);
    if (info.size < OS2_HEADER_SIZE || info.size < kv_le32(info.data))
        return kv_fail_truncated(error, "BMP header");
    *header = (bmp_header){ .size = kv_le32(info.data), .pixels_offset = kv_le32(file.data + 10) };

    /* OS/2 may leave out any of the later fields, which are then 0. */
    uint8_t fields[LARGEST_HEADER_SIZE] = { 0 };
    memcpy(fields, info.data, header->size);
    if (header->size == OS2_HEADER_SIZE) {
        header->w = kv_le16(fields + 4);
        header->h = kv_le16(fields + 6);
        header->bits = kv_le16(fields + 10);
    } else {
        int64_t h = (int32_t)kv_le32(fields + 8);
        header->w = (int32_t)kv_le32(fields + 4);
        header->h = llabs(h);
        header->top_down = h < 0;
        header->bits = kv_le16(fields + 14);
        header->compression = kv_le32(fields + 16);
        header->color_count = kv_le32(fields + 32);
    }
    return read_masks(header, info, error);
}

static bool is_supported(const bmp_header *header)
{
    bool plain = header->compression == PLAIN;
    switch (header->bits) {
    case 1:
    case 2:
    case 24:
        return plain;
    case 4:
        return plain || header->compression == RLE4;
    case 8:
        return plain || header->compression == RLE8;
    case 16:
    case 32:
        return plain || has_masks(header);
    default:
        return false;
    }
}

static void read_palette(kvga_asset *asset, const bmp_header *header, kv_bytes file)
{
    kv_bytes table = kv_bytes_after(kv_bytes_first(file, header->pixels_offset),
                                    FILE_HEADER_SIZE + header->size);
    size_t entry_size = header->size == OS2_HEADER_SIZE ? 3 : 4;
    int64_t stated = header->color_count ? header->color_count : 1u << header->bits;
    asset->color_count =
        kv_clamp(kv_min64(stated, (int64_t)(table.size / entry_size)), 0, KVGA_COLORS);
    for (int i = 0; i < asset->color_count; i++) {
        const uint8_t *entry = table.data + i * entry_size;
        asset->palette.colors[i] = kvga_rgb_from_8bit(entry[2], entry[1], entry[0]);
    }
}

static size_t row_start(const bmp_header *header, int64_t row)
{
    return (size_t)((header->top_down ? row : header->h - 1 - row) * header->w);
}

/* The masked bits of a pixel, as 0 to 255. */
static uint32_t level_of(uint32_t pixel, uint32_t mask)
{
    if (mask == 0)
        return 0;
    int shift = __builtin_ctz(mask);
    uint64_t level = (pixel & mask) >> shift, most = mask >> shift;
    return (uint32_t)(most == 255 ? level : (level * 255 + most / 2) / most);
}

static void unpack_colors(kvga_argb *out, const uint8_t *row, const bmp_header *header)
{
    const uint32_t *masks = header->masks;
    for (int x = 0; x < header->w; x++, row += header->bits / 8) {
        if (header->bits >= 24 && !has_masks(header)) {
            uint32_t alpha = header->bits == 32 ? row[3] : 255;
            out[x] = alpha << 24 | kvga_rgb_from_8bit(row[2], row[1], row[0]);
            continue;
        }
        uint32_t pixel = header->bits == 16 ? kv_le16(row) : kv_le32(row);
        out[x] = masks[KV_CHANNELS] ? level_of(pixel, masks[KV_CHANNELS]) : 255;
        for (int c = 0; c < KV_CHANNELS; c++)
            out[x] = out[x] << 8 | level_of(pixel, masks[c]);
    }
}

static bool read_rows(kvga_asset *asset, const bmp_header *header, kv_bytes rest)
{
    size_t row_size = (size_t)(header->w * header->bits + 7) / 8;
    for (int row = 0; row < header->h; row++) {
        if (rest.size < row_size)
            return false;
        size_t start = row_start(header, row);
        if (asset->true_colors)
            unpack_colors(asset->true_colors + start, rest.data, header);
        else
            kv_unpack_pixels(asset->pixels + start, rest.data, (int)header->w, header->bits);
        rest = kv_bytes_after(rest, (row_size + 3) / 4 * 4);
    }
    return true;
}

static void fill_run(uint8_t *out, int count, uint8_t value, int bits)
{
    if (bits == 8) {
        memset(out, value, count);
        return;
    }
    for (int i = 0; i < count; i++)
        out[i] = i % 2 ? value & 0x0f : value >> 4;
}

/* Pixels that the runs skip stay 0, and those past the end of a row are dropped. */
static bool read_runs(kvga_asset *asset, const bmp_header *header, kv_bytes rest)
{
    enum { END_OF_ROW, END_OF_PICTURE, SKIP };
    int w = (int)header->w, x = 0, row = 0;
    while (row < header->h) {
        if (rest.size < 2)
            return row == header->h - 1 && x == w;
        int count = rest.data[0], value = rest.data[1];
        rest = kv_bytes_after(rest, 2);
        uint8_t *out = asset->pixels + row_start(header, row) + x;

        if (count > 0) {
            fill_run(out, kv_min(count, w - x), (uint8_t)value, header->bits);
        } else if (value == END_OF_ROW) {
            x = 0;
            row++;
        } else if (value == END_OF_PICTURE) {
            break;
        } else {
            size_t size = value == SKIP ? 2 : (size_t)(value * header->bits + 15) / 16 * 2;
            if (rest.size < size)
                return false;
            count = value == SKIP ? rest.data[0] : value;
            if (value == SKIP)
                row += rest.data[1];
            else
                kv_unpack_pixels(out, rest.data, kv_min(count, w - x), header->bits);
            rest = kv_bytes_after(rest, size);
        }
        x = kv_min(x + count, w);
    }
    return true;
}

bool kv_bmp_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    bmp_header header;
    if (!read_header(&header, file, error))
        return false;
    if (!is_supported(&header))
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "a BMP of %d bits a pixel with compression %u is not read", header.bits,
                       (unsigned)header.compression);
    if (header.pixels_offset < FILE_HEADER_SIZE + header.size)
        return kv_fail_format(error, "its pixels start inside its header");

    kv_color_depth depth = header.bits > 8 ? KV_TRUE_COLOR : KV_INDEXED;
    if (!kv_asset_add_pictures(asset, 1, header.w, header.h, depth, error))
        return false;
    if (depth == KV_INDEXED)
        read_palette(asset, &header, file);

    kv_bytes pixels = kv_bytes_after(file, header.pixels_offset);
    bool has_runs = header.compression == RLE4 || header.compression == RLE8;
    bool whole = has_runs ? read_runs(asset, &header, pixels) : read_rows(asset, &header, pixels);
    if (header.bits == 32 && !has_masks(&header))
        kv_ignore_empty_alpha(asset->true_colors, asset->pixel_count);
    return whole || kv_fail_truncated(error, "pixels");
}
