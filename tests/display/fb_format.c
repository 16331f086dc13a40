#include "backends/console/fbdev/format.h"
#include "tests/support/suite.h"

enum { PACKED = -1 };

static const struct {
    uint32_t bits;
    struct fb_bitfield red, green, blue, alpha;
    int direct;
    uint8_t orange[4]; /* 0xff8010 */
} formats[] = {
    { 32, { 16, 8 }, { 8, 8 }, { 0, 8 }, { 0 }, KVGA_BUFFER_XRGB8888, { 0x10, 0x80, 0xff } },
    { 24, { 16, 8 }, { 8, 8 }, { 0, 8 }, { 0 }, KVGA_BUFFER_RGB888, { 0x10, 0x80, 0xff } },
    { 16, { 11, 5 }, { 5, 6 }, { 0, 5 }, { 0 }, KVGA_BUFFER_RGB565, { 0x02, 0xfc } },
    { 32, { 0, 8 }, { 8, 8 }, { 16, 8 }, { 24, 8 }, PACKED, { 0xff, 0x80, 0x10, 0xff } },
    { 16, { 10, 5 }, { 5, 5 }, { 0, 5 }, { 0 }, PACKED, { 0x02, 0x7e } },
};

START_TEST(true_colour_is_written_directly_or_packed)
{
    struct fb_var_screeninfo var = {
        .bits_per_pixel = formats[_i].bits,
        .red = formats[_i].red,
        .green = formats[_i].green,
        .blue = formats[_i].blue,
        .transp = formats[_i].alpha,
    };
    kv_fb_format format;
    ck_assert(kv_fb_format_read(
        &format, &var, &(struct fb_fix_screeninfo){ .visual = FB_VISUAL_TRUECOLOR }, NULL));
    kvga_buffer_format direct;
    bool is_direct = kv_fb_format_is_direct(&format, KVGA_PIXEL_INDEXED, &direct);
    ck_assert_int_eq(is_direct ? (int)direct : PACKED, formats[_i].direct);
    uint8_t pixel[4] = { 0 };
    kv_fb_format_pack(&format, pixel, &(kvga_rgb){ 0xff8010 }, 1);
    ck_assert_mem_eq(pixel, formats[_i].orange, sizeof pixel);
}
END_TEST

START_TEST(a_palette_shows_true_colour_through_fixed_entries)
{
    kv_fb_format format;
    ck_assert(kv_fb_format_read(&format, &(struct fb_var_screeninfo){ .bits_per_pixel = 8 },
                                &(struct fb_fix_screeninfo){ .visual = FB_VISUAL_PSEUDOCOLOR },
                                NULL));
    kvga_buffer_format direct;
    ck_assert(kv_fb_format_is_direct(&format, KVGA_PIXEL_INDEXED, &direct));
    ck_assert_int_eq(direct, KVGA_BUFFER_INDEXED);
    ck_assert(!kv_fb_format_is_direct(&format, KVGA_PIXEL_RGB565, &direct));

    kvga_palette palette;
    uint8_t indices[KVGA_COLORS];
    kv_fb_format_fixed_palette(&format, &palette);
    kv_fb_format_pack(&format, indices, palette.colors, KVGA_COLORS);
    ck_assert_uint_eq(palette.colors[KVGA_COLORS - 1], 0xffffff);
    for (int i = 0; i < KVGA_COLORS; i++)
        ck_assert_int_eq(indices[i], i);
}
END_TEST

START_TEST(sixteen_colours_are_refused)
{
    kv_fb_format format;
    kvga_error error;
    ck_assert(!kv_fb_format_read(&format, &(struct fb_var_screeninfo){ .bits_per_pixel = 4 },
                                 &(struct fb_fix_screeninfo){ .visual = FB_VISUAL_PSEUDOCOLOR },
                                 &error));
    assert_error(&error, KVGA_ERROR_UNSUPPORTED, "4-bit");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, true_colour_is_written_directly_or_packed, 0, KV_COUNT(formats));
    tcase_add_test(tests, a_palette_shows_true_colour_through_fixed_entries);
    tcase_add_test(tests, sixteen_colours_are_refused);
}
