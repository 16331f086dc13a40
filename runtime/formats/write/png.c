#include <png.h>

#include "runtime/formats/write/still.h"

static void on_error(png_structp png, const char *message)
{
    kv_error_set(png_get_error_ptr(png), KVGA_ERROR_MEMORY, "cannot make a PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_write(png_structp png, uint8_t *data, size_t size)
{
    kv_buffer_add(png_get_io_ptr(png), data, size);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static void set_palette(png_structp png, png_infop info, const kv_still *still)
{
    png_color colors[KVGA_COLORS] = { 0 };
    uint8_t alphas[KVGA_COLORS];
    int alpha_count = 0;
    for (int i = 0; i < still->color_count; i++) {
        kvga_rgb color = still->palette.colors[i];
        colors[i] = (png_color){ kv_channel(color, 0), kv_channel(color, 1), kv_channel(color, 2) };
        alphas[i] = 255 - still->transparency[i];
        if (still->transparency[i])
            alpha_count = i + 1;
    }
    png_set_PLTE(png, info, colors, still->color_count);
    if (alpha_count)
        png_set_tRNS(png, info, alphas, alpha_count, NULL);
}

static void write_picture(png_structp png, png_infop info, const kv_still *still)
{
    bool indexed = still->color_count > 0;
    png_set_IHDR(png, info, still->w, still->h, 8,
                 indexed ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (indexed)
        set_palette(png, info, still);
    png_write_info(png, info);

    if (!indexed) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
        png_set_bgr(png);
    }
    for (int y = 0; y < still->h; y++) {
        size_t start = (size_t)y * still->w;
        png_write_row(png, indexed ? still->indices + start : (uint8_t *)(still->colors + start));
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const kv_still *still)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_picture(png, info, still);
    return true;
}

bool kv_png_encode_still(kv_buffer *out, const kv_still *still, kvga_error *error)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, on_write, on_flush);
    bool ok = info ? try_writing(png, info, still) && kv_buffer_check(out, error)
                   : kv_fail(error, KVGA_ERROR_MEMORY, "out of memory");
    png_destroy_write_struct(&png, &info);
    return ok;
}
