/* The standard modes, the typed text calls, and the registers that no reference trace covers. */
#include <limits.h>

#include "tests/vga/fixture.h"

static int warnings;

static void count_warning(void *user, kvga_log_level level, const char *message)
{
    (void)user;
    warnings += level == KVGA_LOG_WARNING && strstr(message, "cannot show");
}

static void set_bios_mode(int number)
{
    kvga_error error = { 0 };
    ck_assert_msg(kvga_vga_set_bios_mode(vga, number, &error), "%s", error.message);
    kvga_vga_set_logger(vga, (kvga_logger){ count_warning });
    warnings = 0;
}

static kvga_rgb color_at(int x, int y)
{
    return shown_color(y, shown_row(y)[x]);
}

/* A # for each pixel that is not black. */
static void assert_dots(int x, int y, const char *expected)
{
    char found[32] = { 0 };
    for (int i = 0; expected[i]; i++)
        found[i] = color_at(x + i, y) ? '#' : '.';
    ck_assert_str_eq(found, expected);
}

/* What the two bytes DB 0E give at the top left. */
static const struct {
    int number, w, h, columns;
    uint16_t segment;
    kvga_rgb corner;
} modes[] = {
    { 0x00, 360, 400, 40, 0xb800, 0xffff55 }, { 0x01, 360, 400, 40, 0xb800, 0xffff55 },
    { 0x02, 720, 400, 80, 0xb800, 0xffff55 }, { 0x03, 720, 400, 80, 0xb800, 0xffff55 },
    { 0x04, 320, 200, 0, 0xb800, 0xffffff },  { 0x05, 320, 200, 0, 0xb800, 0xffffff },
    { 0x06, 640, 200, 0, 0xb800, 0xffffff },  { 0x07, 720, 400, 80, 0xb000, 0xffffff },
    { 0x0d, 320, 200, 0, 0xa000, 0xffffff },  { 0x0e, 640, 200, 0, 0xa000, 0xffffff },
    { 0x10, 640, 350, 0, 0xa000, 0xffffff },  { 0x11, 640, 480, 0, 0xa000, 0xffffff },
    { 0x12, 640, 480, 0, 0xa000, 0xffffff },  { 0x13, 320, 200, 0, 0xa000, 0x204138 },
};

START_TEST(a_standard_mode_shows_what_is_written_at_its_segment)
{
    static const uint16_t segments[] = { 0xa000, 0xb000, 0xb800 };
    for (size_t i = 0; i < KV_COUNT(segments); i++) {
        bool mapped = segments[i] == modes[_i].segment;
        set_bios_mode(modes[_i].number);
        if (!mapped)
            kvga_vram_set_segment(vga, segments[i]);
        kvga_vram_write(vga, 0, (uint8_t[]){ 0xdb, 0x0e }, 2);
        ck_assert_uint_eq(kvga_vram_peek(vga, 1), mapped ? 0x0e : 0xff);
        scan();
        ck_assert(shown.w == modes[_i].w && shown.h == modes[_i].h);
        ck_assert_uint_eq(color_at(0, 0), mapped ? modes[_i].corner : 0);
    }
    ck_assert_int_eq(kvga_vga_text_area(vga).w, modes[_i].columns);
    ck_assert_int_eq(kvga_vga_back_page(vga).w, modes[_i].number == 0x13 ? 320 : 0);
    ck_assert_int_eq(warnings, 0);
}
END_TEST

START_TEST(sixteen_colour_modes_start_with_the_cgas_colours)
{
    static const int numbers[] = { 0x0d, 0x0e, 0x10, 0x12 };
    kvga_palette cga;
    kvga_palette_default(&cga);
    set_bios_mode(numbers[_i]);
    kvga_outw(vga, KVGA_PORT_GRAPHICS, 0x0205);
    for (int color = 0; color < 16; color++)
        kvga_vram_poke(vga, color, color);
    scan();
    for (int color = 0; color < 16; color++)
        ck_assert_uint_eq(color_at(8 * color, 0), cga.colors[color]);
}
END_TEST

START_TEST(a_mode_may_keep_memory_and_a_wrong_number_changes_nothing)
{
    static const int wrong[] = { 8, 0x0f, 0x14, 0x101, -1, INT_MIN };
    kvga_error error;
    set_bios_mode(0x12);
    kvga_vram_poke(vga, 0, 0xa0);
    set_bios_mode(0x8d);
    for (size_t i = 0; i < KV_COUNT(wrong); i++) {
        ck_assert(!kvga_vga_set_bios_mode(vga, wrong[i], &error));
        assert_error(&error, KVGA_ERROR_ARGUMENT, "no BIOS mode");
    }
    kvga_vga_flip(vga);
    kvga_vga_set_scroll(vga, 5, 5);
    scan();
    assert_dots(0, 0, "#.#.");
}
END_TEST

static void assert_cells(int row, const char *glyphs)
{
    for (int column = 0; glyphs[column]; column++)
        ck_assert_uint_eq(kvga_vga_get_cell(vga, column, row).glyph, (uint8_t)glyphs[column]);
}

START_TEST(printing_maps_clips_and_shares_memory_with_the_window)
{
    set_bios_mode(3);
    kvga_vga_fill_cells(vga, (kvga_rect){ -5, 1, INT_MAX, INT_MAX }, (kvga_text_cell){ '.', 7 });
    kvga_vga_print(vga, -1, 0, "xé╬€\xff\r\nab\n", 0x1e);
    kvga_vga_print(vga, 79, 1, "yz", 7);
    kvga_vga_print(vga, INT_MAX, INT_MAX, "far\naway", 7);
    assert_cells(0, "\x82\xce?? ");
    assert_cells(1, "b.");
    assert_cells(2, "..");
    ck_assert_uint_eq(kvga_vram_peek(vga, 161), 0x1e);
    ck_assert_uint_eq(kvga_vram_peek(vga, 318), 'y');
    ck_assert_uint_eq(kvga_vram_peek(vga, 4000), ' ');
    ck_assert_uint_eq(kvga_vga_get_cell(vga, 80, 0).glyph, 0);
}
END_TEST

START_TEST(a_font_sets_the_rows)
{
    static const kvga_font *const fonts[] = { &kvga_font_8x8, &kvga_font_8x14, &kvga_font_8x16 };
    const kvga_font *font = fonts[_i];
    kvga_error error;
    ck_assert(!kvga_vga_set_font(vga, font, &error));
    set_bios_mode(3);
    ck_assert(!kvga_vga_set_font(vga, &(kvga_font){ 9, 16 }, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, "at most 8x32");
    ck_assert(kvga_vga_set_font(vga, font, &error));
    ck_assert_int_eq(kvga_vga_text_area(vga).h, 400 / font->h);
    kvga_vga_print(vga, 1, 2, "g", 7);
    scan();
    for (int i = 0; i < 8 * font->h; i++)
        ck_assert_int_eq(shown_row(2 * font->h + i / 8)[9 + i % 8] != 0,
                         font->bits['g' * font->h + i / 8] >> (7 - i % 8) & 1);
}
END_TEST

START_TEST(text_can_have_43_rows)
{
    set_bios_mode(3);
    ck_assert(kvga_vga_set_font(vga, &kvga_font_8x8, NULL));
    kvga_outw(vga, KVGA_PORT_CRTC, 0x5712);
    ck_assert_int_eq(kvga_vga_text_area(vga).h, 43);
    kvga_vga_print(vga, 79, 42, "█", 7);
    scan();
    ck_assert_int_eq(shown.h, 344);
    assert_dots(710, 343, ".#########");
}
END_TEST

START_TEST(a_font_with_a_table_is_put_in_order)
{
    static const kvga_glyph_code codes[] = { { 'A', 1 }, { 'B', 9 }, { 0xe9, 0 } };
    set_bios_mode(3);
    ck_assert(
        kvga_vga_set_font(vga, &(kvga_font){ 8, 1, 2, (uint8_t[]){ 0xc0, 0xa0 }, codes, 3 }, NULL));
    kvga_vga_print(vga, 1, 0, "AéB", 7);
    scan();
    assert_dots(9, 0, "#.#......##.........");
}
END_TEST

START_TEST(the_cursor_and_text_blink_at_their_own_rates)
{
    set_bios_mode(3);
    kvga_vga_print(vga, 0, 0, "█", 0x87);
    kvga_vga_set_cursor(vga, 1, 1);
    for (int frame = 0; frame < 40; frame++) {
        scan();
        assert_dots(0, 0, frame / 16 % 2 ? "." : "#");
        assert_dots(8, 16 + 13, frame / 8 % 2 ? "..........." : ".#########.");
        assert_dots(9, 16 + 12, ".");
    }
    kvga_vga_set_blinking(vga, false);
    kvga_vga_print(vga, 0, 0, " ", 0xe0);
    scan();
    ck_assert_uint_eq(color_at(0, 0), 0xffff55);
}
END_TEST

START_TEST(nine_dot_text_pans_joins_and_underlines)
{
    set_bios_mode(7);
    kvga_vga_print(vga, 0, 0, "█ █", 0x01);
    scan();
    assert_dots(0, 0, "#########.........#");
    assert_dots(0, 15, "###########################.");
    write_attribute(0x13, 0);
    write_attribute(0x10, 0x0a);
    scan();
    assert_dots(0, 0, "#######..........#");
    write_attribute(0x13, 7);
    scan();
    assert_dots(0, 0, "..........#");
}
END_TEST

START_TEST(plane_enable_comes_before_the_palette_and_colour_select_after)
{
    set_bios_mode(0x10);
    kvga_vram_poke(vga, 0, 0x80);
    write_attribute(0x12, 0x06);
    write_attribute(0x14, 0x0b);
    scan();
    ck_assert_mem_eq(shown_row(0), "\x94\x80", 2);

    kvga_vga_set_border(vga, 5);
    kvga_outb(vga, KVGA_PORT_ATTRIBUTE, 0x00);
    scan();
    ck_assert_mem_eq(shown_row(0), "\5\5", 2);
}
END_TEST

START_TEST(with_256_colours_each_half_of_a_byte_goes_through_the_palette)
{
    kvga_vga_page(vga, 0).pixels[0] = 0x12;
    kvga_outsb(vga, KVGA_PORT_ATTRIBUTE, (uint8_t[]){ 0x01, 0x3a, 0x02, 0x1b, 0x20 }, 5);
    scan();
    ck_assert_uint_eq(shown_row(0)[0], 0xab);
}
END_TEST

START_TEST(the_counter_may_count_words_or_step_slowly)
{
    const uint8_t *memory = noisy_memory();
    write_start(0x2000);
    kvga_outw(vga, KVGA_PORT_CRTC, 0x8317);
    scan();
    ck_assert_mem_eq(shown_row(1) + 4, memory + 4 * (2 * (0x2000 + 81) + 1), 4);
    kvga_outw(vga, KVGA_PORT_CRTC, 0xeb17);
    scan();
    ck_assert_mem_eq(shown_row(1) + 4 * 5, memory + 4 * (0x2000 + 82), 4);
}
END_TEST

START_TEST(a_state_that_cannot_be_shown_warns_once)
{
    static const uint16_t writes[][2] = {
        { 0x3ce, 0x4005 }, { 0x3c4, 0x0501 }, { 0x3c4, 0x0001 },
        { 0x3d4, 0x0015 }, { 0x3d4, 0x4014 },
    };
    set_bios_mode(0x12);
    kvga_outw(vga, writes[_i][0], writes[_i][1]);
    scan();
    scan();
    ck_assert_int_eq(warnings, 1);
}
END_TEST

START_TEST(no_mode_of_the_typed_calls_warns)
{
    set_bios_mode(0x13);
    for (int h = 1; h <= KVGA_VGA_MAX_SIZE; h += 11) {
        set_mode((kvga_mode){ h < 256 ? 1028 - 4 * h : 4, h });
        scan();
        ck_assert_int_eq(shown.h, h);
    }
    ck_assert_int_eq(warnings, 0);
}
END_TEST

void add_tests(TCase *tests)
{
    add_vga_fixture(tests);
    tcase_add_loop_test(tests, a_standard_mode_shows_what_is_written_at_its_segment, 0,
                        KV_COUNT(modes));
    tcase_add_loop_test(tests, sixteen_colour_modes_start_with_the_cgas_colours, 0, 4);
    tcase_add_test(tests, a_mode_may_keep_memory_and_a_wrong_number_changes_nothing);
    tcase_add_test(tests, printing_maps_clips_and_shares_memory_with_the_window);
    tcase_add_loop_test(tests, a_font_sets_the_rows, 0, 3);
    tcase_add_test(tests, text_can_have_43_rows);
    tcase_add_test(tests, a_font_with_a_table_is_put_in_order);
    tcase_add_test(tests, the_cursor_and_text_blink_at_their_own_rates);
    tcase_add_test(tests, nine_dot_text_pans_joins_and_underlines);
    tcase_add_test(tests, plane_enable_comes_before_the_palette_and_colour_select_after);
    tcase_add_test(tests, with_256_colours_each_half_of_a_byte_goes_through_the_palette);
    tcase_add_test(tests, the_counter_may_count_words_or_step_slowly);
    tcase_add_loop_test(tests, a_state_that_cannot_be_shown_warns_once, 0, 5);
    tcase_add_test(tests, no_mode_of_the_typed_calls_warns);
}
