#include "console/launcher/picture/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <jpeglib.h>
#include <png.h>

#include "tests/support/suite.h"

enum { BOX_W = 384, BOX_H = 288, ORANGE = 0xf08010, GREY = 0x7f7f7f };

/* Orange above. Below are stripes one pixel wide, which a fair shrinking makes grey. */
static uint8_t *paint(int w, int h)
{
    uint8_t *pixels = malloc((size_t)w * h * 3), *at = pixels;
    for (int y = 0; y < h; y++) {
        for (int x = 0; x < w; x++) {
            kvga_rgb color = y < h / 2 ? ORANGE : x % 2 ? INK_BRIGHT : 0;
            for (int shift = 16; shift >= 0; shift -= 8)
                *at++ = (uint8_t)(color >> shift);
        }
    }
    return pixels;
}

static void write_png(FILE *file, uint8_t *pixels, int w, int h, bool in_passes)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, w, h, 8, PNG_COLOR_TYPE_RGB, in_passes, 0, 0);
    png_write_info(png, info);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int y = 0; y < h; y++)
            png_write_row(png, pixels + (size_t)y * w * 3);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

static void write_jpeg(FILE *file, uint8_t *pixels, int w, int h, bool in_passes)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct encoder = { .err = jpeg_std_error(&errors) };
    jpeg_create_compress(&encoder);
    jpeg_stdio_dest(&encoder, file);
    encoder.image_width = w;
    encoder.image_height = h;
    encoder.input_components = 3;
    encoder.in_color_space = JCS_RGB;
    jpeg_set_defaults(&encoder);
    if (in_passes)
        jpeg_simple_progression(&encoder);
    jpeg_start_compress(&encoder, TRUE);
    for (int y = 0; y < h; y++)
        jpeg_write_scanlines(&encoder, &(JSAMPROW){ pixels + (size_t)y * w * 3 }, 1);
    jpeg_finish_compress(&encoder);
    jpeg_destroy_compress(&encoder);
}

/* The kinds are PNG and JPEG, each plain and in passes. All get the same ending. */
static const char *make_file(int kind, int w, int h)
{
    const char *path = scratch_path("picture.png");
    FILE *file = fopen(path, "wb");
    uint8_t *pixels = paint(w, h);
    (kind < 2 ? write_png : write_jpeg)(file, pixels, w, h, kind % 2);
    free(pixels);
    fclose(file);
    return path;
}

static void assert_row(const rgb_canvas *picture, int y, kvga_rgb color)
{
    int worst = 0;
    for (int x = 0; x < picture->w; x++)
        for (int shift = 0; shift < 24; shift += 8)
            worst = kv_max(worst, abs((uint8_t)(picture->pixels[y * picture->w + x] >> shift) -
                                      (uint8_t)(color >> shift)));
    ck_assert_int_le(worst, 4);
}

START_TEST(box_art_keeps_its_shape_and_its_colours)
{
    rgb_canvas picture;
    ck_assert(picture_load(&picture, make_file(_i, 1000, 1400), BOX_W, BOX_H, NULL));
    ck_assert_int_eq(picture.w, 205);
    ck_assert_int_eq(picture.h, BOX_H);
    assert_row(&picture, 0, ORANGE);
    assert_row(&picture, BOX_H - 1, GREY);
    canvas_finish(&picture);
}

START_TEST(a_screenshot_is_four_by_three_and_any_size_fits)
{
    static const int sizes[][4] = {
        { 256, 224, 384, 288 },
        { 1, 1, 288, 288 },
        { 3, 900, 1, 288 },
        { 901, 2, 384, 1 },
    };
    const int *size = sizes[_i / 4];
    rgb_canvas picture;
    ck_assert(picture_load(&picture, make_file(_i % 4, size[0], size[1]), BOX_W, BOX_H, NULL));
    ck_assert_int_eq(picture.w, size[2]);
    ck_assert_int_eq(picture.h, size[3]);
    canvas_finish(&picture);
}

START_TEST(what_cannot_be_read_is_named)
{
    rgb_canvas picture;
    kvga_error error;
    const char *path = make_file(_i, 64, 64);
    ck_assert_int_eq(truncate(path, 60), 0);
    ck_assert(!picture_load(&picture, path, BOX_W, BOX_H, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "picture.png: not a valid");
    ck_assert(!picture_load(&picture, make_file(_i, 16385, 1), BOX_W, BOX_H, &error));
    assert_error(&error, KVGA_ERROR_LIMIT, "16384");
    mkfifo(scratch_path("pipe.png"), 0600);
    ck_assert(!picture_load(&picture, scratch_path("pipe.png"), BOX_W, BOX_H, &error));
    assert_error(&error, KVGA_ERROR_FORMAT, "pipe.png is not a file");
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, box_art_keeps_its_shape_and_its_colours, 0, 4);
    tcase_add_loop_test(tests, a_screenshot_is_four_by_three_and_any_size_fits, 0, 16);
    tcase_add_loop_test(tests, what_cannot_be_read_is_named, 0, 4);
}
