/* A side-scroller in mode 0Dh, as EGA games did it: a level four screens wide in video memory,
 * moved by the start address and pel panning, above a status bar that the split holds still.
 * The robot runs by itself. Left and Right turn it round, and B1 makes it jump. */
#include <kmsvga/kmsvga.h>

#include <stdlib.h>

enum { W = 320, LEVEL_W = 4 * W, LEVEL_H = 184, BAR_H = 16, GROUND = 152, SIZE = 16 };
enum { PITCH = LEVEL_W / 8, LEVEL = BAR_H * PITCH, SPARE_LEVEL = LEVEL + LEVEL_H * PITCH };
enum { BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY, DARK, BRIGHT = 8, YELLOW = 14, WHITE };

static const char robot[SIZE][SIZE + 1] = {
    "       cc       ", "       00       ", "   0000000000   ", "  0ffffffff770  ",
    "  0f77000000000 ", "  0f7700b00b000 ", "  0f77000000000 ", "  077777777780  ",
    "   0000000000   ", "  0e0cccccc40e0 ", "  0e0cceecc40e0 ", "   00cccccc400  ",
    "    044444440   ", "    0880 0880   ", "    07770 7770  ", "    00000 0000  ",
};

static kvga_vga *vga;

static void set_register(uint16_t port, int index, int value)
{
    kvga_outw(vga, port, value << 8 | index);
}

static void set_attribute(int index, int value)
{
    kvga_inb(vga, KVGA_PORT_STATUS);
    kvga_outsb(vga, KVGA_PORT_ATTRIBUTE, (uint8_t[]){ 0x20 | index, value }, 2);
}

/* In write mode 2 the byte is a colour, and the latches keep the pixels outside the bit mask. */
static void paint(int address, int pixels, int color)
{
    set_register(KVGA_PORT_GRAPHICS, 0x08, pixels);
    kvga_vram_peek(vga, address);
    kvga_vram_poke(vga, address, color);
}

static void plot(int x, int y, int color)
{
    paint(LEVEL + y * PITCH + x / 8, 0x80 >> x % 8, color);
}

/* In write mode 1, each byte that is copied moves eight pixels. */
static void copy_rows(int to, int from, int first, int count)
{
    set_register(KVGA_PORT_GRAPHICS, 0x05, 1);
    kvga_vram_copy(vga, to + first * PITCH, from + first * PITCH, count * PITCH);
    set_register(KVGA_PORT_GRAPHICS, 0x05, 2);
}

static int wave(int x, int length, int height)
{
    return kvga_sin(x * 4 * KVGA_QUARTER_TURN / length) * height / KVGA_FIXED_ONE;
}

static int scenery(int x, int y)
{
    bool dither = (x + y) % 2;
    int peak = 40 + abs((x + 50) % 190 - 95) * 2 / 3 + wave(x, 31, 2), tree = abs(x % 112 - 56);
    if (y >= GROUND + 4)
        return y % 7 == 2 || (x + (y - 2) / 7 * 8) % 16 == 0 ? BLACK : y % 7 == 3 ? BROWN : RED;
    if (y >= GROUND)
        return y < GROUND + 2 + dither ? BRIGHT + GREEN : BLACK;
    if (y > 92 && y < 140 && tree < (y - 92) / 4 + (y - 92) % 12 / 2)
        return x % 112 < 56 || dither ? GREEN : BLACK;
    if (y >= 140 && tree < 3)
        return BROWN;
    if (y > 126 + wave(x, 230, 9) + wave(x, 83, 4))
        return dither ? GREEN : BRIGHT + GREEN;
    if (y > peak)
        return y < 60 + wave(x, 13, 3) ? WHITE : (x + 50) % 190 < 95 ? GREY : DARK;
    return y + 12 * dither < 24 ? BRIGHT + BLUE : y + 12 * dither < 72 ? CYAN : BRIGHT + CYAN;
}

static void draw_level(void)
{
    static const char title[] = "MODE 0Dh    16 COLOURS    4 BIT PLANES";
    set_register(KVGA_PORT_CRTC, 0x13, PITCH / 2);
    set_register(KVGA_PORT_GRAPHICS, 0x05, 2);
    kvga_vga_set_split(vga, LEVEL_H);
    kvga_vram_fill(vga, 0, BLUE, LEVEL);
    for (int i = 0; title[i]; i++)
        for (int y = 0; y < 8; y++)
            paint((4 + y) * PITCH + 1 + i, kvga_font_8x8.bits[title[i] * 8 + y], YELLOW);
    for (int y = 0; y < LEVEL_H; y++)
        for (int x = 0; x < LEVEL_W; x++)
            plot(x, y, scenery(x, y));
    copy_rows(SPARE_LEVEL, LEVEL, 0, LEVEL_H);
}

static void draw_robot(int x, int y, bool faces_left)
{
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            char digit = robot[row][faces_left ? SIZE - 1 - column : column];
            if (digit != ' ')
                plot(x + column, y + row, digit <= '9' ? digit - '0' : digit - 'a' + 10);
        }
    }
}

static void scroll_to(int x)
{
    x = x < 0 ? 0 : x > LEVEL_W - W ? LEVEL_W - W : x;
    set_register(KVGA_PORT_CRTC, 0x0c, (LEVEL + x / 8) >> 8);
    set_register(KVGA_PORT_CRTC, 0x0d, (LEVEL + x / 8) & 0xff);
    set_attribute(0x13, x % 8);
}

int main(void)
{
    kvga_error error;
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .title = "EGA scroller" }, &error);
    if (!app)
        return kvga_error_report(&error);
    vga = kvga_app_vga(app);
    kvga_vga_set_bios_mode(vga, 0x0d, NULL);
    draw_level();

    int x = W / 2 + 1, step = 2, height = 0, rise = 0;
    while (kvga_app_frame(app)) {
        kvga_pad pad = kvga_app_pad(app, 0);
        copy_rows(LEVEL, SPARE_LEVEL, GROUND - SIZE - height, SIZE);
        step = kvga_pad_dx(pad.held) ? 2 * kvga_pad_dx(pad.held) : step;
        step = x + step < 0 || x + step > LEVEL_W - SIZE ? -step : step;
        x += step;
        rise = height > 0 ? rise - 1 : pad.pressed & KVGA_PAD_B1 ? 9 : 0;
        height += rise;
        draw_robot(x, GROUND - SIZE - height, step < 0);
        scroll_to(x - W / 2);
    }
    return kvga_app_close(app, &error) ? 0 : kvga_error_report(&error);
}
