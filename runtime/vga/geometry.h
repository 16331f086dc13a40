/* The one decoder that turns the registers into what scan-out needs. Its result is valid whatever
 * they hold. */
#pragma once

#include <kmsvga/error.h>

#include "runtime/vga/registers.h"

/* What the four bytes at an address mean. */
typedef enum kv_pixel_kind {
    KV_PIXELS_256,    /* Four pixels, a byte each. */
    KV_PIXELS_PLANAR, /* Eight, with a bit in each plane. */
    KV_PIXELS_CGA,    /* Eight, with two neighbouring bits in plane 0 or 1, and in 2 or 3. */
    KV_PIXELS_TEXT,   /* A character and its attribute. */
} kv_pixel_kind;

enum { KV_FIRST_BANK_BIT = 13 };

/* From the CRTC's address counter to an address. */
typedef struct kv_addressing {
    uint16_t mask;      /* The bits that come from the counter. */
    uint16_t bank_mask; /* Those that come from the row scan, as on a CGA. */
    uint8_t word_shift; /* 1 if it counts words, and else 0. */
    uint8_t wrap_bit;   /* Then this bit of it comes round to bit 0. */
    uint8_t slowness;   /* It steps once in 2 to this power of columns. */
} kv_addressing;

static inline uint16_t kv_address_of(kv_addressing how, uint32_t counter, unsigned row_scan)
{
    uint32_t address = counter << how.word_shift | (counter >> how.wrap_bit & how.word_shift);
    return (address & how.mask) | (row_scan << KV_FIRST_BANK_BIT & how.bank_mask);
}

/* A position is the address counter times KV_PLANES. With 256 colours it counts pixels. */
typedef struct kv_geometry {
    kv_pixel_kind kind;
    kv_addressing addressing;
    int dots; /* Pixels to a column: 4, 8 or 9. */
    int w, h; /* 1 to KVGA_VGA_MAX_SIZE. */

    /* These are in scan lines. */
    int scan_lines;
    int cell_height; /* From one step of the address to the next. */
    int row_height;  /* Of a row of pixels. It is less than a cell's in text and in CGA modes. */
    int grain;       /* The same, or less if the top cuts through a row. */
    int preset;      /* How far down its cell the first line is. */
    int split_line;  /* The first of the lower part. It may lie below the picture. */
    bool doubled;    /* The row scan steps on every second line. */

    uint32_t start, pitch; /* Positions. */
    int pan, split_pan;    /* In pixels. */

    uint8_t colors[KV_ATTR_COLORS]; /* The DAC index of each 4-bit colour. */
    bool plain;                     /* Pixels are bytes of memory, side by side and unchanged. */
} kv_geometry;

kv_geometry kv_decode_geometry(const kv_registers *registers);

/* Warns of each thing that the registers ask for and scan-out cannot show, unless its bit in
 * `warned` is set, and sets that. */
void kv_warn_of_unshown(const kv_registers *registers, const kvga_logger *logger, unsigned *warned);
