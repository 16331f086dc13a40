/* The end of a frame: the rest of its lines, and its colours. */
#include "runtime/vga/scan.h"

#include <string.h>

#include "base/divide.h"
#include "runtime/surface.h"
#include "runtime/vga/state.h"

int kv_vga_rows(const kvga_vga *vga)
{
    return vga->geometry.h;
}

/* The most scan lines that a row of the frame can stand for, with nothing lost. */
static int exact_step(const kvga_vga *vga)
{
    return kv_common_divisor(vga->geometry.grain, vga->beam.grain);
}

static kvga_rect screen_at(const kv_geometry *geometry, int step)
{
    return (kvga_rect){ 0, 0, geometry->w, kv_max(geometry->scan_lines / step, 1) };
}

kvga_rect kvga_vga_screen(const kvga_vga *vga)
{
    return screen_at(&vga->geometry, exact_step(vga));
}

static void draw(const kvga_vga *vga, const kvga_surface *picture, int step)
{
    const kv_beam *beam = &vga->beam;
    int drawn = kv_beam_lines_drawn(vga);
    for (int y = 0; y < picture->h && y * step < drawn; y++)
        memcpy(picture->pixels + y * kv_stride(picture), beam->lines.items + y * step * beam->w,
               picture->w);
    kv_sweep rest = drawn ? beam->sweep : kv_sweep_begin(vga, vga->geometry.start);
    kv_sweep_draw(vga, &rest, picture, step, picture->h * step);
}

/* Changes the colour of every pixel value that the pel mask takes to this DAC entry. */
static void add_color_change(kvga_vga *vga, int row, const kvga_raster_change *change)
{
    uint8_t ignored = ~vga->registers.pel_mask;
    if (change->target != KVGA_RASTER_COLOR || change->index & ignored)
        return;
    uint8_t bits = 0;
    do {
        kvga_raster_change alias = { row, KVGA_RASTER_COLOR, change->index | bits, change->value };
        kv_array_add(&vga->frame_changes, alias);
        bits = (bits - ignored) & ignored; /* The next subset of the ignored bits. */
    } while (bits);
}

static int listed_line(const kvga_vga *vga, size_t i)
{
    return kv_clamp(vga->raster.changes[i].row, 0, KVGA_VGA_MAX_SIZE) * vga->geometry.row_height;
}

/* The program's list and the DAC writes made in mid-frame, as one list. A row of the frame shows
 * the colours of its first scan line. */
static kvga_raster merge_color_changes(kvga_vga *vga, int step)
{
    kvga_raster listed = vga->raster;
    const kv_change_list *written = &vga->beam.writes;
    if (!written->count && vga->registers.pel_mask == UINT8_MAX && step == vga->geometry.row_height)
        return listed;

    vga->frame_changes.count = 0;
    int line = 0;
    for (size_t i = 0, j = 0; i < listed.count || j < written->count;) {
        bool from_list = j == written->count ||
                         (i < listed.count && listed_line(vga, i) <= written->items[j].row);
        line = kv_max(line, from_list ? listed_line(vga, i) : written->items[j].row);
        const kvga_raster_change *change = from_list ? &listed.changes[i++] : &written->items[j++];
        add_color_change(vga, (line + step - 1) / step, change);
    }
    return (kvga_raster){ vga->frame_changes.items, vga->frame_changes.count };
}

static void find_top_colors(kvga_vga *vga)
{
    uint8_t mask = vga->registers.pel_mask;
    if (!vga->beam.writes.count && mask == UINT8_MAX) {
        vga->frame_palette = vga->dac;
        return;
    }
    for (int i = 0; i < KVGA_COLORS; i++)
        vga->frame_palette.colors[i] = kv_beam_top_color(&vga->beam, &vga->dac, i & mask);
}

kvga_frame kvga_vga_scan(kvga_vga *vga, const kvga_surface *picture)
{
    int step = picture->h < kvga_vga_screen(vga).h ? vga->geometry.row_height : exact_step(vga);
    kvga_surface shown = kvga_surface_view(picture, screen_at(&vga->geometry, step));
    kvga_frame frame = {
        .pixels = shown.pixels,
        .w = shown.w,
        .h = shown.h,
        .stride = kv_stride(&shown),
        .palette = &vga->frame_palette,
        .aspect = vga->layout.mode.aspect,
    };
    if (shown.w > 0)
        draw(vga, &shown, step);

    if (kv_field_get(&vga->registers, KV_FIELD_SCREEN_OFF)) {
        vga->frame_palette = (kvga_palette){ 0 };
    } else {
        find_top_colors(vga);
        frame.raster = merge_color_changes(vga, step);
        frame.border = vga->frame_palette.colors[vga->registers.attribute[KV_ATTR_OVERSCAN]];
        kv_warn_of_unshown(&vga->registers, &vga->logger, &vga->warned);
    }
    vga->frames++;
    kv_beam_rewind(vga);
    return frame;
}
