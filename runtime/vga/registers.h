/* The VGA's registers, and the fields that lie in them. */
#pragma once

#include "base/core.h"

enum { KV_PLANES = 4, KV_PLANE_SIZE = 1 << 16, KV_VGA_MEMORY = KV_PLANES * KV_PLANE_SIZE };
enum { KV_PITCH_UNIT = 2 * KV_PLANES }; /* The offset register counts pairs of addresses. */

/* The four bytes at one address, with plane 0 first in memory. */
typedef uint32_t kv_cell;

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "plane 0 is a cell's low byte");

enum {
    KV_SEQ_RESET,
    KV_SEQ_CLOCKING,
    KV_SEQ_MAP_MASK,
    KV_SEQ_FONTS,
    KV_SEQ_MEMORY_MODE,
    KV_SEQ_COUNT,
};

enum {
    KV_GC_SET_RESET,
    KV_GC_ENABLE_SET_RESET,
    KV_GC_COLOR_COMPARE,
    KV_GC_DATA_ROTATE,
    KV_GC_READ_MAP,
    KV_GC_MODE,
    KV_GC_MISC,
    KV_GC_COLOR_CARE,
    KV_GC_BIT_MASK,
    KV_GC_COUNT,
};

enum {
    KV_CRTC_H_DISPLAY_END = 0x01,
    KV_CRTC_H_BLANK_START = 0x02,
    KV_CRTC_OVERFLOW = 0x07,
    KV_CRTC_PRESET_ROW_SCAN = 0x08,
    KV_CRTC_MAX_SCAN_LINE = 0x09,
    KV_CRTC_CURSOR_START = 0x0a,
    KV_CRTC_CURSOR_END = 0x0b,
    KV_CRTC_START_HIGH = 0x0c,
    KV_CRTC_START_LOW = 0x0d,
    KV_CRTC_CURSOR_HIGH = 0x0e,
    KV_CRTC_CURSOR_LOW = 0x0f,
    KV_CRTC_V_RETRACE_END = 0x11,
    KV_CRTC_V_DISPLAY_END = 0x12,
    KV_CRTC_OFFSET = 0x13,
    KV_CRTC_UNDERLINE = 0x14,
    KV_CRTC_V_BLANK_START = 0x15,
    KV_CRTC_V_BLANK_END = 0x16,
    KV_CRTC_MODE = 0x17,
    KV_CRTC_LINE_COMPARE = 0x18,
    KV_CRTC_COUNT,
};

enum {
    KV_ATTR_COLORS = 0x10, /* The palette registers come first. */
    KV_ATTR_MODE = 0x10,
    KV_ATTR_OVERSCAN,
    KV_ATTR_PLANE_ENABLE,
    KV_ATTR_PEL_PANNING,
    KV_ATTR_COLOR_SELECT,
    KV_ATTR_COUNT,
};

typedef struct kv_registers {
    uint8_t sequencer[KV_SEQ_COUNT];
    uint8_t graphics[KV_GC_COUNT];
    uint8_t crtc[KV_CRTC_COUNT];
    uint8_t attribute[KV_ATTR_COUNT];
    uint8_t misc_output;
    uint8_t pel_mask;
} kv_registers;

/* What the BIOS leaves after setting mode 13h. */
extern const kv_registers kv_mode_13h;

typedef struct kv_field_piece {
    uint8_t offset; /* Of its register in kv_registers. */
    uint8_t first_bit, bits;
} kv_field_piece;

/* A value that is spread over the bits of several registers, or shares one. The least significant
 * piece comes first. Fields are constants, so reading one compiles to a few shifts. */
typedef struct kv_field {
    kv_field_piece low, middle, high;
} kv_field;

#define KV_SEQ(name) offsetof(kv_registers, sequencer[KV_SEQ_##name])
#define KV_GC(name) offsetof(kv_registers, graphics[KV_GC_##name])
#define KV_CRTC(name) offsetof(kv_registers, crtc[KV_CRTC_##name])
#define KV_ATTR(name) offsetof(kv_registers, attribute[KV_ATTR_##name])

/* clang-format off */
static const kv_field
    KV_FIELD_8_DOTS =          { { KV_SEQ(CLOCKING), 0, 1 } },
    KV_FIELD_SHIFT_LOAD =      { { KV_SEQ(CLOCKING), 2, 1 }, { KV_SEQ(CLOCKING), 4, 1 } },
    KV_FIELD_SCREEN_OFF =      { { KV_SEQ(CLOCKING), 5, 1 } },
    /* In steps of 8 KB, for text whose attribute has bit 3 clear, and set. */
    KV_FIELD_DIM_FONT =        { { KV_SEQ(FONTS), 4, 1 }, { KV_SEQ(FONTS), 0, 2 } },
    KV_FIELD_BRIGHT_FONT =     { { KV_SEQ(FONTS), 5, 1 }, { KV_SEQ(FONTS), 2, 2 } },
    KV_FIELD_NO_ODD_EVEN =     { { KV_SEQ(MEMORY_MODE), 2, 1 } },
    KV_FIELD_CHAIN_4 =         { { KV_SEQ(MEMORY_MODE), 3, 1 } },

    KV_FIELD_ROTATE =          { { KV_GC(DATA_ROTATE), 0, 3 } },
    KV_FIELD_OPERATION =       { { KV_GC(DATA_ROTATE), 3, 2 } },
    KV_FIELD_WRITE_MODE =      { { KV_GC(MODE), 0, 2 } },
    KV_FIELD_READ_MODE =       { { KV_GC(MODE), 3, 1 } },
    KV_FIELD_ODD_EVEN_READS =  { { KV_GC(MODE), 4, 1 } },
    KV_FIELD_SHIFT_2_BITS =    { { KV_GC(MODE), 5, 1 } },
    KV_FIELD_SHIFT_8_BITS =    { { KV_GC(MODE), 6, 1 } },
    KV_FIELD_CHAIN_ODD_EVEN =  { { KV_GC(MISC), 1, 1 } },
    KV_FIELD_MEMORY_MAP =      { { KV_GC(MISC), 2, 2 } },

    KV_FIELD_LAST_LINE =       { { KV_CRTC(V_DISPLAY_END), 0, 8 }, { KV_CRTC(OVERFLOW), 1, 1 },
                                 { KV_CRTC(OVERFLOW), 6, 1 } },
    KV_FIELD_BLANK_START =     { { KV_CRTC(V_BLANK_START), 0, 8 }, { KV_CRTC(OVERFLOW), 3, 1 },
                                 { KV_CRTC(MAX_SCAN_LINE), 5, 1 } },
    KV_FIELD_LINE_COMPARE =    { { KV_CRTC(LINE_COMPARE), 0, 8 }, { KV_CRTC(OVERFLOW), 4, 1 },
                                 { KV_CRTC(MAX_SCAN_LINE), 6, 1 } },
    KV_FIELD_PRESET_ROW_SCAN = { { KV_CRTC(PRESET_ROW_SCAN), 0, 5 } },
    KV_FIELD_BYTE_PANNING =    { { KV_CRTC(PRESET_ROW_SCAN), 5, 2 } },
    KV_FIELD_MAX_SCAN_LINE =   { { KV_CRTC(MAX_SCAN_LINE), 0, 5 } },
    KV_FIELD_SCAN_DOUBLING =   { { KV_CRTC(MAX_SCAN_LINE), 7, 1 } },
    KV_FIELD_CURSOR_TOP =      { { KV_CRTC(CURSOR_START), 0, 5 } },
    KV_FIELD_CURSOR_OFF =      { { KV_CRTC(CURSOR_START), 5, 1 } },
    KV_FIELD_CURSOR_BOTTOM =   { { KV_CRTC(CURSOR_END), 0, 5 } },
    KV_FIELD_CURSOR_SKEW =     { { KV_CRTC(CURSOR_END), 5, 2 } },
    KV_FIELD_START =           { { KV_CRTC(START_LOW), 0, 8 }, { KV_CRTC(START_HIGH), 0, 8 } },
    KV_FIELD_CURSOR =          { { KV_CRTC(CURSOR_LOW), 0, 8 }, { KV_CRTC(CURSOR_HIGH), 0, 8 } },
    KV_FIELD_PROTECT =         { { KV_CRTC(V_RETRACE_END), 7, 1 } },
    KV_FIELD_UNDERLINE =       { { KV_CRTC(UNDERLINE), 0, 5 } },
    KV_FIELD_COUNT_BY_4 =      { { KV_CRTC(UNDERLINE), 5, 1 } },
    KV_FIELD_DOUBLE_WORD =     { { KV_CRTC(UNDERLINE), 6, 1 } },
    /* Where one of these bits is clear, that of the row scan replaces address bit 13 or 14. */
    KV_FIELD_NO_BANKS =        { { KV_CRTC(MODE), 0, 2 } },
    KV_FIELD_LINE_PAIRS =      { { KV_CRTC(MODE), 2, 1 } },
    KV_FIELD_COUNT_BY_2 =      { { KV_CRTC(MODE), 3, 1 } },
    KV_FIELD_WRAP_AT_64K =     { { KV_CRTC(MODE), 5, 1 } },
    KV_FIELD_BYTE_MODE =       { { KV_CRTC(MODE), 6, 1 } },

    KV_FIELD_GRAPHICS =        { { KV_ATTR(MODE), 0, 1 } },
    KV_FIELD_LINE_GRAPHICS =   { { KV_ATTR(MODE), 2, 1 } },
    KV_FIELD_BLINK =           { { KV_ATTR(MODE), 3, 1 } },
    KV_FIELD_PAN_TOP_ONLY =    { { KV_ATTR(MODE), 5, 1 } },
    KV_FIELD_8_BIT_COLOR =     { { KV_ATTR(MODE), 6, 1 } },
    KV_FIELD_SELECT_4_BITS =   { { KV_ATTR(MODE), 7, 1 } },
    KV_FIELD_PAN =             { { KV_ATTR(PEL_PANNING), 0, 4 } }; /* In dots. */
/* clang-format on */

static inline unsigned kv_piece_get(const kv_registers *registers, kv_field_piece piece)
{
    return ((const uint8_t *)registers)[piece.offset] >> piece.first_bit & ((1U << piece.bits) - 1);
}

static inline unsigned kv_field_get(const kv_registers *registers, kv_field field)
{
    unsigned value = kv_piece_get(registers, field.high);
    value = value << field.middle.bits | kv_piece_get(registers, field.middle);
    return value << field.low.bits | kv_piece_get(registers, field.low);
}

/* Bits that the field has no room for are dropped. */
void kv_field_set(kv_registers *registers, kv_field field, unsigned value);
