/* A test for each row of docs/porting.md, named after the old routine or technique. */
#include <stdlib.h>
#include <string.h>

#include "tests/vga/fixture.h"

static kvga_surface page;
static kvga_error error;

/* Clear, 1, 2 above 3, clear, 4. */
static const kvga_surface sprite = { (uint8_t[]){ 0, 1, 2, 3, 0, 4 }, 3, 2 };

static void set_up(void)
{
    page = kvga_vga_page(vga, 0);
}

/* The page's top left corner: a hexadecimal digit for each pixel's low four bits, or a dot for 0,
 * with a space between rows. */
static void assert_corner(const char *expected)
{
    char found[128] = { 0 };
    int w = strcspn(expected, " ");
    for (int i = 0; expected[i]; i++) {
        int x = i % (w + 1);
        int color = kvga_get_pixel(&page, x, i / (w + 1));
        found[i] = x == w ? ' ' : color ? "0123456789abcdef"[color % 16] : '.';
    }
    ck_assert_str_eq(found, expected);
}

static void assert_glyph(int x, int y, const kvga_font *font, uint8_t character)
{
    for (int row = 0; row < font->h; row++) {
        int bits = 0;
        for (int column = 0; column < 8; column++)
            bits = bits << 1 | kvga_get_pixel(&page, x + column, y + row);
        ck_assert_int_eq(bits, font->bits[character * font->h + row]);
    }
}

static kvga_app *open_app(void)
{
    setenv("KMSVGA_BACKEND", "headless", true);
    kvga_app *app = kvga_app_open(NULL, &error);
    ck_assert_msg(app, "%s", error.message);
    return app;
}

START_TEST(set_x_mode_xmax_ymax_xmodeerr)
{
    set_mode((kvga_mode){ 360, 240 });
    kvga_rect screen = kvga_vga_screen(vga);
    ck_assert(screen.w - 1 == 359 && screen.h - 1 == 239);
    ck_assert(!kvga_vga_set_mode(vga, &(kvga_mode){ 800, 600 }, &error));
    ck_assert_int_eq(error.code, KVGA_ERROR_LIMIT);
}
END_TEST

START_TEST(copy_page_show_page)
{
    kvga_put_pixel(&page, 319, 199, 9);
    kvga_vga_copy_page(vga, 3, 0);
    kvga_clear(&page, 0);
    kvga_vga_show_page(vga, 3);
    scan();
    ck_assert_int_eq(shown_row(199)[319], 9);
}
END_TEST

START_TEST(set_offset_set_line_comp_set_border)
{
    const int offset = 165;
    const int line_compare = 358 + _i;
    noisy_memory();
    kvga_vga_set_scroll(vga, 4 * offset, 0);
    kvga_vga_set_split(vga, line_compare / 2 + 1);
    kvga_vga_set_border(vga, 4);
    scan();
    assert_row_from(179, 4 * offset + 179 * 320);
    assert_row_from(180, 0);
    ck_assert_uint_eq(shown.border, 0xaa0000);
}
END_TEST

START_TEST(sync_retrace)
{
    kvga_app *app = open_app();
    ck_assert(kvga_app_frame(app));
    for (uint64_t ticks = 1; kvga_app_running(app) && ticks < 5; ticks++) {
        ck_assert_uint_eq(kvga_app_ticks(app), ticks);
        while (!(kvga_inb(kvga_app_vga(app), KVGA_PORT_STATUS) & KVGA_STATUS_RETRACE))
            continue;
    }
    ck_assert_uint_eq(kvga_app_ticks(app), 5);
    ck_assert(kvga_app_close(app, &error));
}
END_TEST

START_TEST(text_mode_hide_cursor)
{
    enum { CURSOR_LINE = 13, GREY = 7 };
    ck_assert(kvga_vga_set_bios_mode(vga, 3, &error));
    scan();
    ck_assert(shown.w == 720 && shown_row(CURSOR_LINE)[0] == GREY);
    kvga_vga_set_cursor(vga, -1, -1);
    scan();
    ck_assert_uint_eq(shown_row(CURSOR_LINE)[0], 0);
}
END_TEST

START_TEST(code_page_437_strings)
{
    const char *text = "\xc9\xcd\x82\n";
    for (int i = 0; text[i]; i++) {
        kvga_font glyph = {
            8, 8, 1, kvga_font_8x8.bits + 8 * (uint8_t)text[i], &(kvga_glyph_code){ 'x', 0 }, 1
        };
        kvga_text(&page, 8 * i, 0, &glyph, "x", 1);
    }
    kvga_text(&page, 0, 8, &kvga_font_8x8, "╔═é◙", 1);
    ck_assert_mem_eq(page.pixels, kvga_surface_row(&page, 8), 8 * page.stride);
}
END_TEST

START_TEST(initialize_mouse_update_mouse)
{
    kvga_app *app = open_app();
    kvga_app_set_pointer(app, &(kvga_pointer){ .visible = true, .range = { 0, 0, 100, 100 } });
    kvga_app_move_pointer(app, 30, 150);
    ck_assert(kvga_app_frame(app) && kvga_app_frame(app));
    kvga_mouse mouse = kvga_app_input(app)->mouse;
    ck_assert(mouse.x == 30 && mouse.y == 99);
    kvga_surface under = kvga_vga_page(kvga_app_vga(app), 0);
    ck_assert_mem_eq(under.pixels, page.pixels, 320 * 200);
    ck_assert(kvga_app_close(app, &error));
}
END_TEST

START_TEST(put_pixel_get_pixel_col_fill_screen_set_view_port)
{
    kvga_surface port = kvga_surface_clip(&page, (kvga_rect){ 1, 0, 2, 2 });
    kvga_clear(&port, 5);
    kvga_put_pixel(&port, 1, 1, 7);
    kvga_put_pixel(&port, 0, 0, 7);
    assert_corner(".55. .75. ....");
}
END_TEST

START_TEST(hline_vline_line)
{
    kvga_line(&page, 1, 0, 3, 0, 1);
    kvga_line(&page, 0, 1, 0, 3, 2);
    kvga_line(&page, 1, 1, 3, 3, 3);
    assert_corner(".111. 23... 2.3.. 2..3. .....");
}
END_TEST

START_TEST(rectangle_bar)
{
    kvga_outline_rect(&page, (kvga_rect){ 0, 0, 3, 3 }, 1);
    kvga_fill_rect(&page, (kvga_rect){ 4, 0, 2, 3 }, 2);
    assert_corner("111.22. 1.1.22. 111.22. .......");
}
END_TEST

START_TEST(circle_ellipse_filled_circle_fill_ellipse)
{
    int radius_y = _i ? 5 : 10;
    kvga_outline_ellipse(&page, 10, 10, 10, radius_y, 1);
    ck_assert_int_eq(kvga_get_pixel(&page, 20, 10), 1);
    ck_assert_int_eq(kvga_get_pixel(&page, 10, 10 + radius_y), 1);
    ck_assert_int_eq(kvga_get_pixel(&page, 10, 10), 0);
    kvga_fill_ellipse(&page, 10, 10, 10, radius_y, 2);
    ck_assert_int_eq(kvga_get_pixel(&page, 10, 10), 2);
    ck_assert_int_eq(kvga_get_pixel(&page, 10, 11 + radius_y), 0);
}
END_TEST

START_TEST(fill_poly)
{
    static const kvga_point cup[] = { { 0, 0 }, { 1, 0 }, { 1, 2 }, { 3, 2 },
                                      { 3, 0 }, { 4, 0 }, { 4, 3 }, { 0, 3 } };
    kvga_fill_polygon(&page, cup, KV_COUNT(cup), 1);
    assert_corner("1..1. 1..1. 1111. .....");
    for (size_t i = 0; i < KV_COUNT(cup); i++) {
        kvga_point next = cup[(i + 1) % KV_COUNT(cup)];
        kvga_line(&page, cup[i].x, cup[i].y, next.x, next.y, 1);
    }
    assert_corner("11.11. 11.11. 11111. 11111. ......");
}
END_TEST

START_TEST(out_text_big_out_text_text_line)
{
    kvga_text(&page, 0, 0, &kvga_font_8x8, "Aé", 1);
    kvga_text(&page, 0, 8, &kvga_font_8x16, "B", 1);
    kvga_text_along(&page, 20, 20, 60, 80, &kvga_font_8x8, "xyz", 1);
    assert_glyph(8, 0, &kvga_font_8x8, 0x82);
    assert_glyph(0, 8, &kvga_font_8x16, 'B');
    assert_glyph(40, 50, &kvga_font_8x8, 'y');
}
END_TEST

START_TEST(font_big_font)
{
    uint8_t bits[256 * 16];
    kvga_font font = _i ? kvga_font_8x16 : kvga_font_8x8;
    font.bits = memcpy(bits, font.bits, font.count * font.h);
    bits['A' * font.h] = 0xa0;
    kvga_text(&page, 0, 0, &font, "A", 1);
    assert_corner("1.1.....");
}
END_TEST

START_TEST(get_image_put_image_free_image_mem)
{
    kvga_surface image = { malloc(2 * 2), 2, 2 };
    kvga_blit(&page, 0, 0, &sprite, KVGA_BLIT_COPY);
    kvga_blit(&image, -1, 0, &page, KVGA_BLIT_COPY);
    kvga_blit(&page, 4, 0, &image, KVGA_BLIT_COPY);
    free(image.pixels);
    assert_corner(".12.12 3.4..4");
}
END_TEST

START_TEST(put_scaled_image)
{
    kvga_blit_scaled(&page, (kvga_rect){ 0, 0, 6, 4 }, &sprite, KVGA_BLIT_COPY);
    assert_corner("..1122 ..1122 33..44 33..44");
}
END_TEST

START_TEST(save_icon_load_icon_image_data)
{
    kvga_file_format format = _i ? KVGA_FILE_XMODE_IMAGE : KVGA_FILE_ICON94;
    noisy_memory();
    kvga_surface icons[32];
    for (int i = 0; i < 32; i++)
        icons[i] = kvga_surface_view(&page, (kvga_rect){ i, 0, 32, 32 });
    kvga_asset set = { .pictures = icons, .count = _i ? 1 : 32 };
    const char *path = scratch_path("icons");
    ck_assert_msg(kvga_asset_save(&set, path, format, &error), "%s", error.message);

    kvga_asset *loaded = kvga_asset_load(path, NULL, &error);
    ck_assert_msg(loaded, "%s", error.message);
    ck_assert(loaded->format == format && loaded->count == set.count);
    ck_assert_mem_eq(kvga_surface_row(&loaded->pictures[set.count - 1], 31),
                     kvga_surface_row(&icons[set.count - 1], 31), 32);
    kvga_asset_destroy(loaded);

    ck_assert_ptr_null(kvga_asset_load(scratch_path("absent"), NULL, &error));
    ck_assert_int_eq(error.code, KVGA_ERROR_NOT_FOUND);
    ck_assert_ptr_null(kvga_asset_load(scratch_file("cut.icf", "ICON94\1", 7), NULL, &error));
    ck_assert_int_eq(error.code, KVGA_ERROR_FORMAT);
}
END_TEST

START_TEST(set_rgb_get_palette_set_palette_pal)
{
    kvga_palette *dac = kvga_vga_palette(vga);
    kvga_palette pal = *dac;
    dac->colors[KVGA_COLORS - 1] = kvga_rgb_from_6bit(63, 0, 64);
    scan();
    ck_assert_uint_eq(shown_color(0, 255), 0xff0000);
    *dac = pal;
    scan();
    ck_assert_uint_eq(shown_color(0, 255), 0);
}
END_TEST

START_TEST(shade_palette_palette_cycle_pal_fade_out)
{
    kvga_palette *dac = kvga_vga_palette(vga);
    kvga_palette_ramp(dac, 1, 3, 0x000000, 0x804020);
    kvga_palette_cycle(dac, 1, 3, -1);
    kvga_palette_fade(dac, dac, 0, KVGA_FIXED_ONE / 2);
    scan();
    ck_assert_uint_eq(shown_color(0, 1), 0x201008);
}
END_TEST

/* Each is drawn over a row of colour 6 and a row of colour 0. */
static const struct {
    kvga_blit_flags flags;
    const char *result;
} actions[] = {
    { KVGA_BLIT_COPY, ".12 3.4" },     { KVGA_BLIT_INVERT, "fed cfb" },
    { KVGA_BLIT_AND, "..2 ..." },      { KVGA_BLIT_OR, "676 3.4" },
    { KVGA_BLIT_XOR, "674 3.4" },      { KVGA_BLIT_KEYED, "612 3.4" },
    { KVGA_BLIT_BEHIND, "666 3.4" },   { KVGA_BLIT_MIRROR_X, "21. 4.3" },
    { KVGA_BLIT_MIRROR_Y, "3.4 .12" },
};

START_TEST(put_actions)
{
    int16_t array[10];
    kvga_surface stored;
    ck_assert(kvga_qbasic_get(array, 10, 5, &sprite, (kvga_rect){ 0, 0, 3, 2 }, &error));
    ck_assert(kvga_qbasic_sprite(&stored, array, 10, 5, &error));
    kvga_line(&page, 0, 0, 2, 0, 6);
    kvga_blit(&page, 0, 0, &stored, actions[_i].flags);
    assert_corner(actions[_i].result);
}
END_TEST

START_TEST(put_with_a_mask)
{
    kvga_surface mask = { (uint8_t[6]){ 0 }, 3, 2 };
    kvga_blit(&mask, 0, 0, &sprite, KVGA_BLIT_MASK);
    ck_assert(mask.pixels[0] == 255 && mask.pixels[1] == 0);
    kvga_clear(&page, 6);
    kvga_blit(&page, 0, 0, &mask, KVGA_BLIT_AND);
    kvga_blit(&page, 0, 0, &sprite, KVGA_BLIT_OR);
    assert_corner("612 364");
}
END_TEST

START_TEST(change_a_colour)
{
    kvga_remap remap;
    for (int i = 0; i < KVGA_COLORS; i++)
        remap.to[i] = i == 3 ? 9 : i;
    kvga_blit(&page, 0, 0, &sprite, KVGA_BLIT_COPY);
    kvga_blit_remapped(&page, 0, 0, &page, KVGA_BLIT_COPY, &remap);
    assert_corner(".12 9.4");
}
END_TEST

START_TEST(off_screen_pages_partial_and_overlapping_puts)
{
    kvga_surface buffer = { (uint8_t[2 * 2]){ 0 }, 2, 2 };
    kvga_blit(&buffer, -1, 0, &sprite, KVGA_BLIT_KEYED);
    kvga_blit(&page, 0, 0, &buffer, KVGA_BLIT_COPY);
    kvga_blit(&page, 1, 0, &page, KVGA_BLIT_COPY);
    assert_corner("112. ..4.");
}
END_TEST

void add_tests(TCase *tests)
{
    add_vga_fixture(tests);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, set_x_mode_xmax_ymax_xmodeerr);
    tcase_add_test(tests, copy_page_show_page);
    tcase_add_loop_test(tests, set_offset_set_line_comp_set_border, 0, 2);
    tcase_add_test(tests, sync_retrace);
    tcase_add_test(tests, text_mode_hide_cursor);
    tcase_add_test(tests, code_page_437_strings);
    tcase_add_test(tests, initialize_mouse_update_mouse);
    tcase_add_test(tests, put_pixel_get_pixel_col_fill_screen_set_view_port);
    tcase_add_test(tests, hline_vline_line);
    tcase_add_test(tests, rectangle_bar);
    tcase_add_loop_test(tests, circle_ellipse_filled_circle_fill_ellipse, 0, 2);
    tcase_add_test(tests, fill_poly);
    tcase_add_test(tests, out_text_big_out_text_text_line);
    tcase_add_loop_test(tests, font_big_font, 0, 2);
    tcase_add_test(tests, get_image_put_image_free_image_mem);
    tcase_add_test(tests, put_scaled_image);
    tcase_add_loop_test(tests, save_icon_load_icon_image_data, 0, 2);
    tcase_add_test(tests, set_rgb_get_palette_set_palette_pal);
    tcase_add_test(tests, shade_palette_palette_cycle_pal_fade_out);
    tcase_add_loop_test(tests, put_actions, 0, KV_COUNT(actions));
    tcase_add_test(tests, put_with_a_mask);
    tcase_add_test(tests, change_a_colour);
    tcase_add_test(tests, off_screen_pages_partial_and_overlapping_puts);
}
