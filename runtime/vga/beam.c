#include "runtime/vga/beam.h"

#include <string.h>

#include "base/divide.h"
#include "runtime/dsp/tier.h"
#include "runtime/vga/state.h"

/* In reads. The porches leave room for the reads that only reset the attribute controller, and let
 * a loop that has counted every scan line still see retrace begin. The front one's length varies,
 * so that a loop which looks for retrace in only some of its reads cannot miss it for ever. */
enum { BACK_PORCH = 64, READS_PER_LINE = 2, FRONT_PORCH = 32, PORCH_LENGTHS = 8 };

enum { IN_RETRACE = KVGA_STATUS_BLANK | KVGA_STATUS_RETRACE };

int kv_beam_lines_drawn(const kvga_vga *vga)
{
    const kv_beam *beam = &vga->beam;
    bool same_size = beam->w == vga->geometry.w && beam->scan_lines == vga->geometry.scan_lines;
    return same_size ? beam->sweep.line : 0;
}

/* The hardware takes a new start address at retrace, but a new pan at once. So smooth scrolling
 * sets the start, waits for retrace and then sets the pan, and this frame must show that pan with
 * the start from before the last retrace. Any other frame shows the newest start, without delay. */
KV_NOINLINE bool begin_drawing(kvga_vga *vga)
{
    kv_beam *beam = &vga->beam;
    const kv_geometry *geometry = &vga->geometry;
    if (!kv_array_reserve(&beam->lines, (size_t)geometry->w * geometry->scan_lines))
        return false;
    beam->w = geometry->w;
    beam->scan_lines = geometry->scan_lines;
    uint32_t start = beam->pan_follows_latch ? beam->latched_start : geometry->start;
    beam->sweep = kv_sweep_begin(vga, start);
    return true;
}

static bool is_on_grain(const kv_beam *beam, int line)
{
    return line == 0 || (beam->grain && line % beam->grain == 0);
}

/* With no memory for the lines, they are drawn as the frame ends. */
KV_NOINLINE void draw_until(kvga_vga *vga, int end)
{
    kv_beam *beam = &vga->beam;
    int line = kv_beam_lines_drawn(vga);
    if (line == 0 && !begin_drawing(vga))
        return;
    for (; line < end; line++) {
        uint8_t *pixels = beam->lines.items + line * beam->w;
        kv_sweep_step(vga, &beam->sweep, pixels);
        if (!is_on_grain(beam, line) && memcmp(pixels, pixels - beam->w, beam->w) != 0)
            beam->grain = kv_common_divisor(beam->grain, line);
    }
}

void kv_beam_rewind(kvga_vga *vga)
{
    kv_beam *beam = &vga->beam;
    if (beam->writes.count)
        memset(beam->latest_write, 0, sizeof beam->latest_write);
    beam->writes.count = 0;
    beam->position = beam->sweep.line = beam->grain = 0;
    beam->latched_start = vga->geometry.start;
    beam->pan_follows_latch = false;
    kv_retrace_end(vga);
}

static void enter_retrace(kvga_vga *vga)
{
    if (vga->on_retrace)
        vga->on_retrace(vga->retrace_user);
    kv_beam_rewind(vga);
    kv_retrace_begin(vga);
}

uint8_t kv_beam_advance(kvga_vga *vga)
{
    if (vga->retrace.reads && kv_retrace_lasts(vga))
        return IN_RETRACE;

    int in_picture = vga->beam.position++ - BACK_PORCH;
    int in_porch = in_picture - vga->geometry.scan_lines * READS_PER_LINE;
    if (in_porch >= FRONT_PORCH + (int)(vga->retrace.count % PORCH_LENGTHS)) {
        enter_retrace(vga);
        return IN_RETRACE;
    }
    if (in_porch == 0)
        kv_retrace_approach(vga);
    if (in_picture < 0 || in_porch >= 0)
        return KVGA_STATUS_BLANK;
    if (in_picture % READS_PER_LINE == 0)
        return 0;
    draw_until(vga, in_picture / READS_PER_LINE + 1);
    return KVGA_STATUS_BLANK;
}

/* Only the last write to an entry on a line can show, which bounds the list. */
static void note_write(kv_beam *beam, int line, uint8_t index, kvga_rgb color)
{
    uint32_t latest = beam->latest_write[index];
    kvga_raster_change change = { line, KVGA_RASTER_COLOR, index, (int32_t)color };
    if (latest && beam->writes.items[latest - 1].row >= line)
        beam->writes.items[latest - 1].value = change.value;
    else if (kv_array_add(&beam->writes, change))
        beam->latest_write[index] = beam->writes.count;
}

void kv_beam_write_dac(kvga_vga *vga, uint8_t index, kvga_rgb color)
{
    kv_beam *beam = &vga->beam;
    int line = (beam->position - BACK_PORCH) / READS_PER_LINE;
    if (line > 0) {
        beam->top.colors[index] = kv_beam_top_color(beam, &vga->dac, index);
        note_write(beam, line, index, color);
        if (line < vga->geometry.scan_lines && color != vga->dac.colors[index])
            beam->grain = kv_common_divisor(beam->grain, line);
    }
    vga->dac.colors[index] = color;
}
