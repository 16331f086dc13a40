/* Palettes that are not text. Most have no header, and are known by their size and their range. */
#include "runtime/formats/format.h"
#include "runtime/formats/read/bsave.h"

enum { EGA_COLORS = 16, TRIPLES_SIZE = KVGA_COLORS * KV_CHANNELS, ACT_SIZE = TRIPLES_SIZE + 4 };

/* Each colour is three numbers, red first, and then perhaps a zero. */
typedef struct palette_layout {
    size_t number_size, color_size;
} palette_layout;

static const palette_layout triples = { 1, 3 }, packed_longs = { 1, 4 }, integer_levels = { 2, 6 },
                            long_levels = { 4, 12 };

/* Whether the first `count` colours are there and have no bits set but six for each channel. */
static bool are_six_bit(kv_bytes bytes, palette_layout layout, size_t count)
{
    if (bytes.size < count * layout.color_size)
        return false;
    for (size_t i = 0; i < count * layout.color_size; i++) {
        size_t place = i % layout.color_size;
        bool is_level = place % layout.number_size == 0 && place / layout.number_size < KV_CHANNELS;
        if (bytes.data[i] > (is_level ? KV_DAC_MAX : 0))
            return false;
    }
    return true;
}

static palette_layout layout_of(kvga_file_format format, kv_bytes bytes)
{
    if (format == KVGA_FILE_PALETTE_QBLONG)
        return packed_longs;
    if (format == KVGA_FILE_PALETTE_BSAVE_INT || format == KVGA_FILE_PALETTE_BSAVE_PLANAR)
        return are_six_bit(bytes, long_levels, KVGA_COLORS) ? long_levels : integer_levels;
    return triples;
}

/* BASIC's arrays have one element more than is asked for, so a 257th colour is common. */
static size_t count_by_size(kv_bytes bytes, palette_layout layout)
{
    size_t full = KVGA_COLORS * layout.color_size;
    if (bytes.size >= full && bytes.size <= full + layout.color_size)
        return KVGA_COLORS;
    return bytes.size == EGA_COLORS * layout.color_size ? EGA_COLORS : 0;
}

static bool is_act(kv_bytes file)
{
    return file.size == ACT_SIZE && kv_be16(file.data + TRIPLES_SIZE) <= KVGA_COLORS;
}

/* LONGs that were cut to the size of triples still have a zero in every fourth byte. So may a
 * palette that is nearly all black. */
static bool are_cut_longs(kv_bytes file)
{
    enum { FEW_LEVELS = 64 };
    if (file.size > ACT_SIZE ||
        !are_six_bit(file, packed_longs, TRIPLES_SIZE / packed_longs.color_size))
        return false;
    int lit = 0;
    for (int i = 0; i < TRIPLES_SIZE; i++)
        lit += file.data[i] != 0;
    return lit > FEW_LEVELS;
}

kvga_file_format kv_palette6_detect(kv_bytes file)
{
    if (are_cut_longs(file))
        return KVGA_FILE_AUTO;
    static const kvga_file_format formats[] = { KVGA_FILE_PALETTE_RAW6, KVGA_FILE_PALETTE_QBLONG,
                                                KVGA_FILE_PALETTE_BSAVE_INT };
    for (size_t i = 0; i < KV_COUNT(formats); i++) {
        palette_layout layout = layout_of(formats[i], file);
        size_t count = count_by_size(file, layout);
        if (count && are_six_bit(file, layout, count))
            return formats[i];
    }
    /* OPEN FOR BINARY does not shorten a file, so triples may have been written over LONGs. */
    bool overwritten =
        count_by_size(file, packed_longs) == KVGA_COLORS && are_six_bit(file, triples, KVGA_COLORS);
    return overwritten ? KVGA_FILE_PALETTE_RAW6 : KVGA_FILE_AUTO;
}

/* A palette has a bright level somewhere, and few of its colours twice. */
bool kv_is_short_palette(kv_bytes body)
{
    size_t size = integer_levels.color_size, count = body.size / size, repeats = 0;
    if (count < 2 || count >= KVGA_COLORS || body.size % size > KV_BSAVE_SLACK ||
        !are_six_bit(body, integer_levels, count))
        return false;
    bool is_bright = false;
    for (size_t at = 0; at < count * size; at++)
        is_bright |= body.data[at] > KV_DAC_MAX * 3 / 4;
    for (size_t at = size; at < count * size; at += size)
        repeats += memmem(body.data, at, body.data + at, size) != NULL;
    return is_bright && repeats * 2 < count;
}

static bool is_ascii_text(kv_bytes file)
{
    for (size_t i = 0; i < file.size; i++) {
        if (file.data[i] < '\t' || file.data[i] > '~')
            return false;
    }
    return true;
}

kvga_file_format kv_palette8_detect(kv_bytes file)
{
    if (are_cut_longs(file))
        return KVGA_FILE_AUTO;
    if (is_act(file))
        return KVGA_FILE_PALETTE_ACT;
    bool found = count_by_size(file, triples) == KVGA_COLORS && !is_ascii_text(file);
    return found ? KVGA_FILE_PALETTE_RAW8 : KVGA_FILE_AUTO;
}

static void read_spaced_colors(kvga_asset *asset, const uint8_t *red, size_t count,
                               size_t color_step, size_t step)
{
    asset->color_count = (int)count;
    for (size_t i = 0; i < count; i++, red += color_step)
        asset->palette.colors[i] = kvga_rgb_from_8bit(red[0], red[step], red[2 * step]);
}

static void read_colors(kvga_asset *asset, const uint8_t *color, palette_layout layout,
                        size_t count)
{
    read_spaced_colors(asset, color, count, layout.color_size, layout.number_size);
}

/* The body, if it is a BSAVE file. */
static kv_bytes levels_of(kv_bytes file, bool six_bit)
{
    kv_bsave bsave;
    bool is_bsave =
        kv_bsave_open(&bsave, file, NULL) && (six_bit || bsave.body.size >= TRIPLES_SIZE);
    return is_bsave ? bsave.body : file;
}

void kv_weigh_level_orders(kvga_asset *asset, kv_bytes file)
{
    kv_bytes body = levels_of(file, true);
    palette_layout layout = layout_of(asset->format, body);
    size_t count =
        kv_bytes_first(body, (KVGA_COLORS + 1) * layout.color_size).size / layout.color_size;
    uint8_t levels[(KVGA_COLORS + 1) * KV_CHANNELS];
    for (size_t i = 0; i < count * KV_CHANNELS; i++)
        levels[i] = body.data[i * layout.number_size];

    kv_level_order order = kv_level_order_of(levels, (int)count);
    if (order == KV_LEVELS_PLANAR)
        asset->format = KVGA_FILE_PALETTE_BSAVE_PLANAR;
    else if (order == KV_LEVELS_UNCLEAR)
        asset->warning =
            "its levels are taken as red, green and blue in turn, but could be all the "
            "reds first: read it as palette-bsave-int or as palette-bsave-planar (--as)";
}

void kv_take_palette(kvga_asset *asset, kv_bytes bytes)
{
    static const uint8_t black[TRIPLES_SIZE];
    if (bytes.size < TRIPLES_SIZE || memcmp(bytes.data, black, TRIPLES_SIZE) == 0)
        return;
    kvga_file_format six_bit = kv_palette6_detect(bytes);
    if (six_bit || kv_palette8_detect(bytes) == KVGA_FILE_PALETTE_RAW8)
        read_colors(asset, bytes.data, layout_of(six_bit, bytes), KVGA_COLORS);
    if (six_bit)
        kv_asset_widen_palette(asset);
}

/* After the colours come their number, where 0 is all, and the clear one's index. */
static size_t read_act_trailer(kvga_asset *asset, const uint8_t *trailer)
{
    if (kv_be16(trailer + 2) < KVGA_COLORS)
        asset->transparency[kv_be16(trailer + 2)] = KV_CLEAR_ENTRY;
    return kv_be16(trailer) ? kv_be16(trailer) : KVGA_COLORS;
}

bool kv_binary_palette_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    bool six_bit = kv_has_six_bit_colors(asset->format);
    kv_bytes whole = file;
    file = levels_of(whole, six_bit);
    size_t slack = file.size < whole.size ? KV_BSAVE_SLACK : 0;

    palette_layout layout = layout_of(asset->format, file);
    size_t stored = file.size / layout.color_size;
    if (stored == 0 || (stored < KVGA_COLORS && file.size % layout.color_size > slack))
        return kv_fail_truncated(error, "last colour");
    size_t count = stored < KVGA_COLORS ? stored : KVGA_COLORS;
    bool is_planar = asset->format == KVGA_FILE_PALETTE_BSAVE_PLANAR;
    size_t plane = stored == KVGA_COLORS + 1 ? stored : count;
    if (six_bit && !are_six_bit(file, layout, is_planar ? plane : count))
        return kv_fail_format(error, "not a six-bit palette: it has a level above %d", KV_DAC_MAX);
    if (asset->format == KVGA_FILE_PALETTE_ACT && is_act(file))
        count = read_act_trailer(asset, file.data + TRIPLES_SIZE);

    if (is_planar)
        read_spaced_colors(asset, file.data, count, layout.number_size, plane * layout.number_size);
    else
        read_colors(asset, file.data, layout, count);
    if (six_bit)
        kv_asset_widen_palette(asset);
    return true;
}

bool kv_riff_palette_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    enum { CHUNK_HEADER_SIZE = 8, DATA_HEADER_SIZE = 4 };

    kv_bytes form = kv_bytes_after(file, CHUNK_HEADER_SIZE);
    if (!kv_bytes_start_with(file, "RIFF") || !kv_bytes_start_with(form, "PAL "))
        return kv_fail_format(error, "a RIFF file, but not a palette");
    kv_bytes rest = kv_bytes_after(form, 4);
    while (rest.size >= CHUNK_HEADER_SIZE && !kv_bytes_start_with(rest, "data")) {
        uint32_t size = kv_le32(rest.data + 4);
        rest = kv_bytes_after(kv_bytes_after(rest, CHUNK_HEADER_SIZE + size % 2), size);
    }
    kv_bytes data = kv_bytes_after(rest, CHUNK_HEADER_SIZE);
    if (data.size < DATA_HEADER_SIZE)
        return kv_fail_truncated(error, "RIFF header");

    size_t count = kv_le16(data.data + 2);
    if (count == 0 || count > KVGA_COLORS)
        return kv_fail(error, KVGA_ERROR_LIMIT, "it has %zu colours, not 1 to %d", count,
                       KVGA_COLORS);
    if (data.size < DATA_HEADER_SIZE + count * packed_longs.color_size)
        return kv_fail_truncated(error, "colours");
    read_colors(asset, data.data + DATA_HEADER_SIZE, packed_longs, count);
    return true;
}
