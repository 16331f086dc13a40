/* Autodesk Animator's FLI, and Animator Pro's FLC. Each frame changes the one before. */
#include "runtime/formats/read/flic_family.h"

enum { FLI_MAGIC = 0xaf11, FLC_MAGIC = 0xaf12, FLI_TICKS_A_SECOND = 70 };
enum {
    COLOR_256 = 4,
    WORD_DELTA = 7,
    COLOR_64 = 11,
    BYTE_DELTA = 12,
    BLACK = 13,
    BYTE_RUN = 15,
    COPY = 16
};

/* A row, and how far along it the next packet goes. */
typedef struct row_writer {
    uint8_t *pixels;
    int x, w;
} row_writer;

static row_writer row_at(const kvga_surface *picture, int y)
{
    if (y >= picture->h)
        return (row_writer){ picture->pixels };
    return (row_writer){ kvga_surface_row(picture, y), .w = picture->w };
}

/* Writers do overshoot a row of odd width, so what falls outside is dropped. */
static void put(row_writer *row, kv_bytes pixels)
{
    size_t count = kv_bytes_first(pixels, row->w - row->x).size;
    memcpy(row->pixels + row->x, pixels.data, count);
    row->x += (int)count;
}

/* So many units from the stream or, if the count is negative, one unit so many times. */
static void put_packet(row_writer *row, kv_fields *in, int count, size_t unit_size)
{
    if (count >= 0) {
        put(row, kv_take_bytes(in, count * unit_size));
        return;
    }
    kv_bytes unit = kv_take_bytes(in, unit_size);
    for (; count < 0; count++)
        put(row, unit);
}

static void change_row(row_writer row, kv_fields *in, int packets, size_t unit_size)
{
    for (; packets > 0 && !in->ran_out; packets--) {
        int skip = kv_take_u8(in);
        int count = kv_take_s8(in);
        row.x = kv_min(row.x + skip, row.w);
        put_packet(&row, in, count, unit_size);
    }
}

static void draw_byte_run(const kvga_surface *picture, kv_fields *in)
{
    for (int y = 0; y < picture->h; y++) {
        kv_take_u8(in); /* A count of packets, which overflows in a wide picture. */
        row_writer row = row_at(picture, y);
        while (row.x < row.w && !in->ran_out)
            put_packet(&row, in, -kv_take_s8(in), 1);
    }
}

static void draw_byte_delta(const kvga_surface *picture, kv_fields *in)
{
    int y = kv_take_u16(in);
    int end = y + kv_take_u16(in);
    for (; y < end && !in->ran_out; y++) {
        int packets = kv_take_u8(in);
        change_row(row_at(picture, y), in, packets, 1);
    }
}

static void draw_word_delta(const kvga_surface *picture, kv_fields *in)
{
    enum { KIND = 0xc000, SKIP_ROWS = 0xc000, LAST_PIXEL = 0x8000 };
    int y = 0, rows = kv_take_u16(in);
    while (rows > 0 && !in->ran_out) {
        uint16_t word = kv_take_u16(in);
        row_writer row = row_at(picture, y);
        if ((word & KIND) == SKIP_ROWS) {
            y = kv_min(y - (int16_t)word, picture->h);
        } else if ((word & KIND) == LAST_PIXEL) {
            row.x = kv_max(row.w - 1, 0);
            put(&row, (kv_bytes){ &(uint8_t){ (uint8_t)word }, 1 });
        } else {
            change_row(row, in, word, 2);
            y++;
            rows--;
        }
    }
}

static void draw_copy(const kvga_surface *picture, kv_fields *in, size_t chunk_size)
{
    /* Some writers round each row up to four bytes. */
    size_t padded_w = (picture->w + 3) & ~3;
    size_t row_size = chunk_size == padded_w * picture->h ? padded_w : (size_t)picture->w;
    for (int y = 0; y < picture->h; y++) {
        row_writer row = row_at(picture, y);
        put(&row, kv_take_bytes(in, row_size));
    }
}

/* Animator itself gets some chunks' sizes wrong, so their data may run on to the frame's end. */
static void apply_chunk(const kvga_surface *picture, kv_flic_palette *palette, kv_fields *frame)
{
    kv_fields in = { kv_bytes_after(frame->rest, KV_FLIC_CHUNK_HEADER_SIZE) };
    kv_flic_chunk chunk = kv_flic_take_chunk(frame);
    switch (chunk.type) {
    case COLOR_256:
        kv_flic_change_colors(palette, &in, kvga_rgb_from_8bit);
        break;
    case COLOR_64:
        kv_flic_change_colors(palette, &in, kvga_rgb_from_6bit);
        break;
    case WORD_DELTA:
        draw_word_delta(picture, &in);
        break;
    case BYTE_DELTA:
        draw_byte_delta(picture, &in);
        break;
    case BLACK:
        memset(picture->pixels, 0, (size_t)picture->w * picture->h);
        break;
    case BYTE_RUN:
        draw_byte_run(picture, &in);
        break;
    case COPY:
        draw_copy(picture, &in, chunk.fields.rest.size);
        break;
    default: /* A thumbnail, or an editor's notes. */
        break;
    }
    frame->ran_out |= in.ran_out;
}

static bool read_frame(kvga_asset *asset, int index, kv_flic_palette *palette, kv_fields *file,
                       kvga_error *error)
{
    enum { MAX_CHUNKS = 16, UNUSED_FIELDS_SIZE = 6 };
    kv_flic_chunk frame;
    do
        frame = kv_flic_take_chunk(file);
    while (frame.type != KV_FLIC_FRAME && !file->ran_out);

    int chunks = kv_take_u16(&frame.fields);
    int delay_ms = kv_take_u16(&frame.fields);
    kv_take_bytes(&frame.fields, UNUSED_FIELDS_SIZE);
    if (chunks > MAX_CHUNKS)
        return kv_fail(error, KVGA_ERROR_LIMIT, "it has more than the limit of %d chunks",
                       MAX_CHUNKS);
    if (delay_ms > 0)
        asset->delays_ms[index] = delay_ms;

    const kvga_surface *picture = &asset->pictures[index];
    if (index > 0)
        memcpy(picture->pixels, picture[-1].pixels, (size_t)picture->w * picture->h);
    for (; chunks > 0 && !frame.fields.ran_out; chunks--)
        apply_chunk(picture, palette, &frame.fields);
    return !(file->ran_out || frame.fields.ran_out) || kv_fail_truncated(error, "pixels");
}

kvga_file_format kv_flic_detect(kv_bytes file)
{
    int magic = kv_flic_magic(file);
    return magic == FLI_MAGIC || magic == FLC_MAGIC ? KVGA_FILE_FLIC : KVGA_FILE_AUTO;
}

/* A speed of 0 meant as fast as the screen allowed. */
static int delay_ms_of(kv_fields *header, bool counts_retraces)
{
    if (counts_retraces)
        return (kv_max(kv_take_u16(header), 1) * 1000 + FLI_TICKS_A_SECOND / 2) /
               FLI_TICKS_A_SECOND;
    int delay_ms = kv_clamp(kv_take_u32(header), 0, UINT16_MAX);
    return delay_ms ? delay_ms : 1000 / FLI_TICKS_A_SECOND;
}

/* A last "ring" frame leads back to the first. The header does not count it, and nor do we. */
bool kv_flic_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    if (!kv_flic_detect(file))
        return kv_fail_format(error, "not a FLIC animation");
    if (file.size < KV_FLIC_HEADER_SIZE)
        return kv_fail_truncated(error, "header");
    kv_fields header = { kv_bytes_after(file, KV_FLIC_CHUNK_HEADER_SIZE) };
    int count = kv_take_u16(&header);
    int w = kv_take_u16(&header);
    int h = kv_take_u16(&header);
    int depth = kv_take_u16(&header);
    kv_take_u16(&header); /* Flags. */
    int delay_ms = delay_ms_of(&header, kv_flic_magic(file) == FLI_MAGIC);
    if (depth != 8 && depth != 0)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED,
                       "it is a FLIC of %d bits a pixel; save it with 256 colours", depth);
    if (!kv_asset_add_frames(asset, count, w, h, KV_INDEXED, error))
        return false;

    kv_flic_palette palette = { 0 };
    for (int i = 0; i < KVGA_COLORS; i++)
        palette.colors[i] = KV_OPAQUE;
    kv_fields frames = { kv_bytes_after(file, KV_FLIC_HEADER_SIZE) };
    for (int i = 0; i < count; i++) {
        asset->delays_ms[i] = delay_ms;
        if (!read_frame(asset, i, &palette, &frames, error) ||
            !kv_flic_color_picture(asset, i, &palette, error))
            return kv_fail_in(error, "frame %d", i + 1);
    }
    return true;
}
