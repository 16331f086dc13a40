#include "runtime/vga/beam.h"

#include <string.h>

/* In reads. The porches leave room for the reads that only reset the attribute controller, and let
 * a loop that has counted every scan line still see retrace begin. Retrace itself lasts one read,
 * so a loop that does not first wait for its end still runs once a frame. */
enum { BACK_PORCH = 64, READS_PER_LINE = 2, FRONT_PORCH = 32 };

uint8_t kv_beam_advance(kv_beam *beam, int scan_lines)
{
    int in_picture = beam->position++ - BACK_PORCH;
    int picture_end = scan_lines * READS_PER_LINE;
    if (in_picture >= picture_end + FRONT_PORCH)
        return KVGA_STATUS_BLANK | KVGA_STATUS_RETRACE;
    if (in_picture < 0 || in_picture >= picture_end)
        return KVGA_STATUS_BLANK;
    return in_picture % READS_PER_LINE ? KVGA_STATUS_BLANK : 0;
}

void kv_beam_rewind(kv_beam *beam)
{
    if (beam->writes.count)
        memset(beam->latest_write, 0, sizeof beam->latest_write);
    beam->writes.count = 0;
    beam->position = 0;
}

/* Only the last write to an entry on a row can show, which bounds the list. */
static void note_write(kv_beam *beam, int row, uint8_t index, kvga_rgb color)
{
    uint32_t latest = beam->latest_write[index];
    kvga_raster_change change = { row, KVGA_RASTER_COLOR, index, (int32_t)color };
    if (latest && beam->writes.items[latest - 1].row >= row)
        beam->writes.items[latest - 1].value = change.value;
    else if (kv_array_add(&beam->writes, change))
        beam->latest_write[index] = beam->writes.count;
}

void kv_beam_write_dac(kv_beam *beam, const kv_geometry *geometry, kvga_palette *dac, uint8_t index,
                       kvga_rgb color)
{
    int lines_done = (beam->position - BACK_PORCH) / READS_PER_LINE;
    if (lines_done > 0) {
        /* A row shows the colours of its first scan line. */
        int row = (lines_done + geometry->cell_height - 1) / geometry->cell_height;
        beam->top.colors[index] = kv_beam_top_color(beam, dac, index);
        note_write(beam, row, index, color);
    }
    dac->colors[index] = color;
}
