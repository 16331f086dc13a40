/* From an asset to bytes: finding the format, and calling its writer. */
#include <stdlib.h>

#include "runtime/formats/format.h"
#include "runtime/formats/read/decoder.h"
#include "runtime/formats/write/encoder.h"
#include "runtime/formats/write/sheet.h"

static kv_encoder *const writers[KV_FORMAT_END] = {
    [KVGA_FILE_PNG] = kv_png_encode,
    [KVGA_FILE_GIF] = kv_gif_encode,
    [KVGA_FILE_BSAVE_SCREEN] = kv_bsave_screen_encode,
    [KVGA_FILE_BSAVE_GET] = kv_bsave_arrays_encode,
    [KVGA_FILE_BSAVE_SET_PACKED] = kv_bsave_arrays_encode,
    [KVGA_FILE_BSAVE_SET_PADDED] = kv_bsave_arrays_encode,
    [KVGA_FILE_XMODE_IMAGE] = kv_xmode_encode,
    [KVGA_FILE_ICON94] = kv_icons_encode,
    [KVGA_FILE_PALETTE_RAW6] = kv_palette_encode,
    [KVGA_FILE_PALETTE_RAW8] = kv_palette_encode,
    [KVGA_FILE_PALETTE_QBLONG] = kv_palette_encode,
    [KVGA_FILE_PALETTE_BSAVE_INT] = kv_palette_encode,
    [KVGA_FILE_PALETTE_ACT] = kv_palette_encode,
    [KVGA_FILE_PALETTE_RIFF] = kv_palette_encode,
    [KVGA_FILE_PALETTE_TEXT6] = kv_palette_encode,
    [KVGA_FILE_PALETTE_TEXT8] = kv_palette_encode,
    [KVGA_FILE_PALETTE_JASC] = kv_palette_encode,
    [KVGA_FILE_PALETTE_GPL] = kv_palette_encode,
    [KVGA_FILE_PALETTE_HEX] = kv_palette_encode,
    [KVGA_FILE_RAW] = kv_pixels_encode,
    [KVGA_FILE_C_HEADER] = kv_c_header_encode,
};

static bool check_asset(const kvga_asset *asset, kvga_error *error)
{
    if (asset->color_count < 0 || asset->color_count > KVGA_COLORS)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a palette cannot have %d colours",
                       asset->color_count);
    if (asset->kind != KVGA_ASSET_PICTURES)
        return true;
    if (asset->count < 1 || asset->count > KVGA_ASSET_MAX_COUNT)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "there are %d pictures, not 1 to %d",
                       asset->count, KVGA_ASSET_MAX_COUNT);
    for (int i = 0; i < asset->count; i++) {
        if (!kv_check_picture_size(asset->pictures[i].w, asset->pictures[i].h, error))
            return kv_fail_in(error, "picture %d", i + 1);
    }
    return true;
}

static bool encode(kv_encoding *job, const kvga_asset *asset, kvga_error *error)
{
    if (job->format == KVGA_FILE_AUTO && !kv_format_by_ending(job->name, &job->format, error))
        return false;
    if (!kvga_file_format_name(job->format))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "there is no format %d", job->format);
    kv_encoder *write = writers[job->format];
    if (!write)
        return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "the format %s is only read",
                       kvga_file_format_name(job->format));
    if (!check_asset(asset, error))
        return false;

    if (asset->palettes && job->format != KVGA_FILE_RAW)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "its pictures have palettes of their own; merge them into one first");
    if (job->format == KVGA_FILE_RAW && asset->kind == KVGA_ASSET_PALETTE)
        write = kv_palette_encode;
    if (asset->kind == KVGA_ASSET_PICTURES || write == kv_palette_encode ||
        write == kv_c_header_encode)
        return write(job, asset, error);

    kvga_asset *pictures = kv_asset_depict(asset, error);
    bool ok = pictures && write(job, pictures, error);
    kvga_asset_destroy(pictures);
    return ok;
}

void *kvga_asset_encode(const kvga_asset *asset, const char *name, kvga_file_format format,
                        size_t *size, kvga_error *error)
{
    const char *slash = strrchr(name, '/');
    kv_encoding job = { .format = format, .name = slash ? slash + 1 : name };
    if (!encode(&job, asset, error) || !kv_buffer_check(&job.out, error)) {
        free(job.out.data);
        return NULL;
    }
    *size = job.out.size;
    return job.out.data;
}
