/* A set-up screen in mode 3, with no ports. Up and Down choose a line, and Left and Right change
 * it. */
#include <kmsvga/kmsvga.h>

enum { BLACK, BLUE, GREEN, CYAN, RED, MAGENTA, BROWN, GREY, DARK, YELLOW = 14, WHITE };
enum { PAPER = 16, BLINK = 0x80 }; /* An attribute is ink + PAPER * paper. */
enum { SHADE = 0xb1, SOLID = 0xdb, LINES = 4, CHOICES = 3 };

static const struct {
    const char *name, *choices[CHOICES];
} lines[LINES] = {
    { "Graphics", { "VGA, 256 colours", "EGA, 16 colours", "CGA, 4 colours" } },
    { "Music", { "AdLib ♫", "PC speaker ♪", "None" } },
    { "Controls", { "Keyboard", "Joystick", "Mouse" } },
    { "Difficulty", { "Gentle ♥♥♥", "Fair ♥♥", "Cruel ♥" } },
};

static void fill(kvga_vga *vga, kvga_rect area, uint8_t glyph, uint8_t attribute)
{
    kvga_vga_fill_cells(vga, area, (kvga_text_cell){ glyph, attribute });
}

static void draw_box(kvga_vga *vga, kvga_rect box, const char *title)
{
    uint8_t frame = WHITE + PAPER * BLUE;
    int right = box.x + box.w - 1, bottom = box.y + box.h - 1;
    fill(vga, (kvga_rect){ box.x + 2, box.y + 1, box.w, box.h }, SHADE, DARK);
    fill(vga, box, 0xcd, frame);
    fill(vga, (kvga_rect){ box.x, box.y + 1, box.w, box.h - 2 }, 0xba, frame);
    fill(vga, (kvga_rect){ box.x + 1, box.y + 1, box.w - 2, box.h - 2 }, ' ', frame);
    kvga_vga_print(vga, box.x, box.y, "╔", frame);
    kvga_vga_print(vga, right, box.y, "╗", frame);
    kvga_vga_print(vga, box.x, bottom, "╚", frame);
    kvga_vga_print(vga, right, bottom, "╝", frame);
    kvga_vga_print(vga, box.x + 3, box.y, title, YELLOW + PAPER * BLUE);
}

static void draw_screen(kvga_vga *vga)
{
    fill(vga, kvga_vga_text_area(vga), SHADE, CYAN + PAPER * BLUE);
    fill(vga, (kvga_rect){ 0, 24, 80, 1 }, ' ', PAPER * GREY);
    kvga_vga_print(vga, 2, 24, "↑↓ Choose  │  ←→ Change  │  Esc Leave", BLACK + PAPER * GREY);
    kvga_vga_print(vga, 67, 24, "Insert coin", BLINK + RED + PAPER * GREY);

    draw_box(vga, (kvga_rect){ 6, 2, 44, 2 * LINES + 3 }, " Set-up ");
    draw_box(vga, (kvga_rect){ 55, 2, 20, 20 }, " Code page ");
    for (int glyph = 0; glyph < 256; glyph++)
        fill(vga, (kvga_rect){ 57 + glyph % 16, 4 + glyph / 16, 1, 1 }, glyph, GREY + PAPER * BLUE);
    draw_box(vga, (kvga_rect){ 6, 16, 44, 6 }, " Colours ");
    for (int color = 0; color < 16; color++)
        fill(vga, (kvga_rect){ 12 + 2 * color, 18, 2, 2 }, SOLID, color);
}

static void draw_lines(kvga_vga *vga, int current, const int *chosen)
{
    for (int i = 0; i < LINES; i++) {
        uint8_t attribute = i == current ? BLACK + PAPER * GREY : WHITE + PAPER * BLUE;
        fill(vga, (kvga_rect){ 8, 4 + 2 * i, 40, 1 }, ' ', attribute);
        kvga_vga_print(vga, 10, 4 + 2 * i, lines[i].name, attribute);
        kvga_vga_print(vga, 26, 4 + 2 * i, lines[i].choices[chosen[i]], attribute);
    }
    kvga_vga_set_cursor(vga, 26, 4 + 2 * current);
}

int main(void)
{
    kvga_error error;
    kvga_app *app = kvga_app_open(&(kvga_app_desc){ .title = "Text mode" }, &error);
    if (!app)
        return kvga_error_report(&error);
    kvga_vga *vga = kvga_app_vga(app);
    kvga_vga_set_bios_mode(vga, 3, NULL);
    draw_screen(vga);

    int current = 0, chosen[LINES] = { 0 };
    while (kvga_app_frame(app)) {
        uint8_t pressed = kvga_app_pad(app, 0).pressed;
        current = (current + LINES + kvga_pad_dy(pressed)) % LINES;
        chosen[current] = (chosen[current] + CHOICES + kvga_pad_dx(pressed)) % CHOICES;
        draw_lines(vga, current, chosen);
    }
    return kvga_app_close(app, &error) ? 0 : kvga_error_report(&error);
}
