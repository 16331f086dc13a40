/* The writer of palettes. */
#include "runtime/formats/format.h"
#include "runtime/formats/write/encoder.h"

static void add_riff_header(kv_buffer *out, int count)
{
    enum { VERSION = 0x300, FORM_HEADER_SIZE = 12 };
    uint32_t data_size = 4 + 4 * (uint32_t)count;
    kv_buffer_print(out, "RIFF");
    kv_buffer_add_le32(out, FORM_HEADER_SIZE + data_size);
    kv_buffer_print(out, "PAL data");
    kv_buffer_add_le32(out, data_size);
    kv_buffer_add_le16(out, VERSION);
    kv_buffer_add_le16(out, (uint16_t)count);
}

static void add_header(kv_buffer *out, kvga_file_format format, int count)
{
    if (format == KVGA_FILE_PALETTE_BSAVE_INT)
        kv_buffer_add_bsave_header(out, KV_ARRAY_SEGMENT, count * KV_CHANNELS * sizeof(uint16_t));
    else if (format == KVGA_FILE_PALETTE_RIFF)
        add_riff_header(out, count);
    else if (format == KVGA_FILE_PALETTE_JASC)
        kv_buffer_print(out, KV_JASC_SIGNATURE "\r\n0100\r\n%d\r\n", count);
    else if (format == KVGA_FILE_PALETTE_GPL)
        kv_buffer_print(out, KV_GPL_SIGNATURE "\n#\n");
}

static void add_color(kv_buffer *out, kvga_file_format format, kvga_channels color)
{
    uint8_t levels[] = { color.red, color.green, color.blue, 0 };
    switch (format) {
    case KVGA_FILE_PALETTE_HEX:
        kv_buffer_print(out, "%02x%02x%02x\n", levels[0], levels[1], levels[2]);
        break;
    case KVGA_FILE_PALETTE_GPL:
        kv_buffer_print(out, "%3d %3d %3d\n", levels[0], levels[1], levels[2]);
        break;
    case KVGA_FILE_PALETTE_JASC:
    case KVGA_FILE_PALETTE_TEXT6:
    case KVGA_FILE_PALETTE_TEXT8:
        kv_buffer_print(out, "%d %d %d\r\n", levels[0], levels[1], levels[2]);
        break;
    case KVGA_FILE_PALETTE_BSAVE_INT:
        for (int c = 0; c < KV_CHANNELS; c++)
            kv_buffer_add_le16(out, levels[c]);
        break;
    case KVGA_FILE_PALETTE_QBLONG:
    case KVGA_FILE_PALETTE_RIFF:
        kv_buffer_add(out, levels, sizeof levels);
        break;
    default:
        kv_buffer_add(out, levels, KV_CHANNELS);
    }
}

static void add_act_trailer(kv_buffer *out, const kvga_asset *asset)
{
    const uint8_t *clear = memchr(asset->transparency, KV_CLEAR_ENTRY, KVGA_COLORS);
    int count = kv_color_count(asset);
    int index = clear ? (int)(clear - asset->transparency) : KV_ACT_NO_CLEAR_ENTRY;
    uint8_t trailer[] = { count >> 8, (uint8_t)count, index >> 8, (uint8_t)index };
    kv_buffer_add(out, trailer, sizeof trailer);
}

static bool has_fixed_size(kvga_file_format format)
{
    return format == KVGA_FILE_PALETTE_RAW6 || format == KVGA_FILE_PALETTE_RAW8 ||
           format == KVGA_FILE_PALETTE_QBLONG || format == KVGA_FILE_PALETTE_BSAVE_INT ||
           format == KVGA_FILE_PALETTE_ACT;
}

/* With nothing to say otherwise, such levels would be read back as six-bit ones. */
static bool is_dark(const kvga_asset *asset, int count)
{
    kvga_rgb all = 0;
    for (int i = 0; i < count; i++)
        all |= asset->palette.colors[i];
    return all != 0 && (all & 0xc0c0c0) == 0;
}

bool kv_palette_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    if (asset->kind == KVGA_ASSET_FONT && !asset->font.images)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a font has no palette");

    /* KVGA_FILE_RAW gives the levels as the asset's own file has them. */
    bool six_bit =
        kv_has_six_bit_colors(job->format == KVGA_FILE_RAW ? asset->format : job->format);
    int count = has_fixed_size(job->format) ? KVGA_COLORS : kv_color_count(asset);
    add_header(&job->out, job->format, count);
    if (job->format == KVGA_FILE_PALETTE_TEXT8 && is_dark(asset, count))
        kv_buffer_print(&job->out, KV_EIGHT_BIT_REMARK "\r\n");
    for (int i = 0; i < count; i++) {
        kvga_rgb color = asset->palette.colors[i];
        add_color(&job->out, job->format,
                  six_bit ? kvga_rgb_to_6bit(color) : kvga_rgb_to_8bit(color));
    }
    if (job->format == KVGA_FILE_PALETTE_ACT ||
        (job->format == KVGA_FILE_PALETTE_RAW8 && is_dark(asset, count)))
        add_act_trailer(&job->out, asset);
    return true;
}
