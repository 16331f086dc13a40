/* Modes, pages, scrolling and the split, through the typed calls. */
#include <limits.h>

#include "tests/vga/fixture.h"

static const struct {
    kvga_mode mode;
    int pages;
} modes[] = {
    { { 360, 480 }, 1 },           { { 360, 400 }, 1 }, { { 360, 240 }, 3 },
    { { 360, 200 }, 3 },           { { 320, 200 }, 4 }, { { 320, 400 }, 2 },
    { { 320, 240 }, 3 },           { { 320, 480 }, 1 }, { { 640, 400 }, 1 },
    { { 256, 256 }, 4 },           { { 400, 600 }, 1 }, { { 1024, 256 }, 1 },
    { { 256, 1024 }, 1 },          { { 300, 200 }, 4 }, { { 320, 200, .chained = true }, 1 },
    { { 320, 200, 640, 204 }, 2 },
};

START_TEST(a_mode_shows_each_of_its_pages)
{
    kvga_mode mode = modes[_i].mode;
    set_mode(mode);
    const uint8_t *memory = noisy_memory();
    ck_assert_int_eq(kvga_vga_page_count(vga), modes[_i].pages);
    ck_assert_ptr_null(kvga_vga_page(vga, modes[_i].pages).pixels);
    ck_assert_ptr_null(kvga_vga_page(vga, -1).pixels);

    for (int number = 0; number < modes[_i].pages; number++) {
        kvga_surface page = kvga_vga_page(vga, number);
        ck_assert_int_eq(page.pixels - memory, number * page.h * page.stride);
        kvga_vga_show_page(vga, number);
        scan();
        ck_assert(shown.w == mode.w && shown.h == mode.h);
        for (int y = 0; y < shown.h; y++)
            assert_row_from(y, kvga_surface_row(&page, y) - memory);
    }
}
END_TEST

static const struct {
    kvga_mode mode;
    kvga_error_code code;
    const char *complaint;
} bad_modes[] = {
    { { 640, 480 }, KVGA_ERROR_LIMIT, "mode 640x480: it needs 307200 bytes" },
    { { 320, 240, .chained = true }, KVGA_ERROR_LIMIT, "chained" },
    { { 640, 400, .split_rows = 10 }, KVGA_ERROR_LIMIT, "262400" },
    { { 322, 200 }, KVGA_ERROR_ARGUMENT, "multiple of 4" },
    { { INT_MIN, 200 }, KVGA_ERROR_ARGUMENT, "the width" },
    { { 320, INT_MAX }, KVGA_ERROR_ARGUMENT, "the height" },
    { { .virtual_w = 316 }, KVGA_ERROR_ARGUMENT, "virtual_w" },
    { { .virtual_h = INT_MAX }, KVGA_ERROR_ARGUMENT, "virtual_h" },
    { { .aspect = 16 / 9 }, KVGA_ERROR_ARGUMENT, "16:9 is KVGA_FIXED_ONE * 16 / 9" },
    { { .split_rows = 201 }, KVGA_ERROR_ARGUMENT, "split_rows" },
};

START_TEST(a_bad_mode_changes_nothing)
{
    kvga_error error;
    kvga_vga_page(vga, 0).pixels[0] = 7;
    ck_assert(!kvga_vga_set_mode(vga, &bad_modes[_i].mode, &error));
    assert_error(&error, bad_modes[_i].code, bad_modes[_i].complaint);
    scan();
    ck_assert(shown.w == 320 && shown.h == 200 && shown_row(0)[0] == 7);
    ck_assert_int_eq(kvga_vga_page_count(vga), 4);
}
END_TEST

START_TEST(setting_a_mode_starts_afresh)
{
    static const kvga_raster_change change = { 0, KVGA_RASTER_COLOR, 1, 0xffffff };
    noisy_memory();
    kvga_vga_palette(vga)->colors[1] = 0;
    kvga_vga_set_raster(vga, (kvga_raster){ &change, 1 });
    kvga_vga_flip(vga);
    kvga_vga_set_scroll(vga, 3, 3);
    set_mode((kvga_mode){ 0 });
    kvga_vga_page(vga, 0).pixels[0] = 1;
    scan();
    ck_assert_mem_eq(shown_row(0), (uint8_t[320]){ 1 }, 320);
    ck_assert_uint_eq(shown_color(0, 1), 0x0000aa);
}
END_TEST

START_TEST(flips_go_round_the_pages_and_keep_the_scroll)
{
    const uint8_t *memory = noisy_memory();
    kvga_vga_set_scroll(vga, 5, 2);
    for (int flip = 1; flip < 10; flip++) {
        ck_assert_int_eq(kvga_vga_back_page(vga).pixels - memory, flip % 4 * 64000);
        kvga_vga_flip(vga);
        kvga_vga_show_page(vga, 4);
        scan();
        assert_row_from(0, flip % 4 * 64000 + 2 * 320 + 5);
    }
}
END_TEST

START_TEST(scrolling_is_to_the_pixel_and_wraps)
{
    static const int places[] = { 0, 1, 2, 3, 4, 319, -1, -199, INT_MAX, INT_MIN };
    set_mode((kvga_mode){ .virtual_w = 600, .virtual_h = 400 });
    noisy_memory();
    for (size_t i = 0; i < KV_COUNT(places); i++) {
        int x = places[i];
        int y = places[(i + 3) % KV_COUNT(places)];
        kvga_vga_set_scroll(vga, x, y);
        scan();
        for (int row = 0; row < shown.h; row++)
            assert_row_from(row, ((int64_t)y + row) * 600 + x);
    }
}
END_TEST

static void assert_split_at(int split_row, int start)
{
    scan();
    for (int y = 0; y < shown.h; y++)
        assert_row_from(y, y < split_row ? start + y * 320 : (y - split_row) * 320);
}

START_TEST(the_split_page_stays_still_below_the_pages)
{
    int h = _i ? 400 : 200;
    set_mode((kvga_mode){ .h = h, .split_rows = 30 });
    const uint8_t *memory = noisy_memory();
    kvga_surface panel = kvga_vga_split_page(vga);
    ck_assert(panel.pixels == memory && panel.w == 320 && panel.h == 30);
    ck_assert_int_eq(kvga_vga_page(vga, 0).pixels - memory, 30 * 320);

    kvga_vga_set_scroll(vga, 3, 1);
    assert_split_at(h - 30, 31 * 320 + 3);
    const int rows[] = { 1, 0, h - 1, h, INT_MAX, -5, 129 };
    for (size_t i = 0; i < KV_COUNT(rows); i++) {
        kvga_vga_set_split(vga, rows[i]);
        assert_split_at(kv_max(rows[i], 0), 31 * 320 + 3);
    }
}
END_TEST

START_TEST(cell_height_changes_the_rows_and_keeps_the_split)
{
    static const int cases[][2] = { { 4, 100 }, { 3, 133 }, { 1, 400 }, { 99, 12 }, { 2, 200 } };
    noisy_memory();
    kvga_vga_set_split(vga, 50);
    for (size_t i = 0; i < KV_COUNT(cases); i++) {
        kvga_vga_set_cell_height(vga, cases[i][0]);
        ck_assert_int_eq(kvga_vga_screen(vga).h, cases[i][1]);
        assert_split_at(50, 0);
    }
}
END_TEST

START_TEST(scanning_stays_inside_a_picture_of_another_size)
{
    uint8_t pixels[3][8] = { 0 };
    const uint8_t *memory = noisy_memory();
    kvga_frame frame = kvga_vga_scan(vga, &(kvga_surface){ pixels[0], 5, 2, 8 });
    ck_assert(frame.w == 5 && frame.h == 2 && frame.stride == 8);
    ck_assert_mem_eq(pixels[1], memory + 320, 5);
    ck_assert(pixels[0][5] == 0 && pixels[2][0] == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    add_vga_fixture(tests);
    tcase_add_loop_test(tests, a_mode_shows_each_of_its_pages, 0, KV_COUNT(modes));
    tcase_add_loop_test(tests, a_bad_mode_changes_nothing, 0, KV_COUNT(bad_modes));
    tcase_add_test(tests, setting_a_mode_starts_afresh);
    tcase_add_test(tests, flips_go_round_the_pages_and_keep_the_scroll);
    tcase_add_test(tests, scrolling_is_to_the_pixel_and_wraps);
    tcase_add_loop_test(tests, the_split_page_stays_still_below_the_pages, 0, 2);
    tcase_add_test(tests, cell_height_changes_the_rows_and_keeps_the_split);
    tcase_add_test(tests, scanning_stays_inside_a_picture_of_another_size);
}
