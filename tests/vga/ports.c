/* What the reference traces leave out: the beam, unusual registers and senseless traffic. */
#include "tests/vga/fixture.h"

START_TEST(loops_end_with_no_callback_and_senseless_timing)
{
    kvga_vga_on_retrace(vga, NULL, NULL);
    kvga_outw(vga, KVGA_PORT_CRTC, 0x0011);
    for (int index = 0; index <= 0x18; index++)
        kvga_outw(vga, KVGA_PORT_CRTC, index);
    kvga_outb(vga, KVGA_PORT_MISC_WRITE, 0);
    wait_for_lines(3);
    wait_for_retrace();
    ck_assert_int_eq(retraces, 0);
}
END_TEST

START_TEST(dac_writes_show_on_the_rows_where_they_were_made)
{
    for (int frame = 1; frame <= 2; frame++) {
        for (int row = 0; row < 200; row++) {
            write_color(5, (row + frame) % 64);
            wait_for_lines(2);
        }
        write_color(6, frame);
        wait_for_retrace();
        ck_assert_int_eq(retraces, frame);
        for (int row = 0; row < 200; row++)
            ck_assert_uint_eq(shown_color(row, 5), kvga_rgb_from_6bit(row + frame, 0, 0));
        ck_assert_uint_ne(shown_color(199, 6), kvga_rgb_from_6bit(frame, 0, 0));
    }
    scan();
    ck_assert_uint_eq(shown.raster.count, 0);
    ck_assert_uint_eq(shown_color(0, 6), kvga_rgb_from_6bit(2, 0, 0));
}
END_TEST

START_TEST(dac_writes_merge_with_the_list_and_do_not_pile_up)
{
    static const kvga_raster_change changes[] = {
        { 10, KVGA_RASTER_COLOR, 0, 0x000011 },
        { 30, KVGA_RASTER_COLOR, 0, 0x000033 },
    };
    kvga_vga_set_raster(vga, (kvga_raster){ changes, KV_COUNT(changes) });
    wait_for_lines(40);
    for (int red = 0; red < 64; red++)
        write_color(0, red);
    wait_for_retrace();
    ck_assert_uint_eq(shown.raster.count, 3);
    ck_assert_uint_eq(shown_color(9, 0), 0);
    ck_assert_uint_eq(shown_color(19, 0), 0x000011);
    ck_assert_uint_eq(shown_color(20, 0), 0xff0000);
    ck_assert_uint_eq(shown_color(30, 0), 0x000033);
}
END_TEST

START_TEST(resetting_the_attribute_port_does_not_end_frames)
{
    for (int frame = 0; frame < 1000; frame++) {
        write_attribute(0x13, 2);
        write_color(0, frame % 64);
        scan();
        ck_assert(shown.raster.count == 0 && retraces == 0);
    }
}
END_TEST

START_TEST(scrolling_is_smooth_with_the_pan_set_before_or_after_retrace)
{
    bool after = _i;
    noisy_memory();
    for (int x = 1; x < 12; x++) {
        write_start(x / 4);
        if (!after)
            write_attribute(0x13, x % 4 * 2);
        wait_for_retrace();
        if (after)
            write_attribute(0x13, x % 4 * 2);
        assert_row_from(0, after ? x - 1 : x);
    }
}
END_TEST

START_TEST(typed_calls_and_ports_share_the_registers)
{
    kvga_vga_show_page(vga, 1);
    kvga_vga_set_border(vga, 4);
    kvga_outb(vga, KVGA_PORT_CRTC, 0x0c);
    ck_assert_uint_eq(kvga_inw(vga, KVGA_PORT_CRTC), (16000 & 0xff00) | 0x0c);
    kvga_outb(vga, KVGA_PORT_ATTRIBUTE, 0x31);
    ck_assert_uint_eq(kvga_inb(vga, KVGA_PORT_ATTRIBUTE_READ), 4);

    uint8_t levels[3];
    kvga_vga_palette(vga)->colors[9] = 0xff8004;
    kvga_outb(vga, KVGA_PORT_DAC_READ, 9);
    kvga_insb(vga, KVGA_PORT_DAC_DATA, levels, 3);
    ck_assert_mem_eq(levels, "\x3f\x20\x01", 3);

    kvga_outw(vga, KVGA_PORT_SEQUENCER, 0x0402);
    kvga_vram_poke(vga, 16000 + 80, 77);
    ck_assert_int_eq(kvga_vga_page(vga, 1).pixels[322], 77);
}
END_TEST

START_TEST(the_overflow_bits_and_scan_doubling_give_the_height)
{
    static const uint16_t to_400x600[] = { 0x0011, 0x6301, 0xf007, 0x4009, 0x5712, 0x3213 };
    noisy_memory();
    for (size_t i = 0; i < KV_COUNT(to_400x600); i++)
        kvga_outw(vga, KVGA_PORT_CRTC, to_400x600[i]);
    scan();
    ck_assert(shown.w == 400 && shown.h == 600);
    assert_row_from(599, 599 * 400);

    kvga_outw(vga, KVGA_PORT_CRTC, 0xc209);
    ck_assert_int_eq(kvga_vga_screen(vga).h, 100);
}
END_TEST

START_TEST(byte_panning_adds_to_the_start_and_mode_13h_wraps_at_64k)
{
    set_mode((kvga_mode){ .chained = true });
    noisy_memory();
    write_start(WINDOW_SIZE / 4 - 80);
    kvga_outw(vga, KVGA_PORT_CRTC, 0x4008);
    scan();
    assert_row_from(1, 8);
}
END_TEST

START_TEST(screen_off_shows_black)
{
    kvga_outw(vga, KVGA_PORT_SEQUENCER, 0x2101);
    scan();
    ck_assert_uint_eq(shown_color(0, 15), 0);
    kvga_outw(vga, KVGA_PORT_SEQUENCER, 0x0101);
    scan();
    ck_assert_uint_eq(shown_color(0, 15), 0xffffff);
}
END_TEST

START_TEST(the_crtc_moves_with_the_monochrome_bit)
{
    ck_assert_uint_eq(kvga_inb(vga, 0x3b5), 0xff);
    kvga_outb(vga, KVGA_PORT_MISC_WRITE, 0x62);
    kvga_outw(vga, 0x3b4, 0x4309);
    kvga_outw(vga, KVGA_PORT_CRTC, 0x4009);
    ck_assert_int_eq(kvga_vga_screen(vga).h, 100);
}
END_TEST

static void random_access(uint64_t *seed)
{
    static const uint16_t indexed[] = { 0x3c4, 0x3ce, 0x3d4, 0x3d4, 0x3b4 };
    uint16_t port = random_between(seed, 0x3b0, 0x3df);
    uint16_t word = random_next(seed);
    uint8_t byte = random_next(seed);
    switch (random_between(seed, 0, 8)) {
    case 0:
        kvga_outb(vga, port, byte);
        break;
    case 1:
        kvga_inw(vga, port);
        break;
    case 2:
        kvga_vram_fill(vga, word, kvga_vram_peek(vga, ~word), byte);
        break;
    case 3:
        kvga_vram_copy(vga, word, random_next(seed), byte);
        break;
    case 4:
        kvga_inb(vga, KVGA_PORT_STATUS);
        write_color(byte, word);
        break;
    case 5:
        write_attribute(word & 0x1f, byte);
        kvga_vga_print(vga, byte, word >> 10, "text", byte);
        break;
    default:
        kvga_outw(vga, indexed[byte % KV_COUNT(indexed)], word & 0xff1f);
    }
}

/* The sanitizers are the main judge here. Each scan checks the size. */
START_TEST(random_traffic_always_gives_a_valid_frame)
{
    uint64_t seed = _i;
    for (int i = 0; i < 12000; i++)
        random_access(&seed);
    wait_for_retrace();
    ck_assert_int_gt(retraces, 1);
    for (size_t i = 1; i < shown.raster.count; i++)
        if (shown.raster.changes[i].row < shown.raster.changes[i - 1].row)
            ck_abort_msg("the frame's changes are out of order");
}
END_TEST

void add_tests(TCase *tests)
{
    add_vga_fixture(tests);
    tcase_add_test(tests, loops_end_with_no_callback_and_senseless_timing);
    tcase_add_test(tests, dac_writes_show_on_the_rows_where_they_were_made);
    tcase_add_test(tests, dac_writes_merge_with_the_list_and_do_not_pile_up);
    tcase_add_test(tests, resetting_the_attribute_port_does_not_end_frames);
    tcase_add_loop_test(tests, scrolling_is_smooth_with_the_pan_set_before_or_after_retrace, 0, 2);
    tcase_add_test(tests, typed_calls_and_ports_share_the_registers);
    tcase_add_test(tests, the_overflow_bits_and_scan_doubling_give_the_height);
    tcase_add_test(tests, byte_panning_adds_to_the_start_and_mode_13h_wraps_at_64k);
    tcase_add_test(tests, screen_off_shows_black);
    tcase_add_test(tests, the_crtc_moves_with_the_monochrome_bit);
    tcase_add_loop_test(tests, random_traffic_always_gives_a_valid_frame, 0, 4);
}
