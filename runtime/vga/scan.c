/* Scan-out: video memory, the registers and the raster list become a frame. */
#include <string.h>

#include "runtime/surface.h"
#include "runtime/vga/state.h"

/* Where the next row comes from. Positions are unsigned, so they wrap as the hardware's do. */
typedef struct cursor {
    int row;
    uint32_t position;
    uint32_t pitch;
} cursor;

static void fetch_span(const kvga_vga *vga, uint8_t *out, uint32_t position, size_t size)
{
    uint32_t wrap = vga->geometry.wrap;
    while (size) {
        position &= wrap - 1;
        size_t part = size < wrap - position ? size : wrap - position;
        memcpy(out, vga->memory + position, part);
        out += part;
        position += part;
        size -= part;
    }
}

static void fetch_until(const kvga_vga *vga, const kvga_surface *picture, cursor *at, int end_row)
{
    bool contiguous = kv_stride(picture) == picture->w && at->pitch == (uint32_t)picture->w;
    while (at->row < end_row) {
        int rows = contiguous ? end_row - at->row : 1;
        fetch_span(vga, kvga_surface_row(picture, at->row), at->position, rows * picture->w);
        at->row += rows;
        at->position += rows * at->pitch;
    }
}

static void fetch_upper_part(const kvga_vga *vga, const kvga_surface *picture, int end_row)
{
    const kv_geometry *geometry = &vga->geometry;
    uint32_t page_corner = geometry->start - kv_scroll_offset(&vga->layout);
    uint32_t x = vga->layout.scroll.x;
    cursor at = { 0, geometry->start, geometry->pitch };

    for (size_t i = 0; i < vga->raster.count && vga->layout.split_row > 0; i++) {
        const kvga_raster_change *change = &vga->raster.changes[i];
        uint32_t value = change->value;
        fetch_until(vga, picture, &at, kv_min(change->row, end_row));
        if (change->target == KVGA_RASTER_SCROLL_X) {
            at.position += value - x;
            x = value;
        } else if (change->target == KVGA_RASTER_SCROLL_Y) {
            at.position = page_corner + (value + at.row) * geometry->pitch + x;
        } else if (change->target == KVGA_RASTER_PITCH) {
            at.pitch = value;
        }
    }
    fetch_until(vga, picture, &at, end_row);
}

static void fetch(const kvga_vga *vga, const kvga_surface *picture)
{
    const kv_geometry *geometry = &vga->geometry;
    cursor lower = { geometry->split_row, geometry->split_start, geometry->pitch };
    fetch_upper_part(vga, picture, kv_min(geometry->split_row, picture->h));
    fetch_until(vga, picture, &lower, picture->h);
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

/* The program's list and the DAC writes made in mid-frame, as one list. */
static kvga_raster merge_color_changes(kvga_vga *vga)
{
    kvga_raster listed = vga->raster;
    const kv_change_list *written = &vga->beam.writes;
    if (!written->count && vga->registers.pel_mask == UINT8_MAX)
        return listed;

    vga->frame_changes.count = 0;
    int row = 0;
    for (size_t i = 0, j = 0; i < listed.count || j < written->count;) {
        bool from_list = j == written->count ||
                         (i < listed.count && listed.changes[i].row <= written->items[j].row);
        const kvga_raster_change *change = from_list ? &listed.changes[i++] : &written->items[j++];
        row = kv_max(row, change->row);
        add_color_change(vga, row, change);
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
    kvga_surface shown = kvga_surface_view(picture, kvga_vga_screen(vga));
    kvga_frame frame = {
        .pixels = shown.pixels,
        .w = shown.w,
        .h = shown.h,
        .stride = kv_stride(&shown),
        .palette = &vga->frame_palette,
        .aspect = vga->layout.mode.aspect,
    };
    fetch(vga, &shown);

    if (kv_field_get(&vga->registers, KV_FIELD_SCREEN_OFF)) {
        vga->frame_palette = (kvga_palette){ 0 };
    } else {
        find_top_colors(vga);
        frame.raster = merge_color_changes(vga);
        frame.border = vga->frame_palette.colors[vga->registers.attribute[KV_ATTR_OVERSCAN]];
    }
    kv_beam_rewind(&vga->beam);
    return frame;
}
