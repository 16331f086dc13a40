/* An asset's memory, and the limits on it. */
#include <inttypes.h>
#include <stdlib.h>

#include "runtime/formats/read/decoder.h"
#include "runtime/formats/tags.h"

bool kv_check_picture_size(int64_t w, int64_t h, kvga_error *error)
{
    if (w <= 0 || h <= 0)
        return kv_fail_format(error, "a size of %" PRId64 "x%" PRId64 " holds no pixels", w, h);
    if (w > KVGA_ASSET_MAX_SIZE || h > KVGA_ASSET_MAX_SIZE)
        return kv_fail(error, KVGA_ERROR_LIMIT,
                       "%" PRId64 "x%" PRId64 " is larger than the limit of %d pixels each way", w,
                       h, KVGA_ASSET_MAX_SIZE);
    return true;
}

static bool check_pixel_count(int64_t pixel_count, kv_color_depth depth, kvga_error *error)
{
    int limit = KVGA_ASSET_MAX_DECODED / (depth == KV_TRUE_COLOR ? 1 + (int)sizeof(kvga_argb) : 1);
    if (pixel_count > limit)
        return kv_fail(error, KVGA_ERROR_LIMIT, "%" PRId64 " pixels are more than the limit of %d",
                       pixel_count, limit);
    return true;
}

bool kv_asset_reserve(kvga_asset *asset, int64_t count, int64_t pixel_count, kv_color_depth depth,
                      kvga_error *error)
{
    if (count > KVGA_ASSET_MAX_COUNT)
        return kv_fail(error, KVGA_ERROR_LIMIT, "more than the limit of %d pictures",
                       KVGA_ASSET_MAX_COUNT);
    if (!check_pixel_count(pixel_count, depth, error))
        return false;

    asset->pictures = kv_allocate((size_t)count, sizeof(kvga_surface), error);
    asset->pixels = kv_allocate((size_t)pixel_count, 1, error);
    if (depth == KV_TRUE_COLOR)
        asset->true_colors = kv_allocate((size_t)pixel_count, sizeof(kvga_argb), error);
    return asset->pictures && asset->pixels && (asset->true_colors || depth == KV_INDEXED);
}

uint8_t *kv_asset_add_picture(kvga_asset *asset, int w, int h)
{
    uint8_t *pixels = asset->pixels + asset->pixel_count;
    asset->pictures[asset->count++] = (kvga_surface){ .pixels = pixels, .w = w, .h = h };
    asset->pixel_count += (size_t)w * h;
    return pixels;
}

bool kv_asset_add_pictures(kvga_asset *asset, int64_t count, int64_t w, int64_t h,
                           kv_color_depth depth, kvga_error *error)
{
    if (!kv_check_picture_size(w, h, error) ||
        !kv_asset_reserve(asset, count, count * w * h, depth, error))
        return false;
    for (int i = 0; i < count; i++)
        kv_asset_add_picture(asset, (int)w, (int)h);
    return true;
}

bool kv_asset_add_frames(kvga_asset *asset, int64_t count, int64_t w, int64_t h,
                         kv_color_depth depth, kvga_error *error)
{
    if (count == 0)
        return kv_fail_format(error, "it has no frames");
    if (!kv_asset_add_pictures(asset, count, w, h, depth, error))
        return false;
    asset->delays_ms = kv_allocate((size_t)count, sizeof *asset->delays_ms, error);
    return asset->delays_ms != NULL;
}

bool kv_asset_make_true_color(kvga_asset *asset, kvga_error *error)
{
    if (!check_pixel_count((int64_t)asset->pixel_count, KV_TRUE_COLOR, error))
        return false;
    kvga_argb *colors = kv_allocate(asset->pixel_count, sizeof *colors, error);
    if (!colors)
        return false;
    for (size_t i = 0; i < asset->pixel_count; i++)
        colors[i] = kvga_asset_color(asset, i);
    asset->true_colors = colors;
    return true;
}

void kv_asset_read_palette(kvga_asset *asset, const uint8_t *triples, int count)
{
    asset->color_count = count;
    for (int i = 0; i < count; i++, triples += KV_CHANNELS)
        asset->palette.colors[i] = kvga_rgb_from_8bit(triples[0], triples[1], triples[2]);
}

void kv_asset_make_greys(kvga_asset *asset, int count)
{
    asset->color_count = count;
    for (int i = 0; i < count; i++) {
        int grey = i * 255 / (count - 1);
        asset->palette.colors[i] = kvga_rgb_from_8bit(grey, grey, grey);
    }
}

void kv_asset_widen_palette(kvga_asset *asset)
{
    for (int i = 0; i < asset->color_count; i++) {
        kvga_channels levels = kvga_rgb_to_8bit(asset->palette.colors[i]);
        asset->palette.colors[i] = kvga_rgb_from_6bit(levels.red, levels.green, levels.blue);
    }
}

void kvga_asset_destroy(kvga_asset *asset)
{
    if (!asset)
        return;
    /* Cycles that were dropped still have their cells. */
    for (int i = 0; i < KVGA_ASSET_MAX_CYCLES; i++)
        free(asset->cycles[i].cells);
    free(asset->pictures);
    free(asset->delays_ms);
    free(asset->pixels);
    free(asset->true_colors);
    free(asset->palettes);
    free((void *)asset->font.bits);
    free((void *)asset->font.codes);
    free((void *)asset->font.metrics);
    free((void *)asset->font.kernings);
    kv_tags_free(asset);
    free(asset);
}
