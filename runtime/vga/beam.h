/* The virtual beam. It has no clock: each read of the status port moves it on by half a scan line,
 * so every polling loop ends, and at the same place on every machine. */
#pragma once

#include <kmsvga/ports.h>

#include "base/array.h"
#include "runtime/vga/registers.h"

/* It keeps its memory from frame to frame. */
typedef KV_ARRAY(kvga_raster_change) kv_change_list;

typedef struct kv_beam {
    int position; /* Reads since the last retrace. */
    /* The DAC writes made since the picture began, and for each entry written, 1 + the place of its
     * latest write in that list, and the colour that it had at the top. */
    kv_change_list writes;
    uint32_t latest_write[KVGA_COLORS];
    kvga_palette top;
} kv_beam;

/* Returns the status bits. After KVGA_STATUS_RETRACE the caller rewinds the beam. */
uint8_t kv_beam_advance(kv_beam *beam, int scan_lines);
void kv_beam_rewind(kv_beam *beam);

/* Sets a DAC entry, and notes how far down the picture that was. */
void kv_beam_write_dac(kv_beam *beam, const kv_geometry *geometry, kvga_palette *dac, uint8_t index,
                       kvga_rgb color);

/* The colour that a DAC entry had at the top of the picture. */
static inline kvga_rgb kv_beam_top_color(const kv_beam *beam, const kvga_palette *dac,
                                         uint8_t index)
{
    return (beam->latest_write[index] ? &beam->top : dac)->colors[index];
}
