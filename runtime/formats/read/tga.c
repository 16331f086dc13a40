/* Truevision's TGA, in which BMFont saves its pages unless it is told otherwise. */
#include "runtime/formats/read/decoder.h"
#include "runtime/formats/read/fields.h"

enum { MAPPED = 1, TRUE_COLOR, GREY, PACKED = 8 };
enum { RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20, INTERLEAVED = 0xc0 };
enum { REPEATS = 0x80, LONGEST_PACKET = 128 };

typedef struct tga_header {
    int id_size, has_map, kind;
    bool is_packed;
    int first_entry, entry_count, entry_bits;
    int w, h, bits, flags;
} tga_header;

static tga_header take_header(kv_fields *in)
{
    tga_header header = { .id_size = kv_take_u8(in) };
    header.has_map = kv_take_u8(in);
    int type = kv_take_u8(in);
    header.kind = type & ~PACKED;
    header.is_packed = type & PACKED;
    header.first_entry = kv_take_u16(in);
    header.entry_count = kv_take_u16(in);
    header.entry_bits = kv_take_u8(in);
    kv_take_bytes(in, 4); /* Its place on the screen. */
    header.w = kv_take_u16(in);
    header.h = kv_take_u16(in);
    header.bits = kv_take_u8(in);
    header.flags = kv_take_u8(in);
    return header;
}

static bool is_color_depth(int bits)
{
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

static bool has_sound_map(const tga_header *header)
{
    if (!header->has_map)
        return header->kind != MAPPED && header->first_entry == 0 && header->entry_count == 0;
    return header->has_map == 1 && is_color_depth(header->entry_bits) &&
           header->first_entry + header->entry_count <= KVGA_COLORS;
}

static bool has_sound_pixels(const tga_header *header)
{
    if (header->kind == TRUE_COLOR)
        return is_color_depth(header->bits);
    if (header->kind == GREY)
        return header->bits == 8 || header->bits == 16;
    return header->kind == MAPPED && header->bits == 8;
}

/* It has no signature, so every field must make sense. */
kvga_file_format kv_tga_detect(kv_bytes file)
{
    kv_fields in = { file };
    tga_header header = take_header(&in);
    bool found = !in.ran_out && has_sound_map(&header) && has_sound_pixels(&header) &&
                 header.w > 0 && header.h > 0 && !(header.flags & INTERLEAVED);
    return found ? KVGA_FILE_TGA : KVGA_FILE_AUTO;
}

static uint8_t widen_5_bits(int levels)
{
    return (uint8_t)(((levels & 31) * 255 + 15) / 31);
}

/* Writers disagree on the spare bit of a 16-bit colour, so that is no alpha here. */
static kvga_argb take_color(kv_fields *in, int bits)
{
    if (bits == 32)
        return kv_take_u32(in);
    uint16_t low = kv_take_u16(in);
    if (bits == 24)
        return KV_OPAQUE | (kvga_argb)kv_take_u8(in) << 16 | low;
    return KV_OPAQUE |
           kvga_rgb_from_8bit(widen_5_bits(low >> 10), widen_5_bits(low >> 5), widen_5_bits(low));
}

/* An index if the pixel is one byte, and else a colour. */
static uint32_t take_pixel(kv_fields *in, const tga_header *header)
{
    if (header->kind == TRUE_COLOR)
        return take_color(in, header->bits);
    uint8_t level = kv_take_u8(in);
    if (header->bits == 8)
        return level;
    return (kvga_argb)kv_take_u8(in) << 24 | kvga_rgb_from_8bit(level, level, level);
}

/* A picture of true colours or greys may have one too, which means nothing. */
static void read_map(kvga_asset *asset, kv_fields *in, const tga_header *header)
{
    kvga_argb entries[KVGA_COLORS];
    for (int i = 0; i < header->entry_count; i++)
        entries[i] = take_color(in, header->entry_bits);
    if (header->kind != MAPPED)
        return;
    kv_ignore_empty_alpha(entries, header->entry_count);
    for (int i = 0; i < header->entry_count; i++)
        kv_set_entry_color(asset, header->first_entry + i, entries[i]);
    asset->color_count = header->first_entry + header->entry_count;
}

/* A packet is so many pixels, or one pixel so many times. It may run on into the next row. */
static void read_pixels(kvga_asset *asset, kv_fields *in, const tga_header *header)
{
    int left = 0;
    bool repeats = false;
    uint32_t pixel = 0;
    for (int row = 0; row < header->h && !in->ran_out; row++) {
        size_t y = header->flags & TOP_DOWN ? row : header->h - 1 - row;
        for (int column = 0; column < header->w; column++, left--) {
            bool starts_packet = header->is_packed && left == 0;
            if (starts_packet) {
                uint8_t head = kv_take_u8(in);
                repeats = head & REPEATS;
                left = head % LONGEST_PACKET + 1;
            }
            if (starts_packet || !repeats)
                pixel = take_pixel(in, header);
            size_t x = header->flags & RIGHT_TO_LEFT ? header->w - 1 - column : column;
            if (asset->true_colors)
                asset->true_colors[y * header->w + x] = pixel;
            else
                asset->pixels[y * header->w + x] = (uint8_t)pixel;
        }
    }
}

bool kv_tga_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    if (!kv_tga_detect(file))
        return kv_fail_format(error, "not a TGA file");
    kv_fields in = { file };
    tga_header header = take_header(&in);
    size_t most_pixels_a_byte = header.is_packed ? LONGEST_PACKET : 1;
    if ((size_t)header.w * header.h / most_pixels_a_byte > in.rest.size)
        return kv_fail_truncated(error, "pixels");
    kv_color_depth depth = header.bits == 8 ? KV_INDEXED : KV_TRUE_COLOR;
    if (!kv_asset_add_pictures(asset, 1, header.w, header.h, depth, error))
        return false;

    kv_take_bytes(&in, header.id_size);
    read_map(asset, &in, &header);
    read_pixels(asset, &in, &header);
    if (depth == KV_TRUE_COLOR)
        kv_ignore_empty_alpha(asset->true_colors, asset->pixel_count);
    else if (header.kind == GREY)
        kv_asset_make_greys(asset, KVGA_COLORS);
    return !in.ran_out || kv_fail_truncated(error, "pixels");
}
