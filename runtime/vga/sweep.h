/* The way down the picture: the CRTC's counters, the split and the raster list's scrolling. A sweep
 * can stop at any line, and go on later with whatever the registers and memory then hold. */
#pragma once

#include <kmsvga/vga.h>

/* Positions are unsigned, so they wrap as the hardware's do. */
typedef struct kv_sweep {
    int line;      /* The next to be drawn. */
    int cell_line; /* How far down its cell that is, in scan lines. */
    uint32_t position;
    bool below_split;

    /* For the raster list. */
    size_t changes_done;
    uint32_t page_corner, x;
    uint32_t pitch;
    bool has_pitch;
} kv_sweep;

/* At the top of the picture, which shows the position `start`. */
kv_sweep kv_sweep_begin(const kvga_vga *vga, uint32_t start);

/* Draws the next line, at the picture's whole width. */
void kv_sweep_step(const kvga_vga *vga, kv_sweep *at, uint8_t *out);

/* Goes on to the line `end`. Row y of the picture gets line y * step. */
void kv_sweep_draw(const kvga_vga *vga, kv_sweep *at, const kvga_surface *picture, int step,
                   int end);
