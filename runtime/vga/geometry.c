#include "runtime/vga/geometry.h"

#include <kmsvga/vga.h>

#include "base/error.h"

enum { NIBBLE = 0x0f, NARROW_DOTS = 8, WIDE_DOTS = 9 };

/* Either of the two bits gives 256 colours, since code that sets a write mode often drops one. */
static kv_pixel_kind pixel_kind(const kv_registers *registers)
{
    if (kv_field_get(registers, KV_FIELD_SHIFT_8_BITS) ||
        kv_field_get(registers, KV_FIELD_8_BIT_COLOR))
        return KV_PIXELS_256;
    if (!kv_field_get(registers, KV_FIELD_GRAPHICS))
        return KV_PIXELS_TEXT;
    return kv_field_get(registers, KV_FIELD_SHIFT_2_BITS) ? KV_PIXELS_CGA : KV_PIXELS_PLANAR;
}

static int column_dots(const kv_registers *registers)
{
    kv_pixel_kind kind = pixel_kind(registers);
    if (kind == KV_PIXELS_256)
        return KV_PLANES;
    bool wide = kind == KV_PIXELS_TEXT && !kv_field_get(registers, KV_FIELD_8_DOTS);
    return wide ? WIDE_DOTS : NARROW_DOTS;
}

static int full_width(const kv_registers *registers)
{
    return (registers->crtc[KV_CRTC_H_DISPLAY_END] + 1) * column_dots(registers);
}

/* The vertical registers may count pairs of scan lines. Each names the last before its event. */
static int lines_before(const kv_registers *registers, unsigned last)
{
    return (int)(last + 1) << kv_field_get(registers, KV_FIELD_LINE_PAIRS);
}

/* Blanking ends at the next line whose low eight bits match. */
static bool blanking_ends_in_picture(const kv_registers *registers)
{
    unsigned start = kv_field_get(registers, KV_FIELD_BLANK_START);
    uint8_t length = registers->crtc[KV_CRTC_V_BLANK_END] - start;
    return start + length < kv_field_get(registers, KV_FIELD_LAST_LINE);
}

static int full_scan_lines(const kv_registers *registers)
{
    int last = kv_field_get(registers, KV_FIELD_LAST_LINE);
    if (!blanking_ends_in_picture(registers))
        last = kv_min(last, kv_field_get(registers, KV_FIELD_BLANK_START));
    return lines_before(registers, last);
}

static kv_addressing decode_addressing(const kv_registers *registers)
{
    bool double_words = kv_field_get(registers, KV_FIELD_DOUBLE_WORD);
    kv_addressing how = {
        .bank_mask = (kv_field_get(registers, KV_FIELD_NO_BANKS) ^ 3) << KV_FIRST_BANK_BIT,
        .word_shift = !double_words && !kv_field_get(registers, KV_FIELD_BYTE_MODE),
        .wrap_bit = kv_field_get(registers, KV_FIELD_WRAP_AT_64K) ? 15 : 13,
    };
    /* Mode 13h fetches every fourth address, and so reaches a quarter of memory. */
    how.mask = (double_words ? KV_PLANE_SIZE / KV_PLANES - 1 : KV_PLANE_SIZE - 1) & ~how.bank_mask;
    if (kv_field_get(registers, KV_FIELD_COUNT_BY_2))
        how.slowness = 1;
    else if (kv_field_get(registers, KV_FIELD_COUNT_BY_4))
        how.slowness = 2;
    return how;
}

static void decode_rows(kv_geometry *geometry, const kv_registers *registers)
{
    int doubling = kv_field_get(registers, KV_FIELD_SCAN_DOUBLING);
    geometry->doubled = doubling;
    geometry->scan_lines = kv_min(full_scan_lines(registers), KVGA_VGA_MAX_SIZE);
    geometry->cell_height = (kv_field_get(registers, KV_FIELD_MAX_SCAN_LINE) + 1) << doubling;
    geometry->preset = kv_field_get(registers, KV_FIELD_PRESET_ROW_SCAN) << doubling;

    bool cells_have_rows = geometry->kind == KV_PIXELS_TEXT || geometry->addressing.bank_mask;
    geometry->row_height = cells_have_rows ? 1 << doubling : geometry->cell_height;
    geometry->h = kv_max(geometry->scan_lines / geometry->row_height, 1);
    geometry->grain = geometry->preset ? 1 << doubling : geometry->row_height;

    /* A split inside a row starts at the next, so that sliding it never changes the frame's size.
     */
    int split_line = lines_before(registers, kv_field_get(registers, KV_FIELD_LINE_COMPARE));
    geometry->split_line = (split_line + geometry->grain - 1) / geometry->grain * geometry->grain;
}

/* With nine dots, 8 means none and 0 to 7 mean one more. A 256-colour pixel takes two dots. */
static int pan_pixels(const kv_registers *registers, int dots)
{
    int value = kv_field_get(registers, KV_FIELD_PAN);
    int pixels = value % NARROW_DOTS * dots / NARROW_DOTS;
    if (dots == WIDE_DOTS)
        pixels = value < NARROW_DOTS ? value + 1 : 0;
    return kv_field_get(registers, KV_FIELD_BYTE_PANNING) * dots + pixels;
}

/* Returns whether each colour's low four bits are its own number. */
static bool decode_colors(uint8_t colors[KV_ATTR_COLORS], const kv_registers *registers)
{
    const uint8_t *attribute = registers->attribute;
    uint8_t selected = attribute[KV_ATTR_COLOR_SELECT] << 4;
    uint8_t from_palette = kv_field_get(registers, KV_FIELD_SELECT_4_BITS) ? 0x0f : 0x3f;
    bool unchanged = true;
    for (int i = 0; i < KV_ATTR_COLORS; i++) {
        uint8_t entry = attribute[i & attribute[KV_ATTR_PLANE_ENABLE]];
        colors[i] = (entry & from_palette) | (selected & ~from_palette);
        unchanged &= (entry & NIBBLE) == i;
    }
    return unchanged;
}

kv_geometry kv_decode_geometry(const kv_registers *registers)
{
    kv_geometry geometry = {
        .kind = pixel_kind(registers),
        .addressing = decode_addressing(registers),
        .dots = column_dots(registers),
        .w = kv_min(full_width(registers), KVGA_VGA_MAX_SIZE),
        .start = kv_field_get(registers, KV_FIELD_START) * KV_PLANES,
        .pitch = registers->crtc[KV_CRTC_OFFSET] * KV_PITCH_UNIT,
    };
    decode_rows(&geometry, registers);
    geometry.pan = pan_pixels(registers, geometry.dots);
    geometry.split_pan = kv_field_get(registers, KV_FIELD_PAN_TOP_ONLY) ? 0 : geometry.pan;
    bool unchanged = decode_colors(geometry.colors, registers);
    kv_addressing how = geometry.addressing;
    bool linear = !how.bank_mask && !how.word_shift && !how.slowness;
    geometry.plain = geometry.kind == KV_PIXELS_256 && linear && unchanged;
    return geometry;
}

void kv_warn_of_unshown(const kv_registers *registers, const kvga_logger *logger, unsigned *warned)
{
    const uint8_t *crtc = registers->crtc;
    bool graphics = pixel_kind(registers) != KV_PIXELS_TEXT;
    const struct {
        bool asked;
        const char *what, *shown;
    } states[] = {
        { kv_field_get(registers, KV_FIELD_SHIFT_8_BITS) !=
              kv_field_get(registers, KV_FIELD_8_BIT_COLOR),
          "256 colours by only one of graphics 05 bit 6 and attribute 10 bit 6", "in 256 colours" },
        { full_width(registers) > KVGA_VGA_MAX_SIZE ||
              full_scan_lines(registers) > KVGA_VGA_MAX_SIZE,
          "over 1024 pixels or scan lines", "cut to that size" },
        { crtc[KV_CRTC_H_BLANK_START] < crtc[KV_CRTC_H_DISPLAY_END] ||
              blanking_ends_in_picture(registers),
          "a band of blanking inside the picture (CRTC 02, 15 and 16)", "whole" },
        { kv_field_get(registers, KV_FIELD_SHIFT_LOAD),
          "chained shift registers (sequencer 01 bits 2 and 4)", "with separate planes" },
        { graphics && !kv_field_get(registers, KV_FIELD_8_DOTS),
          "graphics with nine dots a column (sequencer 01 bit 0)", "with eight" },
        { graphics && kv_field_get(registers, KV_FIELD_BLINK),
          "graphics that blink (attribute 10 bit 3)", "steady" },
        { pixel_kind(registers) != KV_PIXELS_256 && kv_field_get(registers, KV_FIELD_DOUBLE_WORD),
          "double words with fewer than 256 colours (CRTC 14 bit 6)", "from bytes" },
    };
    for (size_t i = 0; i < KV_COUNT(states); i++) {
        if (!states[i].asked || *warned & 1U << i)
            continue;
        *warned |= 1U << i;
        kv_log(logger, KVGA_LOG_WARNING, "the VGA cannot show %s, so the picture is %s",
               states[i].what, states[i].shown);
    }
}
