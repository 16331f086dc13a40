/* What the sample files lack: odd widths, palettes that change, and damage. */
#include "tests/formats/checks.h"

enum { COLOR_256 = 4, WORD_DELTA = 7, BLACK = 13, COPY = 16 };

/* An FLC of 3x2 pixels, at 40 ms a frame. */
static kv_buffer begin_file(int frames, int depth)
{
    kv_buffer file = { 0 };
    const uint16_t header[] = { 0, 0, 0xaf12, frames, 3, 2, depth, 0, 40 };
    for (size_t i = 0; i < KV_COUNT(header); i++)
        kv_buffer_add_le16(&file, header[i]);
    kv_buffer_add_zeros(&file, 128 - file.size);
    return file;
}

static void add_frame(kv_buffer *file, int type, const char *data, uint32_t size)
{
    kv_buffer_add_le32(file, 16 + 6 + size);
    ADD_BYTES(file, "\xfa\xf1\1\0\0\0\0\0\0\0\0\0");
    kv_buffer_add_le32(file, 6 + size);
    kv_buffer_add_le16(file, type);
    kv_buffer_add(file, data, size);
}

#define ADD_FRAME(file, type, literal) add_frame(file, type, literal, sizeof(literal) - 1)

START_TEST(each_frame_changes_the_last)
{
    kv_buffer file = begin_file(3, 8);
    ADD_FRAME(&file, COPY, "\1\2\3\4\5\6");
    ADD_FRAME(&file, WORD_DELTA, "\1\0\xff\xff\x09\x80\1\0\0\1\7\x08");
    ADD_FRAME(&file, BLACK, "");
    assert_cuts_fail(file, 0);
    kvga_asset *asset = must_decode(file, NULL);
    ASSERT_PIXELS(asset, 1, 2, 3, 4, 5, 6, 1, 2, 3, 7, 8, 9, 0, 0, 0, 0, 0, 0);
    ck_assert_int_eq(asset->delays_ms[2], 40);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(a_colour_that_changes_on_screen_is_kept_for_each_frame)
{
    kv_buffer file = begin_file(3, 8);
    ADD_FRAME(&file, COLOR_256, "\1\0\0\2\xff\0\0\0\xff\0");
    ADD_FRAME(&file, COPY, "\0\0\0\0\0\0");
    add_frame(&file, COLOR_256, _i ? "\1\0\0\1\0\0\xff" : "\1\0\1\1\0\0\xff", 7);
    kvga_asset *stored =
        kvga_asset_decode(file.data, file.size, &(kvga_asset_desc){ .as_stored = true }, NULL);
    ck_assert_int_eq(stored->palettes != NULL, _i);
    ck_assert_uint_eq(kvga_asset_color(stored, 17), _i ? 0xff0000ff : 0xffff0000);
    ck_assert_int_eq(stored->pixels[17], 0);
    kvga_asset_destroy(stored);

    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_int_eq(asset->true_colors != NULL, _i);
    ck_assert_uint_eq(asset->palette.colors[asset->pictures[1].pixels[0]], 0xff0000);
    ck_assert_uint_eq(asset->palette.colors[asset->pictures[2].pixels[0]],
                      _i ? 0x0000ff : 0xff0000);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(what_is_wrong_is_named)
{
    must_refuse(begin_file(1, 16), KVGA_ERROR_UNSUPPORTED, "16 bits a pixel");
    must_refuse(begin_file(0, 8), KVGA_ERROR_FORMAT, "no frames");
    must_refuse(begin_file(1, 8), KVGA_ERROR_FORMAT, "frame 1: truncated");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_frame_changes_the_last);
    tcase_add_loop_test(tests, a_colour_that_changes_on_screen_is_kept_for_each_frame, 0, 2);
    tcase_add_test(tests, what_is_wrong_is_named);
}
