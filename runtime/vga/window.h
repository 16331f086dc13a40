/* The path between the CPU and video memory: planes, latches, write modes and read modes. */
#pragma once

#include "runtime/vga/registers.h"

/* The registers, decoded so that one operation on a cell serves all four planes. */
typedef struct kv_window {
    kv_cell latches;
    kv_cell map_mask, bit_mask;
    kv_cell set_reset, enable_set_reset;
    kv_cell color_compare, color_care;
    /* These four are 0 while writes are plain, and lie together so that one comparison tells. */
    uint8_t write_mode, operation, rotation;
    uint8_t masks; /* Whether set/reset or the bit mask replaces any bit. */
    uint8_t read_plane;
    bool compares; /* Read mode 1. */

    bool chained; /* The low two bits of an address choose the plane. */
    /* The segment is all of a window at A000, without odd/even addressing. Only the text and CGA
     * modes are otherwise, and an access then works the rest out from the registers. */
    bool direct;
    uint16_t segment; /* That the program's addresses are in. */
} kv_window;

/* Decodes everything, and puts the segment where the window is. */
void kv_window_reset(kv_window *window, const kv_registers *registers);
void kv_window_decode(kv_window *window, const kv_registers *registers);

/* One register, for those that programs change for every pixel. */
void kv_window_decode_map_mask(kv_window *window, const kv_registers *registers);
void kv_window_decode_graphics(kv_window *window, const kv_registers *registers, int index);
