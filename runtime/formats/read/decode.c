/* From bytes to an asset: finding the format, and calling its reader. */
#include <stdlib.h>

#include "runtime/formats/color/recolor.h"
#include "runtime/formats/format.h"
#include "runtime/formats/read/decoder.h"
#include "runtime/formats/read/inflate.h"
#include "runtime/formats/stranger.h"
#include "runtime/formats/tags.h"

typedef struct format_reader {
    kv_decoder *decode;
    kvga_asset_kind kind;
    const char *signature; /* What files start with, if that is enough to know them by. */
    bool zero_is_key;      /* The format cannot name a clear colour. */
    kv_weigher *weigh;
} format_reader;

static const format_reader readers[KV_FORMAT_END] = {
    [KVGA_FILE_PNG] = { kv_png_decode, .signature = "\x89PNG" },
    [KVGA_FILE_GIF] = { kv_gif_decode, .signature = "GIF8" },
    [KVGA_FILE_BMP] = { kv_bmp_decode, .zero_is_key = true },
    [KVGA_FILE_PCX] = { kv_pcx_decode, .zero_is_key = true },
    [KVGA_FILE_LBM] = { kv_lbm_decode, .signature = "FORM" },
    [KVGA_FILE_BSAVE_SCREEN] = { kv_bsave_screen_decode, .zero_is_key = true },
    [KVGA_FILE_BSAVE_GET] = { kv_bsave_arrays_decode, .weigh = kv_weigh_array_depths },
    [KVGA_FILE_BSAVE_SET_PACKED] = { kv_bsave_arrays_decode, .weigh = kv_weigh_array_depths },
    [KVGA_FILE_BSAVE_SET_PADDED] = { kv_bsave_arrays_decode, .weigh = kv_weigh_array_depths },
    [KVGA_FILE_XMODE_IMAGE] = { kv_xmode_decode },
    [KVGA_FILE_ICON94] = { kv_icons_decode, .signature = KV_ICON_SIGNATURE },
    [KVGA_FILE_PALETTE_RAW6] = { kv_binary_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_RAW8] = { kv_binary_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_QBLONG] = { kv_binary_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_BSAVE_INT] = { kv_binary_palette_decode, KVGA_ASSET_PALETTE,
                                      .weigh = kv_weigh_level_orders },
    [KVGA_FILE_PALETTE_ACT] = { kv_binary_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_RIFF] = { kv_riff_palette_decode, KVGA_ASSET_PALETTE, "RIFF" },
    [KVGA_FILE_PALETTE_TEXT6] = { kv_text_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_TEXT8] = { kv_text_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_JASC] = { kv_text_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_GPL] = { kv_text_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_HEX] = { kv_hex_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_FONT_RAW] = { kv_raw_font_decode, KVGA_ASSET_FONT },
    [KVGA_FILE_FONT_PSF1] = { kv_psf1_decode, KVGA_ASSET_FONT },
    [KVGA_FILE_FONT_PSF2] = { kv_psf2_decode, KVGA_ASSET_FONT, "\x72\xb5\x4a\x86" },
    [KVGA_FILE_BSAVE_GET_SCREEN1] = { kv_bsave_arrays_decode },
    [KVGA_FILE_BSAVE_GET_SCREEN2] = { kv_bsave_arrays_decode },
    [KVGA_FILE_BSAVE_GET_SCREEN10] = { kv_bsave_arrays_decode, .weigh = kv_weigh_array_planes },
    [KVGA_FILE_BSAVE_GET_SCREEN12] = { kv_bsave_arrays_decode, .weigh = kv_weigh_array_planes },
    [KVGA_FILE_BSAVE_SCREEN1] = { kv_bsave_cga_decode, .zero_is_key = true,
                                  .weigh = kv_weigh_cga_depths },
    [KVGA_FILE_BSAVE_SCREEN2] = { kv_bsave_cga_decode, .zero_is_key = true },
    [KVGA_FILE_BSAVE_PLANES] = { kv_bsave_planes_decode, .zero_is_key = true,
                                 .weigh = kv_weigh_plane_count },
    [KVGA_FILE_PALETTE_BSAVE_PLANAR] = { kv_binary_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_HEX_ARGB] = { kv_hex_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_HEX_RGBA] = { kv_hex_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_TEXT_INDEXED] = { kv_text_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_PALETTE_TEXT_RGBA] = { kv_text_palette_decode, KVGA_ASSET_PALETTE },
    [KVGA_FILE_ASEPRITE] = { kv_aseprite_decode },
    [KVGA_FILE_FLIC] = { kv_flic_decode },
    [KVGA_FILE_FONT_BDF] = { kv_bdf_decode, KVGA_ASSET_FONT },
    [KVGA_FILE_TGA] = { kv_tga_decode },
};

/* For the formats with little or no signature, from the strongest evidence to the weakest. */
static kv_detector *const detectors[] = {
    kv_bdf_detect,   kv_bmp_detect,      kv_aseprite_detect, kv_flic_detect, kv_text_palette_detect,
    kv_xmode_detect, kv_pcx_detect,      kv_palette6_detect, kv_psf1_detect, kv_bsave_detect,
    kv_tga_detect,   kv_raw_font_detect, kv_palette8_detect,
};

static kvga_file_format detect(kv_bytes file)
{
    for (int format = 0; format < KV_FORMAT_END; format++) {
        if (readers[format].signature && kv_bytes_start_with(file, readers[format].signature))
            return format;
    }
    kvga_file_format format = KVGA_FILE_AUTO;
    for (size_t i = 0; i < KV_COUNT(detectors) && format == KVGA_FILE_AUTO; i++)
        format = detectors[i](file);
    return format;
}

static bool choose_format(kvga_asset *asset, kv_bytes file, kvga_error *error)
{
    /* Its XML would pass for a stranger. */
    asset->format = kv_bmfont_detect(file);
    if (asset->format != KVGA_FILE_AUTO)
        return true;
    if (!kv_check_not_stranger(file, KV_USE_ASSET, error))
        return false;
    asset->format = detect(file);
    if (asset->format == KVGA_FILE_AUTO) {
        kv_error_set(
            error, KVGA_ERROR_FORMAT,
            "its %zu bytes are no known picture, palette or font, or one that is truncated",
            file.size);
        kv_name_stranger(file, KV_USE_ASSET, error);
        return false;
    }
    if (readers[asset->format].weigh)
        readers[asset->format].weigh(asset, file);
    return true;
}

static bool check_request(kv_bytes file, const kvga_asset_desc *desc, kvga_error *error)
{
    if (!kvga_file_format_name(desc->format))
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "there is no format %d", desc->format);
    if (desc->format == KVGA_FILE_RAW || desc->format == KVGA_FILE_C_HEADER)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "the format %s is only written",
                       kvga_file_format_name(desc->format));
    if (desc->color_count < 0 || desc->color_count > KVGA_COLORS)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "a palette cannot have %d colours",
                       desc->color_count);
    if (file.size > KVGA_ASSET_MAX_FILE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "larger than the limit of %d bytes",
                       KVGA_ASSET_MAX_FILE);
    return true;
}

static bool read_as_stored(kvga_asset *asset, kv_bytes file, const kvga_asset_desc *desc,
                           const kv_neighbors *neighbors, kvga_error *error)
{
    if (file.size == 0)
        return kv_fail_format(error, "the file is empty");
    asset->format = desc->format;
    if (asset->format == KVGA_FILE_AUTO && !choose_format(asset, file, error))
        return false;
    if (asset->format == KVGA_FILE_FONT_BMFONT)
        return kv_bmfont_decode(asset, file, neighbors, error);

    asset->kind = readers[asset->format].kind;
    if (!readers[asset->format].decode(asset, file, error))
        return false;
    bool may_have_mask = asset->format == KVGA_FILE_LBM && asset->kind == KVGA_ASSET_PICTURES;
    return !may_have_mask || desc->ignore_mask || kv_lbm_apply_mask(asset, file, error);
}

static bool settle_colors(kvga_asset *asset, const kvga_asset_desc *desc, kvga_error *error)
{
    if (asset->color_count == 0 && !asset->true_colors)
        kvga_palette_default(&asset->palette);
    return asset->count == 0 || kv_recolor(asset, desc, readers[asset->format].zero_is_key, error);
}

static bool read_font_sheet(kvga_asset *asset, kv_bytes file, const kvga_asset_desc *desc,
                            kvga_error *error)
{
    kvga_asset *sheet = kv_allocate(1, sizeof *sheet, error);
    bool ok = sheet && read_as_stored(sheet, file, desc, NULL, error) &&
              settle_colors(sheet, desc, error) &&
              kv_font_from_sheet(asset, sheet, desc->font_sheet, error);
    kvga_asset_destroy(sheet);
    return ok;
}

static bool decode(kvga_asset *asset, kv_bytes file, const kvga_asset_desc *desc,
                   const kv_neighbors *neighbors, kvga_error *error)
{
    bool ok = desc->font_sheet ? read_font_sheet(asset, file, desc, error)
                               : read_as_stored(asset, file, desc, neighbors, error);
    return ok && kv_tags_animate(asset, desc->tick_rate_mhz, error) &&
           settle_colors(asset, desc, error);
}

static bool unpack_and_decode(kvga_asset *asset, kv_bytes file, const kvga_asset_desc *desc,
                              const kv_neighbors *neighbors, kvga_error *error)
{
    if (!check_request(file, desc, error))
        return false;
    if (!kv_bytes_start_with(file, KV_GZIP_SIGNATURE))
        return decode(asset, file, desc, neighbors, error);

    kv_buffer unpacked = { 0 };
    bool ok = kv_inflate_whole(file, KVGA_ASSET_MAX_FILE, &unpacked, error) &&
              decode(asset, kv_buffer_bytes(&unpacked), desc, neighbors, error);
    free(unpacked.data);
    return ok;
}

kvga_asset *kv_asset_decode(kv_bytes file, const kvga_asset_desc *desc,
                            const kv_neighbors *neighbors, kvga_error *error)
{
    static const kvga_asset_desc defaults;
    kvga_asset *asset = kv_allocate(1, sizeof *asset, error);
    if (asset && unpack_and_decode(asset, file, desc ? desc : &defaults, neighbors, error))
        return asset;
    kvga_asset_destroy(asset);
    return NULL;
}

kvga_asset *kvga_asset_decode(const void *data, size_t size, const kvga_asset_desc *desc,
                              kvga_error *error)
{
    kvga_asset *asset = kv_asset_decode((kv_bytes){ data, size }, desc, NULL, error);
    if (asset && asset->warning && desc)
        kv_log(&desc->logger, KVGA_LOG_WARNING, "%s", asset->warning);
    return asset;
}
