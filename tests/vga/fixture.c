#include "tests/vga/fixture.h"

kvga_vga *vga;
kvga_frame shown;
int retraces;

static uint8_t *memory;

static void on_retrace(void *user)
{
    ++*(int *)user;
    scan();
}

static void set_up(void)
{
    vga = kvga_vga_create(NULL);
    ck_assert_ptr_nonnull(vga);
    memory = kvga_vga_page(vga, 0).pixels;
    retraces = 0;
    kvga_vga_on_retrace(vga, on_retrace, &retraces);
}

static void tear_down(void)
{
    kvga_vga_destroy(vga);
}

void add_vga_fixture(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
}

void set_mode(kvga_mode mode)
{
    kvga_error error = { 0 };
    ck_assert_msg(kvga_vga_set_mode(vga, &mode, &error), "%s", error.message);
}

uint8_t *noisy_memory(void)
{
    uint64_t seed = 1;
    random_bytes(&seed, memory, MEMORY_SIZE);
    return memory;
}

void scan(void)
{
    static uint8_t pixels[KVGA_VGA_MAX_SIZE * KVGA_VGA_MAX_SIZE];
    kvga_rect screen = kvga_vga_screen(vga);
    ck_assert(screen.w > 0 && screen.w <= KVGA_VGA_MAX_SIZE);
    ck_assert(screen.h > 0 && screen.h <= KVGA_VGA_MAX_SIZE);
    shown = kvga_vga_scan(vga, &(kvga_surface){ pixels, screen.w, screen.h });
}

const uint8_t *shown_row(int y)
{
    return (const uint8_t *)shown.pixels + y * shown.stride;
}

kvga_rgb shown_color(int y, uint8_t index)
{
    kvga_rgb color = shown.palette->colors[index];
    for (size_t i = 0; i < shown.raster.count && shown.raster.changes[i].row <= y; i++) {
        const kvga_raster_change *change = &shown.raster.changes[i];
        if (change->target == KVGA_RASTER_COLOR && change->index == index)
            color = change->value;
    }
    return color;
}

void assert_row_from(int y, int64_t position)
{
    for (int x = 0; x < shown.w; x++)
        if (shown_row(y)[x] != memory[(uint64_t)(position + x) % MEMORY_SIZE])
            ck_abort_msg("pixel (%d, %d) is from the wrong place", x, y);
}

void poll_until(uint8_t bit, bool set)
{
    enum { MANY_FRAMES = 10000 };
    for (int reads = 0; (bool)(kvga_inb(vga, KVGA_PORT_STATUS) & bit) != set; reads++)
        if (reads > MANY_FRAMES)
            ck_abort_msg("the polling loop does not end");
}

void wait_for_retrace(void)
{
    poll_until(KVGA_STATUS_RETRACE, false);
    poll_until(KVGA_STATUS_RETRACE, true);
}

void write_color(uint8_t index, uint8_t red)
{
    kvga_outb(vga, KVGA_PORT_DAC_WRITE, index);
    kvga_outsb(vga, KVGA_PORT_DAC_DATA, (uint8_t[]){ red, 0, 0 }, 3);
}

void write_start(uint16_t address)
{
    kvga_outw(vga, KVGA_PORT_CRTC, (address & 0xff00) | 0x0c);
    kvga_outw(vga, KVGA_PORT_CRTC, (address & 0x00ff) << 8 | 0x0d);
}

void write_attribute(uint8_t index, uint8_t value)
{
    kvga_inb(vga, KVGA_PORT_STATUS);
    kvga_outsb(vga, KVGA_PORT_ATTRIBUTE, (uint8_t[]){ 0x20 | index, value }, 2);
}

void wait_for_lines(int count)
{
    for (int i = 0; i < count; i++) {
        poll_until(KVGA_STATUS_BLANK, false);
        poll_until(KVGA_STATUS_BLANK, true);
    }
}
