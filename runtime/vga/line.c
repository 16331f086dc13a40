#include "runtime/vga/line.h"

#include "runtime/dsp/planar.h"
#include "runtime/vga/state.h"

/* Panning brings in part of one more column. */
enum { MAX_COLUMNS = UINT8_MAX + 2, MAX_DOTS = 9, NIBBLE = 0x0f };

/* The cells of `count` columns: in memory itself if they lie side by side, and else in `room`. */
static const kv_cell *fetch(const kvga_vga *vga, kv_cell *room, int count, kv_line line)
{
    const kv_cell *memory = (const kv_cell *)vga->memory;
    kv_addressing how = vga->geometry.addressing;
    int first = kv_address_of(how, line.counter, line.row_scan);
    int last = kv_address_of(how, line.counter + count - 1, line.row_scan);
    if (how.slowness || last - first != (count - 1) << how.word_shift) {
        for (int i = 0; i < count; i++)
            room[i] = memory[kv_address_of(how, line.counter + (i >> how.slowness), line.row_scan)];
        return room;
    }
    if (!how.word_shift)
        return memory + first;
    for (ptrdiff_t i = 0; i < count; i++)
        room[i] = memory[first + 2 * i];
    return room;
}

/* The attribute controller takes a byte as two colours, and keeps four bits of each. */
static void draw_256(const kv_geometry *geometry, uint8_t *out, const kv_cell *cells, int count)
{
    const uint8_t *colors = geometry->colors;
    if (geometry->plain) {
        memcpy(out, cells, count * sizeof *cells);
        return;
    }
    for (int i = 0; i < count; i++) {
        for (int plane = 0; plane < KV_PLANES; plane++) {
            uint8_t byte = (uint8_t)(cells[i] >> 8 * plane);
            *out++ = colors[byte >> 4] << 4 | (colors[byte & NIBBLE] & NIBBLE);
        }
    }
}

/* Planes 0 and 2 give the first four pixels, and 1 and 3 the rest. */
static void draw_cga(uint8_t *out, const kv_cell *cells, int count, const uint8_t *colors)
{
    for (int i = 0; i < count; i++, out += 8) {
        kv_cell cell = cells[i];
        kv_cell even = (cell >> 2 & 0x3333) | (cell >> 16 & 0xcccc);
        kv_cell odd = (cell & 0x3333) | (cell >> 14 & 0xcccc);
#pragma GCC unroll 4
        for (int pair = 0; pair < 4; pair++) {
            int shift = 4 * (pair ^ 1);
            out[2 * pair] = colors[even >> shift & NIBBLE];
            out[2 * pair + 1] = colors[odd >> shift & NIBBLE];
        }
    }
}

static void draw_columns(const kvga_vga *vga, uint8_t *out, int count, kv_line line)
{
    const kv_geometry *geometry = &vga->geometry;
    kv_cell room[MAX_COLUMNS];
    const kv_cell *cells = fetch(vga, room, count, line);
    switch (geometry->kind) {
    case KV_PIXELS_256:
        draw_256(geometry, out, cells, count);
        break;
    case KV_PIXELS_PLANAR:
        kv_planar_kernels.to_indexed(out, cells, count, geometry->colors);
        break;
    case KV_PIXELS_CGA:
        draw_cga(out, cells, count, geometry->colors);
        break;
    case KV_PIXELS_TEXT:
        kv_text_line_draw(vga, out, cells, count, line);
        break;
    }
}

void kv_line_draw(const kvga_vga *vga, uint8_t *out, int w, kv_line line)
{
    int dots = vga->geometry.dots;
    int count = (line.skip + w + dots - 1) / dots;
    if (!kv_palette_is_in_use(&vga->ports)) {
        memset(out, vga->registers.attribute[KV_ATTR_OVERSCAN], w);
    } else if (count * dots == w) {
        draw_columns(vga, out, count, line);
    } else {
        uint8_t whole[MAX_COLUMNS * MAX_DOTS];
        draw_columns(vga, whole, count, line);
        memcpy(out, whole + line.skip, w);
    }
}
