/* The character generator: glyphs from plane 2, attributes, blinking, underline and the cursor. */
#include "runtime/dsp/tier.h"
#include "runtime/vga/line.h"
#include "runtime/vga/state.h"

enum { NIBBLE = 0x0f, GLYPH_W = 8 };
enum { BRIGHT = 0x08, BLINKS = 0x80, UNDERLINED = 0x01 };
enum { LINE_GRAPHICS = 0xc0, LINE_GRAPHICS_MASK = 0xe0 };

/* The frames for which each is on, and then off. */
enum { CURSOR_PHASE = 8, BLINK_PHASE = 16 };

/* Four dots, with the leftmost in bit 3, as a mask of four pixels. */
static const uint32_t dot_masks[] = {
    0x00000000, 0xff000000, 0x00ff0000, 0xffff0000, 0x0000ff00, 0xff00ff00, 0x00ffff00, 0xffffff00,
    0x000000ff, 0xff0000ff, 0x00ff00ff, 0xffff00ff, 0x0000ffff, 0xff00ffff, 0x00ffffff, 0xffffffff,
};

/* This line of glyph 0 of a font. */
static const uint8_t *font_line(const kvga_vga *vga, unsigned font, int row_scan)
{
    size_t address = font * KV_FONT_GLYPHS * KV_GLYPH_ROOM + row_scan;
    return vga->memory + address * KV_PLANES + KV_FONT_PLANE;
}

/* What is the same all along a line. */
typedef struct generator {
    const uint8_t *fonts[2];         /* For dim and bright characters. */
    uint32_t colors[KV_ATTR_COLORS]; /* Each four times over. */
    unsigned paper_mask;
    unsigned hidden; /* The attribute bit that hides a character in this frame, or 0. */
    bool joins;      /* Line graphics repeat their eighth dot. */
} generator;

static generator generator_for(const kvga_vga *vga, int row_scan)
{
    const kv_registers *registers = &vga->registers;
    unsigned blink_bit = kv_field_get(registers, KV_FIELD_BLINK) ? BLINKS : 0;
    generator pen = {
        .fonts = { font_line(vga, kv_field_get(registers, KV_FIELD_DIM_FONT), row_scan),
                   font_line(vga, kv_field_get(registers, KV_FIELD_BRIGHT_FONT), row_scan) },
        .paper_mask = NIBBLE & ~(blink_bit >> 4),
        .hidden = vga->frames / BLINK_PHASE % 2 ? blink_bit : 0,
        .joins = kv_field_get(registers, KV_FIELD_LINE_GRAPHICS),
    };
    for (int i = 0; i < KV_ATTR_COLORS; i++)
        pen.colors[i] = vga->geometry.colors[i] * 0x01010101U;
    return pen;
}

KV_INLINE void draw_character(const generator *pen, uint8_t *out, kv_cell cell, int dots)
{
    unsigned glyph = cell & UINT8_MAX, attribute = cell >> 8;
    unsigned bits = pen->fonts[attribute / BRIGHT % 2][glyph * KV_GLYPH_ROOM * KV_PLANES];
    uint32_t paper = pen->colors[attribute >> 4 & pen->paper_mask];
    uint32_t left = paper, right = paper, ninth = paper;
    if (bits && !(attribute & pen->hidden)) {
        uint32_t to_ink = paper ^ pen->colors[attribute & NIBBLE];
        left ^= to_ink & dot_masks[bits >> 4];
        right ^= to_ink & dot_masks[bits & NIBBLE];
        if ((glyph & LINE_GRAPHICS_MASK) == LINE_GRAPHICS && pen->joins)
            ninth = right >> 24;
    }
    memcpy(out, &left, sizeof left);
    memcpy(out + sizeof left, &right, sizeof right);
    if (dots > GLYPH_W)
        out[GLYPH_W] = (uint8_t)ninth;
}

static void underline(const generator *pen, uint8_t *out, const kv_cell *cells, int count, int dots)
{
    for (int i = 0; i < count; i++) {
        uint8_t attribute = (uint8_t)(cells[i] >> 8);
        if ((attribute & ~(BRIGHT | BLINKS)) == UNDERLINED && !(attribute & pen->hidden))
            memset(out + i * dots, (uint8_t)pen->colors[attribute & NIBBLE], dots);
    }
}

static bool shows_cursor(const kvga_vga *vga, unsigned row_scan)
{
    const kv_registers *registers = &vga->registers;
    return !kv_field_get(registers, KV_FIELD_CURSOR_OFF) && vga->frames / CURSOR_PHASE % 2 == 0 &&
           row_scan >= kv_field_get(registers, KV_FIELD_CURSOR_TOP) &&
           row_scan <= kv_field_get(registers, KV_FIELD_CURSOR_BOTTOM);
}

void kv_text_line_draw(const kvga_vga *vga, uint8_t *out, const kv_cell *cells, int count,
                       kv_line line)
{
    const kv_geometry *geometry = &vga->geometry;
    generator pen = generator_for(vga, line.row_scan);
    if (geometry->dots == GLYPH_W) {
        for (size_t i = 0; i < (size_t)count; i++)
            draw_character(&pen, out + i * GLYPH_W, cells[i], GLYPH_W);
    } else {
        for (size_t i = 0; i < (size_t)count; i++)
            draw_character(&pen, out + i * (GLYPH_W + 1), cells[i], GLYPH_W + 1);
    }
    if (line.row_scan == (int)kv_field_get(&vga->registers, KV_FIELD_UNDERLINE))
        underline(&pen, out, cells, count, geometry->dots);
    if (!shows_cursor(vga, line.row_scan))
        return;
    uint16_t column = kv_field_get(&vga->registers, KV_FIELD_CURSOR) - line.counter;
    int skewed = column + kv_field_get(&vga->registers, KV_FIELD_CURSOR_SKEW);
    if (skewed < count)
        memset(out + skewed * geometry->dots, geometry->colors[cells[skewed] >> 8 & NIBBLE],
               geometry->dots);
}
