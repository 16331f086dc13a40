#include <png.h>

#include "console/launcher/picture/shrinker.h"
#include "runtime/formats/read/png.h"

/* Each pass is a small picture of its own, whose pixels are spread over the whole. */
static void read_interlaced(picture_shrinker *shrinker, png_structp png, int w, int h)
{
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        for (int row = 0; PNG_PASS_COLS(w, pass) > 0 && row < PNG_PASS_ROWS(h, pass); row++) {
            png_read_row(png, (uint8_t *)shrinker->row, NULL);
            shrinker_add_row(shrinker, PNG_ROW_FROM_PASS_ROW(row, pass), PNG_PASS_START_COL(pass),
                             PNG_PASS_COL_OFFSET(pass));
        }
    }
}

static bool read_rows(picture_shrinker *shrinker, png_structp png, png_infop info,
                      kvga_error *error)
{
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    int w = (int)png_get_image_width(png, info), h = (int)png_get_image_height(png, info);
    if (!shrinker_plan(shrinker, w, h, error) || !shrinker_start(shrinker, w, h, error))
        return false;
    png_set_bgr(png);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_strip_16(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    if (png_get_interlace_type(png, info) != PNG_INTERLACE_NONE) {
        read_interlaced(shrinker, png, w, h);
        return true;
    }
    for (int y = 0; y < h; y++) {
        png_read_row(png, (uint8_t *)shrinker->row, NULL);
        shrinker_add_row(shrinker, y, 0, 1);
    }
    return true;
}

static bool try_rows(picture_shrinker *shrinker, png_structp png, png_infop info, kvga_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_rows(shrinker, png, info, error);
}

bool shrink_png(picture_shrinker *self, FILE *file, kvga_error *error)
{
    png_structp png = kv_png_reader_create(error);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    bool ok = info ? try_rows(self, png, info, error) : kv_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}
