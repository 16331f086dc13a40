/* The X-Mode library's images and icons. */
#include "tests/formats/checks.h"

enum { ICON_AREA = 32 * 32 };

static kvga_surface two_sprites[] = { { (uint8_t[]){ 5, 6, 7 }, 3, 1 },
                                      { (uint8_t[]){ 1, 2, 0, 3, 4 }, 2, 2, .stride = 3 } };

START_TEST(xmode_images_have_a_six_byte_header)
{
    kvga_asset set = { .pictures = two_sprites, .count = 2 };
    kv_buffer file = must_encode(&set, KVGA_FILE_XMODE_IMAGE);
    ck_assert_mem_eq(file.data, "\3\0\3\0\1\0\5\6\7\4\0\2\0\2\0\1\2\3\4", 19);
    assert_cuts_fail(file, 9);
    kvga_asset *asset = must_decode(file, NULL);
    ASSERT_PIXELS(asset, 5, 6, 7, 1, 2, 3, 4);
    kvga_asset_destroy(asset);
}
END_TEST

START_TEST(icons_are_read_with_or_without_headers)
{
    static uint8_t pixels[32][ICON_AREA];
    random_bytes(&(uint64_t){ 1 }, pixels, sizeof pixels);
    kv_buffer file = { 0 };
    ADD_BYTES(&file, "ICON94");
    for (int i = 0; i < 32; i++) {
        kv_buffer_add(&file, "\0\4\x20\0\x20\0", _i ? 6 : 0);
        kv_buffer_add(&file, pixels[i], ICON_AREA);
    }
    ck_assert_ptr_null(kvga_asset_decode(file.data, file.size - 1, NULL, NULL));
    kvga_asset *asset = must_decode(file, NULL);
    ck_assert_mem_eq(asset->pixels, pixels, sizeof pixels);

    asset->count = 31;
    memset(pixels[31], 0, ICON_AREA);
    kvga_asset *copy = must_decode(must_encode(asset, KVGA_FILE_ICON94), NULL);
    ck_assert_mem_eq(copy->pixels, pixels, sizeof pixels);
    kvga_asset_destroy(copy);
    kvga_asset_destroy(asset);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, xmode_images_have_a_six_byte_header);
    tcase_add_loop_test(tests, icons_are_read_with_or_without_headers, 0, 2);
}
