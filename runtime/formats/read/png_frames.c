/* Animated PNGs, which libpng does not know. Each frame is made into a PNG of its own for it. */
#include <stdlib.h>

#include "runtime/formats/read/png.h"

enum { SIGNATURE_SIZE = 8, FIELD = 4, HEADER_SIZE = 13, CONTROL_SIZE = 26 };
enum { KEEP, ERASE, RESTORE }; /* What becomes of a frame's area before the next. */

typedef struct png_chunk {
    kv_bytes type, data;
} png_chunk;

/* False if no whole one is left. */
static bool take_chunk(kv_bytes *rest, png_chunk *chunk)
{
    enum { OVERHEAD = 3 * FIELD };
    if (rest->size < OVERHEAD || kv_be32(rest->data) > rest->size - OVERHEAD)
        return false;
    chunk->type = (kv_bytes){ rest->data + FIELD, FIELD };
    chunk->data = (kv_bytes){ chunk->type.data + FIELD, kv_be32(rest->data) };
    *rest = kv_bytes_after(*rest, OVERHEAD + chunk->data.size);
    return true;
}

static bool is_type(png_chunk chunk, const char *type)
{
    return kv_bytes_start_with(chunk.type, type);
}

/* Moves past the next chunk of this type, and returns its data; NULL data if there is none. */
static kv_bytes find_chunk(kv_bytes *rest, const char *type)
{
    png_chunk chunk;
    while (take_chunk(rest, &chunk)) {
        if (is_type(chunk, type))
            return chunk.data;
    }
    return (kv_bytes){ 0 };
}

static kv_bytes first_chunk(kv_bytes file, const char *type)
{
    kv_bytes rest = kv_bytes_after(file, SIGNATURE_SIZE);
    return find_chunk(&rest, type);
}

static void add_chunk(kv_buffer *out, const char *type, kv_bytes data)
{
    kv_buffer_add_le32(out, __builtin_bswap32((uint32_t)data.size));
    kv_buffer_add(out, type, FIELD);
    kv_buffer_add(out, data.data, data.size);
    kv_buffer_add_zeros(out, FIELD);
}

typedef struct animation {
    kvga_asset *asset;
    kv_bytes file, header, colors, alphas;
    kv_bytes rest; /* After the latest frame's control chunk. */
    int w, h;
    uint8_t clear_index;
} animation;

typedef struct frame_control {
    kv_bytes size; /* As a header has it. */
    kvga_rect area;
    int delay_ms, disposal;
    bool blends;
} frame_control;

/* From a fraction of a second. Browsers slow the shortest delays to the usual, as in a GIF. */
static int delay_of(int numerator, int denominator)
{
    enum { TOO_SHORT_MS = 10, USUAL_MS = 100 };
    denominator = denominator ? denominator : 100;
    int delay_ms = (numerator * 1000 + denominator / 2) / denominator;
    return delay_ms <= TOO_SHORT_MS ? USUAL_MS : delay_ms;
}

static bool read_control(animation *self, frame_control *control, kvga_error *error)
{
    kv_bytes chunk = find_chunk(&self->rest, "fcTL");
    if (chunk.size < CONTROL_SIZE)
        return kv_fail_truncated(error, "frames");
    const uint8_t *data = chunk.data;
    int64_t w = kv_be32(data + 4), h = kv_be32(data + 8);
    int64_t x = kv_be32(data + 12), y = kv_be32(data + 16);
    if (x + w > self->w || y + h > self->h)
        return kv_fail_format(error, "it reaches outside the picture");
    *control = (frame_control){ { data + 4, 2 * FIELD },
                                { (int)x, (int)y, (int)w, (int)h },
                                .delay_ms = delay_of(kv_be16(data + 20), kv_be16(data + 22)),
                                .disposal = data[24],
                                .blends = data[25] != 0 };
    return true;
}

static bool decode_frame(const animation *self, const frame_control *control, kvga_asset *frame,
                         kvga_error *error)
{
    uint8_t header[HEADER_SIZE];
    memcpy(header, self->header.data, sizeof header);
    memcpy(header, control->size.data, control->size.size);
    kv_buffer png = { 0 };
    kv_buffer_add(&png, self->file.data, SIGNATURE_SIZE);
    add_chunk(&png, "IHDR", (kv_bytes){ header, sizeof header });
    if (self->colors.size)
        add_chunk(&png, "PLTE", self->colors);
    if (self->alphas.size)
        add_chunk(&png, "tRNS", self->alphas);

    png_chunk chunk;
    kv_bytes rest = self->rest;
    while (take_chunk(&rest, &chunk) && !is_type(chunk, "fcTL")) {
        if (is_type(chunk, "IDAT"))
            add_chunk(&png, "IDAT", chunk.data);
        else if (is_type(chunk, "fdAT")) /* It starts with a serial number. */
            add_chunk(&png, "IDAT", kv_bytes_after(chunk.data, FIELD));
    }
    add_chunk(&png, "IEND", kv_bytes_of(""));
    bool ok = kv_buffer_check(&png, error) &&
              kv_still_png_decode(frame, kv_buffer_bytes(&png), KV_PNG_UNCHECKED, error);
    free(png.data);
    return ok;
}

/* The indices are drawn beside the colours, and kept at the end if they still give them. */
static void draw_frame(const animation *self, size_t start, const frame_control *control,
                       const kvga_asset *frame)
{
    kvga_rect area = control->area;
    for (size_t y = 0, from = 0; y < (size_t)area.h; y++) {
        size_t to = start + (area.y + y) * self->w + area.x;
        for (int x = 0; x < area.w; x++, from++, to++) {
            kvga_argb color = kvga_asset_color(frame, from), *shown = &self->asset->true_colors[to];
            *shown = control->blends ? kv_argb_over(color, *shown) : color;
            if (!control->blends || color >> 24)
                self->asset->pixels[to] = frame->pixels[from];
        }
    }
}

static void erase(const animation *self, size_t start, kvga_rect area)
{
    for (size_t y = 0; y < (size_t)area.h; y++) {
        size_t at = start + (area.y + y) * self->w + area.x;
        memset(self->asset->pixels + at, self->clear_index, area.w);
        memset(self->asset->true_colors + at, 0, area.w * sizeof(kvga_argb));
    }
}

static void copy_picture(kvga_asset *asset, size_t to, size_t from, size_t count)
{
    memcpy(asset->pixels + to, asset->pixels + from, count);
    memcpy(asset->true_colors + to, asset->true_colors + from, count * sizeof(kvga_argb));
}

static void take_palette(animation *self, const kvga_asset *frame)
{
    kvga_asset *asset = self->asset;
    asset->palette = frame->palette;
    asset->color_count = frame->color_count;
    memcpy(asset->transparency, frame->transparency, sizeof asset->transparency);
    const uint8_t *clear = memchr(asset->transparency, KV_CLEAR_ENTRY, KVGA_COLORS);
    self->clear_index = clear ? (uint8_t)(clear - asset->transparency) : 0;
    erase(self, 0, (kvga_rect){ 0, 0, self->w, self->h });
}

/* Each picture starts as what the frame before left behind. */
static bool add_frame(animation *self, int index, kvga_asset *frame, kvga_error *error)
{
    frame_control control;
    if (!read_control(self, &control, error) || !decode_frame(self, &control, frame, error))
        return false;
    if (index == 0)
        take_palette(self, frame);
    self->asset->delays_ms[index] = control.delay_ms;

    size_t count = (size_t)self->w * self->h, start = index * count, next = start + count;
    bool has_next = index + 1 < self->asset->count;
    if (has_next && control.disposal == RESTORE)
        copy_picture(self->asset, next, start, count);
    draw_frame(self, start, &control, frame);
    if (has_next && control.disposal != RESTORE)
        copy_picture(self->asset, next, start, count);
    if (has_next && control.disposal == ERASE)
        erase(self, next, control.area);
    return true;
}

static bool indices_give_colors(const kvga_asset *asset)
{
    for (size_t i = 0; i < asset->pixel_count; i++) {
        kvga_argb entry = kv_entry_color(asset, asset->pixels[i]), color = asset->true_colors[i];
        if (entry != color && (entry | color) & KV_OPAQUE)
            return false;
    }
    return true;
}

static bool decode_animation(kvga_asset *asset, kv_bytes file, int64_t count, kvga_error *error)
{
    animation self = { asset,
                       file,
                       first_chunk(file, "IHDR"),
                       first_chunk(file, "PLTE"),
                       first_chunk(file, "tRNS"),
                       .rest = kv_bytes_after(file, SIGNATURE_SIZE) };
    if (self.header.size != HEADER_SIZE || !first_chunk(file, "IEND").data)
        return kv_fail_truncated(error, "frames");
    if (!kv_asset_add_frames(asset, count, kv_be32(self.header.data),
                             kv_be32(self.header.data + FIELD), KV_TRUE_COLOR, error))
        return false;
    self.w = asset->pictures->w;
    self.h = asset->pictures->h;

    for (int i = 0; i < count; i++) {
        kvga_asset *frame = kv_allocate(1, sizeof *frame, error);
        bool ok = frame && add_frame(&self, i, frame, error);
        kvga_asset_destroy(frame);
        if (!ok)
            return kv_fail_in(error, "frame %d", i + 1);
    }
    if (asset->color_count > 0 && indices_give_colors(asset)) {
        free(asset->true_colors);
        asset->true_colors = NULL;
    } else {
        memset(asset->transparency, 0, sizeof asset->transparency);
    }
    return true;
}

bool kv_png_decode(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    kv_bytes control = first_chunk(file, "acTL");
    if (control.size >= FIELD && kv_be32(control.data) > 1)
        return decode_animation(asset, file, kv_be32(control.data), error);
    return kv_still_png_decode(asset, file, KV_PNG_CHECKED, error);
}
