#include "runtime/formats/read/png.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "libpng's BGRA is taken as kvga_argb");

static void on_error(png_structp png, const char *message)
{
    kv_error_set(png_get_error_ptr(png), KVGA_ERROR_FORMAT, "not a valid PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

png_structp kv_png_reader_create(kvga_error *error)
{
    return png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
}

static void on_read(png_structp png, uint8_t *out, size_t size)
{
    kv_bytes *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "it is truncated");
    memcpy(out, rest->data, size);
    *rest = kv_bytes_after(*rest, size);
}

static void read_palette(kvga_asset *asset, png_structp png, png_infop info)
{
    png_color *colors = NULL;
    png_get_PLTE(png, info, &colors, &asset->color_count);
    for (int i = 0; i < asset->color_count; i++)
        asset->palette.colors[i] =
            kvga_rgb_from_8bit(colors[i].red, colors[i].green, colors[i].blue);

    uint8_t *alphas = NULL;
    int alpha_count = 0;
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < alpha_count; i++)
        asset->transparency[i] = 255 - alphas[i];
}

/* A grey level serves as an index. */
static void make_greys(kvga_asset *asset, png_structp png, png_infop info)
{
    kv_asset_make_greys(asset, 1 << png_get_bit_depth(png, info));
    png_color_16 *clear;
    if (png_get_tRNS(png, info, NULL, NULL, &clear) && clear->gray < asset->color_count)
        asset->transparency[clear->gray] = KV_CLEAR_ENTRY;
}

static kv_color_depth choose_output(kvga_asset *asset, png_structp png, png_infop info)
{
    int type = png_get_color_type(png, info);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        read_palette(asset, png, info);
    } else if (type == PNG_COLOR_TYPE_GRAY && png_get_bit_depth(png, info) <= 8) {
        make_greys(asset, png, info);
    } else {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
        png_set_bgr(png);
        return KV_TRUE_COLOR;
    }
    png_set_packing(png);
    return KV_INDEXED;
}

static bool read_picture(kvga_asset *asset, png_structp png, png_infop info, kvga_error *error)
{
    /* Text and colour profiles are of no use here, and can inflate to any size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_check_for_invalid_index(png, 0);
    png_read_info(png, info);

    size_t w = png_get_image_width(png, info), h = png_get_image_height(png, info);
    kv_color_depth depth = choose_output(asset, png, info);
    if (!kv_asset_add_pictures(asset, 1, (int64_t)w, (int64_t)h, depth, error))
        return false;

    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    uint8_t *rows = depth == KV_INDEXED ? asset->pixels : (uint8_t *)asset->true_colors;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < h; y++)
            png_read_row(png, rows + y * png_get_rowbytes(png, info), NULL);
    }
    png_read_end(png, NULL);
    return true;
}

static bool try_reading(kvga_asset *asset, png_structp png, png_infop info, kvga_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_picture(asset, png, info, error);
}

bool kv_still_png_decode(kvga_asset *asset, kv_bytes file, kv_png_checksums checksums,
                         kvga_error *error)
{
    png_structp png = kv_png_reader_create(error);
    png_infop info = png_create_info_struct(png);
    if (checksums == KV_PNG_UNCHECKED)
        png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_read_fn(png, &file, on_read);
    bool ok = info ? try_reading(asset, png, info, error) : kv_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
