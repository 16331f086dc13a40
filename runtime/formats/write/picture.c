/* The writers of pictures. */
#include <stdlib.h>

#include "runtime/formats/format.h"
#include "runtime/formats/write/encoder.h"
#include "runtime/formats/write/gif_writer.h"
#include "runtime/formats/write/sheet.h"
#include "runtime/formats/write/still.h"

static void add_pixels(kv_buffer *out, const kvga_surface *picture)
{
    for (int y = 0; y < picture->h; y++)
        kv_buffer_add(out, kvga_surface_row(picture, y), picture->w);
}

static bool fail_size(const kvga_asset *asset, int index, const char *rule, kvga_error *error)
{
    return kv_fail(error, KVGA_ERROR_ARGUMENT, "picture %d is %dx%d, but %s", index + 1,
                   asset->pictures[index].w, asset->pictures[index].h, rule);
}

bool kv_pixels_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    (void)error;
    for (int i = 0; i < asset->count; i++)
        add_pixels(&job->out, &asset->pictures[i]);
    return true;
}

bool kv_png_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    kvga_surface sheet;
    if (!kv_sheet_create(&sheet, asset, error))
        return false;
    kv_still still = { sheet.w, sheet.h, sheet.pixels, .palette = asset->palette,
                       .color_count = kv_color_count(asset) };
    memcpy(still.transparency, asset->transparency, sizeof still.transparency);

    /* A PNG's palette must cover every index that it uses. */
    for (size_t i = 0; i < (size_t)sheet.w * sheet.h; i++)
        still.color_count = kv_max(still.color_count, sheet.pixels[i] + 1);
    bool ok = kv_png_encode_still(&job->out, &still, error);
    kv_still_finish(&still);
    return ok;
}

bool kv_gif_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    enum { DEFAULT_DELAY_MS = 100 };
    kvga_rect cell = kv_cell_size(asset);
    kv_gif_writer *writer = kv_gif_writer_create(&job->out, cell.w, cell.h, &asset->palette, error);
    bool ok = writer != NULL;
    for (int i = 0; ok && i < asset->count; i++) {
        kv_gif_image image = { asset->pictures[i], .palette = &asset->palette, .erased = true };
        image.keyed = kv_is_clear(kv_entry_color(asset, image.surface.key));
        ok = kv_gif_writer_add(writer, &image, error);
        if (ok)
            kv_gif_writer_set_delay(
                writer, (asset->delays_ms ? asset->delays_ms[i] : DEFAULT_DELAY_MS) / 10);
    }
    kv_gif_writer_close(writer);
    return ok;
}

void kv_buffer_add_bsave_header(kv_buffer *out, uint16_t segment, uint16_t length)
{
    kv_buffer_add_byte(out, KV_BSAVE_MARK);
    kv_buffer_add_le16(out, segment);
    kv_buffer_add_le16(out, 0);
    kv_buffer_add_le16(out, length);
}

static bool check_single(const kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    return asset->count == 1 || kv_fail(error, KVGA_ERROR_ARGUMENT, "%s holds one picture, not %d",
                                        kvga_file_format_name(job->format), asset->count);
}

bool kv_bsave_screen_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    const kvga_surface *screen = asset->pictures;
    if (!check_single(job, asset, error))
        return false;
    if (screen->w != KV_SCREEN13_W || screen->h > KV_SCREEN13_H)
        return fail_size(asset, 0, "a screen is 320 wide and at most 200 high", error);
    kv_buffer_add_bsave_header(&job->out, KV_VIDEO_SEGMENT, (uint16_t)(screen->w * screen->h));
    add_pixels(&job->out, screen);
    return true;
}

/* A packed array is rounded up to whole words. A padded one has (w * h \ 2) + 3 of them. */
static int array_padding(const kvga_surface *picture, kvga_file_format format)
{
    bool odd = picture->w * picture->h % 2;
    return odd ? 1 : format == KVGA_FILE_BSAVE_SET_PADDED ? 2 : 0;
}

bool kv_bsave_arrays_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    if (job->format == KVGA_FILE_BSAVE_GET && !check_single(job, asset, error))
        return false;
    int length = 0;
    for (int i = 0; i < asset->count; i++) {
        const kvga_surface *picture = &asset->pictures[i];
        if (picture->w > KV_SCREEN13_W || picture->h > KV_SCREEN13_H)
            return fail_size(asset, i, "QBasic can PUT at most 320x200", error);
        length += 2 * (int)sizeof(uint16_t) + picture->w * picture->h +
                  array_padding(picture, job->format);
        if (length > UINT16_MAX)
            return kv_fail(error, KVGA_ERROR_LIMIT,
                           "only %d of the %d pictures fit in the %d bytes of a BSAVE file", i,
                           asset->count, UINT16_MAX);
    }
    kv_buffer_add_bsave_header(&job->out, KV_ARRAY_SEGMENT, (uint16_t)length);
    for (int i = 0; i < asset->count; i++) {
        const kvga_surface *picture = &asset->pictures[i];
        kv_buffer_add_le16(&job->out, (uint16_t)(picture->w * 8));
        kv_buffer_add_le16(&job->out, (uint16_t)picture->h);
        add_pixels(&job->out, picture);
        kv_buffer_add_zeros(&job->out, array_padding(picture, job->format));
    }
    return true;
}

bool kv_xmode_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    for (int i = 0; i < asset->count; i++) {
        const kvga_surface *picture = &asset->pictures[i];
        if (picture->w * picture->h > UINT16_MAX)
            return fail_size(asset, i, "an X-Mode image has at most 65535 pixels", error);
        kv_buffer_add_le16(&job->out, (uint16_t)(picture->w * picture->h));
        kv_buffer_add_le16(&job->out, (uint16_t)picture->w);
        kv_buffer_add_le16(&job->out, (uint16_t)picture->h);
        add_pixels(&job->out, picture);
    }
    return true;
}

bool kv_icons_encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    if (asset->count > KV_ICON_COUNT)
        return kv_fail(error, KVGA_ERROR_LIMIT, "an icon file holds %d pictures, not %d",
                       KV_ICON_COUNT, asset->count);
    kv_buffer_print(&job->out, KV_ICON_SIGNATURE);
    for (int i = 0; i < asset->count; i++) {
        if (asset->pictures[i].w != KV_ICON_SIZE || asset->pictures[i].h != KV_ICON_SIZE)
            return fail_size(asset, i, "an icon is 32x32", error);
        add_pixels(&job->out, &asset->pictures[i]);
    }
    kv_buffer_add_zeros(&job->out,
                        (size_t)(KV_ICON_COUNT - asset->count) * KV_ICON_SIZE * KV_ICON_SIZE);
    return true;
}
