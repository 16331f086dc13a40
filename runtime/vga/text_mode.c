/* The typed calls of the text modes. They go straight to memory, whatever the window is set to. */
#include <kmsvga/text_mode.h>

#include "base/error.h"
#include "runtime/draw/glyph.h"
#include "runtime/surface.h"
#include "runtime/vga/line.h"
#include "runtime/vga/state.h"

enum { GLYPH_W = 8, NO_UNDERLINE = 31 };

kvga_rect kvga_vga_text_area(const kvga_vga *vga)
{
    const kv_geometry *geometry = &vga->geometry;
    if (geometry->kind != KV_PIXELS_TEXT)
        return KV_NO_RECT;
    return (kvga_rect){ 0, 0, geometry->w / geometry->dots,
                        geometry->scan_lines / geometry->cell_height };
}

static bool has_cell(const kvga_vga *vga, int64_t column, int64_t row)
{
    kvga_rect area = kvga_vga_text_area(vga);
    return column >= 0 && column < area.w && row >= 0 && row < area.h;
}

static uint32_t counter_at(const kv_geometry *geometry, int column, int row)
{
    return (geometry->start + row * geometry->pitch) / KV_PLANES + column;
}

/* The glyph's number, and after it the attribute. */
static uint8_t *cell_at(const kvga_vga *vga, int column, int row)
{
    const kv_geometry *geometry = &vga->geometry;
    uint16_t address = kv_address_of(geometry->addressing, counter_at(geometry, column, row), 0);
    return vga->memory + address * KV_PLANES;
}

static void put_cell(kvga_vga *vga, int column, int row, kvga_text_cell cell)
{
    uint8_t *bytes = cell_at(vga, column, row);
    bytes[0] = cell.glyph;
    bytes[1] = cell.attribute;
}

kvga_text_cell kvga_vga_get_cell(const kvga_vga *vga, int column, int row)
{
    if (!has_cell(vga, column, row))
        return (kvga_text_cell){ 0 };
    const uint8_t *bytes = cell_at(vga, column, row);
    return (kvga_text_cell){ bytes[0], bytes[1] };
}

void kvga_vga_fill_cells(kvga_vga *vga, kvga_rect area, kvga_text_cell cell)
{
    area = kvga_rect_intersect(area, kvga_vga_text_area(vga));
    for (int row = area.y; row < area.y + area.h; row++)
        for (int column = area.x; column < area.x + area.w; column++)
            put_cell(vga, column, row, cell);
}

/* Its place in code page 437, or -1. */
static int glyph_number(uint32_t code_point)
{
    return kvga_font_glyph(&(kvga_font){ .count = KV_FONT_GLYPHS }, code_point);
}

void kvga_vga_print(kvga_vga *vga, int column, int row, const char *text, uint8_t attribute)
{
    for (int64_t x = column, y = row; *text;) {
        if (kv_ends_row(text)) {
            text = strchr(text, '\n') + 1;
            x = column;
            y++;
            continue;
        }
        int glyph = glyph_number(kv_utf8_next(&text));
        if (has_cell(vga, x, y))
            put_cell(vga, (int)x, (int)y, (kvga_text_cell){ glyph < 0 ? '?' : glyph, attribute });
        x++;
    }
}

void kvga_vga_set_cursor(kvga_vga *vga, int column, int row)
{
    bool shown = has_cell(vga, column, row);
    kv_field_set(&vga->registers, KV_FIELD_CURSOR_OFF, !shown);
    if (shown)
        kv_field_set(&vga->registers, KV_FIELD_CURSOR, counter_at(&vga->geometry, column, row));
}

void kvga_vga_set_blinking(kvga_vga *vga, bool on)
{
    if (vga->geometry.kind == KV_PIXELS_TEXT)
        kv_field_set(&vga->registers, KV_FIELD_BLINK, on);
}

/* A glyph that the font lacks is left blank. */
static void load_glyph(kvga_vga *vga, int number, const kvga_font *font, int64_t glyph)
{
    uint8_t *lines = vga->memory + number * KV_GLYPH_ROOM * KV_PLANES + KV_FONT_PLANE;
    for (int y = 0; y < KV_GLYPH_ROOM; y++)
        lines[y * KV_PLANES] =
            glyph < font->count && y < font->h ? font->bits[glyph * font->h + y] : 0;
}

/* A font that says which character each glyph shows is put in the order of code page 437. */
static void load_glyphs(kvga_vga *vga, const kvga_font *font)
{
    for (int number = 0; number < KV_FONT_GLYPHS; number++)
        load_glyph(vga, number, font, font->codes ? font->count : number);
    for (size_t i = 0; font->codes && i < font->code_count; i++) {
        int number = glyph_number(font->codes[i].code_point);
        if (number >= 0)
            load_glyph(vga, number, font, font->codes[i].glyph);
    }
}

bool kvga_vga_set_font(kvga_vga *vga, const kvga_font *font, kvga_error *error)
{
    if (vga->geometry.kind != KV_PIXELS_TEXT)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "only a text mode has a font: set BIOS mode 3 first");
    if (font->w < 1 || font->w > GLYPH_W || font->h < 1 || font->h > KV_GLYPH_ROOM)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "the font is %dx%d, and a text mode's is at most %dx%d", font->w, font->h,
                       GLYPH_W, KV_GLYPH_ROOM);
    load_glyphs(vga, font);

    /* The cursor is two lines high, with one below it in all but the smallest cells. */
    kv_registers *registers = &vga->registers;
    int last = font->h - 1, cursor_bottom = font->h > GLYPH_W ? last - 1 : last;
    registers->sequencer[KV_SEQ_FONTS] = 0;
    kv_field_set(registers, KV_FIELD_MAX_SCAN_LINE, last);
    kv_field_set(registers, KV_FIELD_CURSOR_TOP, kv_max(cursor_bottom - 1, 0));
    kv_field_set(registers, KV_FIELD_CURSOR_BOTTOM, cursor_bottom);
    if (kv_field_get(registers, KV_FIELD_UNDERLINE) != NO_UNDERLINE)
        kv_field_set(registers, KV_FIELD_UNDERLINE, last);
    vga->geometry = kv_decode_geometry(registers);
    return true;
}
