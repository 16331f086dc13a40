/* Writers for formats that the library only reads. Each takes 8-bit pixels, and gives entry i the
 * colour sample_color(i). The caller frees the result's data. */
#pragma once

#include <kmsvga/asset.h>

#include <stdlib.h>

#include "base/buffer.h"

static inline kvga_rgb sample_color(int index)
{
    return kvga_rgb_from_8bit(index, 255 - index, index / 2);
}

static inline void add_sample_palette(kv_buffer *file)
{
    for (int i = 0; i < KVGA_COLORS; i++) {
        kvga_channels color = kvga_rgb_to_8bit(sample_color(i));
        kv_buffer_add(file, (uint8_t[]){ color.red, color.green, color.blue }, 3);
    }
}

static inline void add_bmp_headers(kv_buffer *file, int w, int h, int bits, int compression)
{
    int colors = bits <= 8 ? 1 << bits : 0;
    uint32_t fields[] = { 0, 0, 54 + 4 * colors, 40, w, h, bits << 16 | 1, compression, 0,
                          0, 0, colors,          0 };
    kv_buffer_print(file, "BM");
    for (size_t i = 0; i < KV_COUNT(fields); i++)
        kv_buffer_add_le32(file, fields[i]);
    for (int i = 0; i < colors; i++)
        kv_buffer_add_le32(file, sample_color(i));
}

static inline kv_buffer sample_bmp(const kvga_surface *picture)
{
    kv_buffer file = { 0 };
    add_bmp_headers(&file, picture->w, picture->h, 8, 0);
    for (int y = picture->h - 1; y >= 0; y--) {
        kv_buffer_add(&file, kvga_surface_row(picture, y), picture->w);
        kv_buffer_add_zeros(&file, -picture->w & 3);
    }
    return file;
}

static inline void add_pcx_header(kv_buffer *file, int w, int h, int bits, int planes)
{
    kv_buffer_add(file, (uint8_t[]){ 10, 5, 1, bits, 0, 0, 0, 0 }, 8);
    kv_buffer_add_le16(file, w - 1);
    kv_buffer_add_le16(file, h - 1);
    kv_buffer_add_zeros(file, 65 - file->size);
    kv_buffer_add_byte(file, planes);
    kv_buffer_add_le16(file, (w * bits + 7) / 8);
    kv_buffer_add_zeros(file, 128 - file->size);
}

static inline int run_length(const uint8_t *bytes, int most)
{
    int length = 1;
    while (length < most && bytes[length] == bytes[0])
        length++;
    return length;
}

static inline kv_buffer sample_pcx(const kvga_surface *picture)
{
    kv_buffer file = { 0 };
    add_pcx_header(&file, picture->w, picture->h, 8, 1);
    for (int y = 0; y < picture->h; y++) {
        const uint8_t *row = kvga_surface_row(picture, y);
        for (int x = 0, run; x < picture->w; x += run) {
            run = run_length(row + x, kv_min(picture->w - x, 63));
            if (run > 1 || row[x] >= 0xc0)
                kv_buffer_add_byte(&file, 0xc0 | run);
            kv_buffer_add_byte(&file, row[x]);
        }
    }
    kv_buffer_add_byte(&file, 12);
    add_sample_palette(&file);
    return file;
}

static inline void add_be32(kv_buffer *file, uint32_t value)
{
    kv_buffer_add_le32(file, __builtin_bswap32(value));
}

static inline void add_chunk(kv_buffer *file, const char *name, const void *data, size_t size)
{
    kv_buffer_print(file, "%s", name);
    add_be32(file, size);
    kv_buffer_add(file, data, size);
    kv_buffer_add_zeros(file, size % 2);
}

/* Its clear colour is 5, if `masking` is 2. */
static inline kv_buffer begin_iff(const char *kind, int w, int h, int planes, int masking)
{
    kv_buffer form = { 0 }, palette = { 0 };
    uint8_t header[20] = { w >> 8, w, h >> 8, h, [8] = planes, masking, 1, [13] = 5 };
    add_sample_palette(&palette);
    kv_buffer_print(&form, "%s", kind);
    add_chunk(&form, "BMHD", header, sizeof header);
    add_chunk(&form, "CMAP", palette.data, palette.size);
    free(palette.data);
    return form;
}

static inline kv_buffer iff_file(kv_buffer form)
{
    kv_buffer file = { 0 };
    add_chunk(&file, "FORM", form.data, form.size);
    free(form.data);
    return file;
}

static inline kv_buffer end_iff(kv_buffer form, const void *body, size_t size)
{
    add_chunk(&form, "BODY", body, size);
    return iff_file(form);
}

static inline void add_byte_runs(kv_buffer *body, const uint8_t *bytes, int size)
{
    for (int x = 0, count; x < size; x += count) {
        int most = kv_min(size - x, 128);
        count = run_length(bytes + x, most);
        if (count > 1) {
            kv_buffer_add(body, (uint8_t[]){ 257 - count, bytes[x] }, 2);
            continue;
        }
        while (count < most && run_length(bytes + x + count, most - count) < 3)
            count++;
        kv_buffer_add_byte(body, count - 1);
        kv_buffer_add(body, bytes + x, count);
    }
}

static inline void add_plane(kv_buffer *body, const uint8_t *row, int w, int bit)
{
    uint8_t plane[KVGA_ASSET_MAX_SIZE / 8] = { 0 };
    for (int x = 0; x < w; x++)
        plane[x / 8] |= (row[x] >> bit & 1) << (7 - x % 8);
    add_byte_runs(body, plane, (w + 15) / 16 * 2);
}

static inline kv_buffer sample_ilbm(const kvga_surface *picture)
{
    kv_buffer body = { 0 };
    for (int row = 0; row < picture->h * 8; row++)
        add_plane(&body, kvga_surface_row(picture, row / 8), picture->w, row % 8);
    kv_buffer file = end_iff(begin_iff("ILBM", picture->w, picture->h, 8, 0), body.data, body.size);
    free(body.data);
    return file;
}
