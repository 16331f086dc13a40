/* Loops that poll the status port, and changes made while the beam is on its way. */
#include "tests/vga/fixture.h"

enum { PASSES = 24, W = 320 };

static int status(void)
{
    return kvga_inb(vga, KVGA_PORT_STATUS);
}

static bool in_retrace(void)
{
    return status() & KVGA_STATUS_RETRACE;
}

static void level(void)
{
    poll_until(KVGA_STATUS_RETRACE, true);
}

static void word_reads(void)
{
    while (kvga_inw(vga, KVGA_PORT_STATUS) & KVGA_STATUS_RETRACE)
        continue;
    while (!(kvga_inw(vga, KVGA_PORT_STATUS) & KVGA_STATUS_RETRACE))
        continue;
}

static void level_twice(void)
{
    level();
    level();
}

static void edge_then_level(void)
{
    wait_for_retrace();
    level();
}

static void blank_then_ask(void)
{
    do
        poll_until(KVGA_STATUS_BLANK, true);
    while (!in_retrace());
}

static void blank_then_confirm(void)
{
    poll_until(KVGA_STATUS_RETRACE, false);
    do
        level();
    while (!(status() & KVGA_STATUS_BLANK));
}

static void retrace_twice_running(void)
{
    poll_until(KVGA_STATUS_RETRACE, false);
    do
        level();
    while (!in_retrace());
}

static void pan_while_waiting(void)
{
    do
        write_attribute(0x13, 0);
    while (!in_retrace());
}

static void color_while_waiting(void)
{
    uint8_t red = 0;
    do {
        poll_until(KVGA_STATUS_BLANK, true);
        write_color(0, ++red);
    } while (!in_retrace());
}

static void level_and_fade(void)
{
    static uint8_t red;
    write_color(1, ++red);
    level();
}

static void level_and_typed_fade(void)
{
    kvga_vga_palette(vga)->colors[1]++;
    level();
}

static void level_and_flip(void)
{
    kvga_vga_flip(vga);
    level();
}

static void level_and_draw(void)
{
    kvga_vga_page(vga, 0).pixels[199 * W]++;
    level();
}

static void flip_and_fade_each_with_a_wait(void)
{
    level_and_flip();
    level_and_fade();
}

static void (*const loops[])(void) = {
    wait_for_retrace,      word_reads,
    level_twice,           edge_then_level,
    blank_then_ask,        blank_then_confirm,
    retrace_twice_running, pan_while_waiting,
    color_while_waiting,   level_and_fade,
    level_and_typed_fade,  level_and_flip,
    level_and_draw,        flip_and_fade_each_with_a_wait,
};

START_TEST(a_loop_makes_one_pass_a_frame)
{
    bool skewed = _i % 2;
    loops[_i / 2]();
    retraces = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        if (skewed)
            status();
        loops[_i / 2]();
    }
    ck_assert_int_eq(retraces, PASSES);
}
END_TEST

START_TEST(a_loop_that_looks_in_one_read_of_many_ends)
{
    for (int reads = 0; !in_retrace(); reads++) {
        for (int i = 0; i < _i; i++)
            status();
        ck_assert_int_lt(retraces, 16);
    }
}
END_TEST

START_TEST(the_offset_changes_from_the_counted_line)
{
    noisy_memory();
    wait_for_lines(200);
    kvga_outw(vga, KVGA_PORT_CRTC, 0x0013);
    wait_for_lines(100);
    kvga_outw(vga, KVGA_PORT_CRTC, 0x2813);
    wait_for_retrace();
    ck_assert_int_eq(shown.h, 200);
    for (int y = 0; y < shown.h; y++)
        assert_row_from(y, W * (y < 100 ? y : y < 150 ? 100 : y - 50));
}
END_TEST

START_TEST(memory_changes_from_the_counted_line)
{
    set_mode((kvga_mode){ .chained = true });
    kvga_outw(vga, KVGA_PORT_CRTC, 0x0013);
    for (int x = 0; x < 160; x++) {
        wait_for_lines(2);
        if (_i)
            kvga_vram_poke(vga, x, 14);
        else
            kvga_vga_page(vga, 0).pixels[x] = 14;
    }
    wait_for_retrace();
    ck_assert_int_eq(shown.h, 200);
    for (int y = 0; y < shown.h; y++)
        ck_assert_uint_eq(strspn((const char *)shown_row(y), "\16"), kv_min(y, 160));
}
END_TEST

START_TEST(a_pan_on_each_scan_line_gives_a_row_for_each)
{
    noisy_memory();
    wait_for_lines(1);
    for (int line = 1; line < 400; line++) {
        kvga_outsb(vga, KVGA_PORT_ATTRIBUTE, (uint8_t[]){ 0x33, line % 4 * 2 }, 2);
        wait_for_lines(1);
    }
    wait_for_retrace();
    ck_assert_int_eq(shown.h, 400);
    for (int line = 0; line < shown.h; line++)
        assert_row_from(line, line / 2 * W + line % 4);
    ck_assert_int_eq(kvga_vga_screen(vga).h, 200);
}
END_TEST

START_TEST(the_attribute_palette_changes_from_the_counted_line)
{
    ck_assert(kvga_vga_set_bios_mode(vga, 0x0d, NULL));
    wait_for_lines(60);
    kvga_outsb(vga, KVGA_PORT_ATTRIBUTE, (uint8_t[]){ 0x00, 0x14, 0x20 }, 3);
    wait_for_retrace();
    ck_assert(shown.h == 200 && shown_row(29)[0] == 0 && shown_row(30)[0] == 0x14);
}
END_TEST

START_TEST(no_colour_of_a_scan_line_is_lost)
{
    static const kvga_raster_change listed = { 100, KVGA_RASTER_COLOR, 1, 0x123456 };
    kvga_vga_set_raster(vga, (kvga_raster){ &listed, 1 });
    for (int line = 0; line < 400; line++) {
        write_color(0, line % 64);
        wait_for_lines(1);
    }
    if (_i) {
        static uint8_t pixels[W * 200];
        shown = kvga_vga_scan(vga, &(kvga_surface){ pixels, W, 200 });
    } else {
        wait_for_retrace();
    }
    ck_assert_int_eq(shown.h, 400 >> _i);
    for (int y = 0; y < shown.h; y++) {
        ck_assert_uint_eq(shown_color(y, 0), kvga_rgb_from_6bit(y << _i, 0, 0));
        ck_assert_int_eq(shown_color(y, 1) == 0x123456, y << _i >= 200);
    }
}
END_TEST

START_TEST(a_frame_may_end_part_of_the_way_down_or_change_its_size)
{
    noisy_memory();
    wait_for_lines(101);
    write_start(80);
    if (_i)
        kvga_outw(vga, KVGA_PORT_CRTC, 0x7712);
    scan();
    ck_assert_int_eq(shown.h, _i ? 188 : 200);
    for (int y = 0; y < shown.h; y++)
        assert_row_from(y, (y + _i) * W);
}
END_TEST

START_TEST(a_split_inside_a_row_starts_at_the_next)
{
    noisy_memory();
    kvga_outw(vga, KVGA_PORT_CRTC, 0x0109);
    kvga_outw(vga, KVGA_PORT_CRTC, 0x0018);
    if (_i)
        wait_for_retrace();
    else
        scan();
    ck_assert_int_eq(shown.h, 200);
    for (int y = 0; y < shown.h; y++)
        assert_row_from(y, y % 129 * W);
}
END_TEST

void add_tests(TCase *tests)
{
    add_vga_fixture(tests);
    tcase_add_loop_test(tests, a_loop_makes_one_pass_a_frame, 0, 2 * KV_COUNT(loops));
    tcase_add_loop_test(tests, a_loop_that_looks_in_one_read_of_many_ends, 2, 8);
    tcase_add_test(tests, the_offset_changes_from_the_counted_line);
    tcase_add_loop_test(tests, memory_changes_from_the_counted_line, 0, 2);
    tcase_add_test(tests, a_pan_on_each_scan_line_gives_a_row_for_each);
    tcase_add_test(tests, the_attribute_palette_changes_from_the_counted_line);
    tcase_add_loop_test(tests, no_colour_of_a_scan_line_is_lost, 0, 2);
    tcase_add_loop_test(tests, a_frame_may_end_part_of_the_way_down_or_change_its_size, 0, 2);
    tcase_add_loop_test(tests, a_split_inside_a_row_starts_at_the_next, 0, 2);
}
