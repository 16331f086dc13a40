/* The VGA's registers, and the one decoder that turns them into a picture's geometry. */
#pragma once

#include "base/core.h"

enum { KV_PLANES = 4, KV_PLANE_SIZE = 1 << 16, KV_VGA_MEMORY = KV_PLANES * KV_PLANE_SIZE };
enum { KV_PITCH_UNIT = 2 * KV_PLANES }; /* The offset register counts pairs of addresses. */

enum {
    KV_SEQ_CLOCKING = 0x01,
    KV_SEQ_MAP_MASK = 0x02,
    KV_SEQ_MEMORY_MODE = 0x04,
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
    KV_CRTC_OVERFLOW = 0x07,
    KV_CRTC_PRESET_ROW_SCAN = 0x08,
    KV_CRTC_MAX_SCAN_LINE = 0x09,
    KV_CRTC_START_HIGH = 0x0c,
    KV_CRTC_START_LOW = 0x0d,
    KV_CRTC_V_RETRACE_END = 0x11,
    KV_CRTC_V_DISPLAY_END = 0x12,
    KV_CRTC_OFFSET = 0x13,
    KV_CRTC_UNDERLINE = 0x14,
    KV_CRTC_MODE = 0x17,
    KV_CRTC_LINE_COMPARE = 0x18,
    KV_CRTC_COUNT,
};

enum {
    KV_ATTR_MODE = 0x10,
    KV_ATTR_OVERSCAN = 0x11,
    KV_ATTR_PEL_PANNING = 0x13,
    KV_ATTR_COUNT = 0x15,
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

/* Values that are spread over the bits of several registers, or share one. */
typedef enum kv_field {
    KV_FIELD_CHAIN_4,
    KV_FIELD_SCREEN_OFF,
    KV_FIELD_ROTATE,
    KV_FIELD_OPERATION,
    KV_FIELD_WRITE_MODE,
    KV_FIELD_READ_MODE,
    KV_FIELD_LAST_LINE,
    KV_FIELD_LINE_COMPARE,
    KV_FIELD_MAX_SCAN_LINE,
    KV_FIELD_SCAN_DOUBLING,
    KV_FIELD_START,
    KV_FIELD_BYTE_PANNING,
    KV_FIELD_DOUBLE_WORD,
    KV_FIELD_BYTE_MODE,
    KV_FIELD_PROTECT,
    KV_FIELD_PAN,
    KV_FIELD_PAN_TOP_ONLY,
} kv_field;

unsigned kv_field_get(const kv_registers *registers, kv_field field);

/* Bits that the field has no room for are dropped. */
void kv_field_set(kv_registers *registers, kv_field field, unsigned value);

/* Valid whatever the registers hold. Positions are in pixels from the start of memory. */
typedef struct kv_geometry {
    int w, h; /* 1 to KVGA_VGA_MAX_SIZE. */
    int scan_lines;
    int cell_height; /* Scan lines a row. */
    int split_row;   /* The first row of the lower part; h if there is none. */
    uint32_t start, split_start;
    uint32_t pitch;
    uint32_t wrap; /* A power of two, no larger than memory: where fetching goes back to 0. */
} kv_geometry;

kv_geometry kv_decode_geometry(const kv_registers *registers);
