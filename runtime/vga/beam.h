/* The virtual beam. It has no clock: each read of the status port moves it on by half a scan line,
 * so every polling loop ends, and at the same place on every machine. It draws each line that it
 * passes, so whatever a program changes shows from the line that it has counted to. */
#pragma once

#include <kmsvga/ports.h>

#include "base/array.h"
#include "runtime/vga/sweep.h"

/* It keeps its memory from frame to frame. */
typedef KV_ARRAY(kvga_raster_change) kv_change_list;

typedef struct kv_beam {
    int position; /* Reads since the last retrace. */

    /* The scan lines that it has drawn, and the size of the picture that they are part of. */
    kv_sweep sweep;
    KV_ARRAY(uint8_t) lines;
    int w, scan_lines;
    int grain; /* Lines differ from the one above only at its multiples; 0 if none does. */

    /* The DAC writes made since the picture began, by scan line, and for each entry written, 1 +
     * the place of its latest write in that list, and the colour that it had at the top. */
    kv_change_list writes;
    uint32_t latest_write[KVGA_COLORS];
    kvga_palette top;

    uint32_t latched_start; /* The start position at the last retrace. */
    bool pan_follows_latch; /* The pan was last set while that was still the start. */
} kv_beam;

/* One read of the status port. Returns its bits. */
uint8_t kv_beam_advance(kvga_vga *vga);

/* Takes the beam to the start of a new frame. */
void kv_beam_rewind(kvga_vga *vga);

/* The scan lines that the beam has drawn of the picture as it now is. */
int kv_beam_lines_drawn(const kvga_vga *vga);

/* Sets a DAC entry, and notes how far down the picture that was. */
void kv_beam_write_dac(kvga_vga *vga, uint8_t index, kvga_rgb color);

/* The colour that a DAC entry had at the top of the picture. */
static inline kvga_rgb kv_beam_top_color(const kv_beam *beam, const kvga_palette *dac,
                                         uint8_t index)
{
    return (beam->latest_write[index] ? &beam->top : dac)->colors[index];
}
