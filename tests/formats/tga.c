#include "tests/formats/checks.h"

enum { MAPPED = 1, TRUE_COLOR, GREY, PACKED = 8, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20 };

/* Of 3x2 pixels, with a remark. A mapped one has entries 5 and 6, of 32 bits. */
static kv_buffer tga_header(int type, int bits, int flags)
{
    bool has_map = (type & ~PACKED) == MAPPED;
    const uint8_t header[] = {
        2, has_map, type, 5 * has_map, 0, 2 * has_map, 0,    32 * has_map, 0,   0,
        0, 0,       3,    0,           2, 0,           bits, flags,        'h', 'i',
    };
    kv_buffer file = { 0 };
    kv_buffer_add(&file, header, sizeof header);
    return file;
}

static kvga_asset *decode_whole(kv_buffer file)
{
    assert_cuts_fail(file, 0);
    kvga_asset *asset = must_decode(file, &(kvga_asset_desc){ .as_stored = true });
    ck_assert_int_eq(asset->format, KVGA_FILE_TGA);
    return asset;
}

START_TEST(pixels_may_start_at_any_corner)
{
    static const char *const expected[] = { "456123", "654321", "123456", "321654" };
    kv_buffer file = tga_header(GREY, 8, _i * RIGHT_TO_LEFT);
    ADD_BYTES(&file, "123456");
    kvga_asset *asset = decode_whole(file);
    ck_assert_mem_eq(asset->pixels, expected[_i], 6);
    ck_assert_uint_eq(asset->palette.colors['5'], 0x353535);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(packets_cross_rows_and_a_map_starts_at_its_first_entry)
{
    kv_buffer file = tga_header(MAPPED + PACKED, 8, TOP_DOWN);
    ADD_BYTES(&file, "\1\2\3\xff\4\5\6\0");
    ADD_BYTES(&file, "\x83\5\1\6\5");
    kvga_asset *asset = decode_whole(file);
    ASSERT_PIXELS(asset, 5, 5, 5, 5, 6, 5);
    ck_assert_uint_eq(kvga_asset_color(asset, 0), 0xff030201);
    ck_assert_uint_eq(kvga_asset_color(asset, 4), 0x00060504);
    kvga_asset_destroy(asset);
}
END_TEST

static const struct {
    int type, bits;
    const char *pixel;
    kvga_argb color;
} depths[] = {
    { TRUE_COLOR, 16, "\x01\x7e", 0xffff8408 },   { TRUE_COLOR, 24, "\1\2\3", 0xff030201 },
    { TRUE_COLOR, 32, "\1\2\3\xc0", 0xc0030201 }, { TRUE_COLOR, 32, "\1\2\3\0", 0xff030201 },
    { GREY, 16, "\x40\xc0", 0xc0404040 },
};

START_TEST(colours_have_any_depth_and_an_alpha_unless_all_is_zero)
{
    kv_buffer file = tga_header(depths[_i].type + PACKED, depths[_i].bits, 0);
    kv_buffer_add_byte(&file, 0x85);
    kv_buffer_add(&file, depths[_i].pixel, depths[_i].bits / 8);
    kvga_asset *asset = decode_whole(file);
    ck_assert_uint_eq(kvga_asset_color(asset, 5), depths[_i].color);
    kvga_asset_destroy(asset);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pixels_may_start_at_any_corner, 0, 4);
    tcase_add_test(tests, packets_cross_rows_and_a_map_starts_at_its_first_entry);
    tcase_add_loop_test(tests, colours_have_any_depth_and_an_alpha_unless_all_is_zero, 0,
                        KV_COUNT(depths));
}
