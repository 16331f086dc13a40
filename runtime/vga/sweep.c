#include "runtime/vga/sweep.h"

#include "runtime/dsp/tier.h"
#include "runtime/surface.h"
#include "runtime/vga/line.h"
#include "runtime/vga/state.h"

kv_sweep kv_sweep_begin(const kvga_vga *vga, uint32_t start)
{
    return (kv_sweep){
        .cell_line = vga->geometry.preset,
        .position = start,
        .page_corner = start - kv_scroll_offset(&vga->layout),
        .x = vga->layout.scroll.x,
    };
}

static void apply_change(const kv_geometry *geometry, kv_sweep *at,
                         const kvga_raster_change *change)
{
    uint32_t value = change->value;
    if (change->target == KVGA_RASTER_SCROLL_X) {
        at->position += value - at->x;
        at->x = value;
    } else if (change->target == KVGA_RASTER_SCROLL_Y) {
        uint32_t row = value + at->line / geometry->row_height;
        at->position = at->page_corner + row * geometry->pitch + at->x;
    } else if (change->target == KVGA_RASTER_PITCH) {
        at->pitch = value;
        at->has_pitch = true;
    }
}

/* Applies the changes that are due, and returns the line of the next, or `end` if that is less. */
static int follow_list(const kvga_vga *vga, kv_sweep *at, int end)
{
    if (at->below_split || vga->layout.split_row <= 0 || vga->layout.page_count == 0)
        return end;
    for (; at->changes_done < vga->raster.count; at->changes_done++) {
        const kvga_raster_change *change = &vga->raster.changes[at->changes_done];
        int64_t line = (int64_t)change->row * vga->geometry.row_height;
        if (line > at->line)
            return (int)kv_min64(line, end);
        apply_change(&vga->geometry, at, change);
    }
    return end;
}

static uint32_t pitch_of(const kv_geometry *geometry, const kv_sweep *at)
{
    return at->has_pitch ? at->pitch : geometry->pitch;
}

static uint32_t pan_of(const kv_geometry *geometry, const kv_sweep *at)
{
    return at->below_split ? geometry->split_pan : geometry->pan;
}

/* Whether each line is a run of memory's bytes. */
static bool shows_memory(const kvga_vga *vga)
{
    return vga->geometry.plain && kv_palette_is_in_use(&vga->ports);
}

KV_INLINE void copy_wrapping(const kvga_vga *vga, uint8_t *out, uint32_t position, size_t size)
{
    uint32_t wrap = (vga->geometry.addressing.mask + 1) * KV_PLANES;
    position &= wrap - 1;
    while (KV_UNLIKELY(size > wrap - position)) {
        size_t part = wrap - position;
        memcpy(out, vga->memory + position, part);
        out += part;
        size -= part;
        position = 0;
    }
    memcpy(out, vga->memory + position, size);
}

/* The usual case of 256 colours, in which each row of the picture is a row of memory. */
static void copy_rows(const kvga_vga *vga, kv_sweep *at, const kvga_surface *picture, int count)
{
    const kv_geometry *geometry = &vga->geometry;
    uint32_t pitch = pitch_of(geometry, at), from = at->position + pan_of(geometry, at);
    ptrdiff_t stride = kv_stride(picture);
    size_t w = picture->w;
    uint8_t *out = picture->pixels + at->line / geometry->cell_height * stride;
    if (stride == picture->w && pitch == w) {
        copy_wrapping(vga, out, from, count * w);
    } else {
        for (int i = 0; i < count; i++)
            copy_wrapping(vga, out + i * stride, from + i * pitch, w);
    }
    at->line += count * geometry->cell_height;
    at->position += count * pitch;
}

static kv_line line_at(const kv_geometry *geometry, const kv_sweep *at)
{
    int pixels = (int)(at->position % KV_PLANES + pan_of(geometry, at));
    return (kv_line){
        .counter = at->position / KV_PLANES + pixels / geometry->dots,
        .row_scan = at->cell_line >> geometry->doubled,
        .skip = pixels % geometry->dots,
    };
}

/* The row scan counter has five bits. If it is past its cell's end, it goes all the way round. */
KV_INLINE void end_line(const kv_geometry *geometry, kv_sweep *at)
{
    at->line++;
    if (++at->cell_line == geometry->cell_height) {
        at->cell_line = 0;
        at->position += pitch_of(geometry, at);
    } else if (at->cell_line >= KVGA_VGA_MAX_CELL_HEIGHT << geometry->doubled) {
        at->cell_line = 0;
    }
}

static void draw_band(const kvga_vga *vga, kv_sweep *at, const kvga_surface *picture, int step,
                      int end)
{
    const kv_geometry *geometry = &vga->geometry;
    if (shows_memory(vga) && step == geometry->cell_height && at->cell_line == 0 &&
        at->line % step == 0)
        copy_rows(vga, at, picture, (end - at->line) / step);

    for (int y = (at->line + step - 1) / step; at->line < end;) {
        if (at->line == y * step)
            kv_line_draw(vga, picture->pixels + y++ * kv_stride(picture), picture->w,
                         line_at(geometry, at));
        end_line(geometry, at);
    }
}

static void follow_split(const kv_geometry *geometry, kv_sweep *at)
{
    if (at->line == geometry->split_line)
        *at = (kv_sweep){ .line = at->line, .below_split = true };
}

void kv_sweep_step(const kvga_vga *vga, kv_sweep *at, uint8_t *out)
{
    const kv_geometry *geometry = &vga->geometry;
    follow_split(geometry, at);
    if (vga->raster.count)
        follow_list(vga, at, at->line);
    if (shows_memory(vga))
        copy_wrapping(vga, out, at->position + pan_of(geometry, at), geometry->w);
    else
        kv_line_draw(vga, out, geometry->w, line_at(geometry, at));
    end_line(geometry, at);
}

void kv_sweep_draw(const kvga_vga *vga, kv_sweep *at, const kvga_surface *picture, int step,
                   int end)
{
    int split_line = vga->geometry.split_line;
    while (at->line < end) {
        follow_split(&vga->geometry, at);
        int band_end = at->line < split_line ? kv_min(split_line, end) : end;
        band_end = follow_list(vga, at, band_end);
        draw_band(vga, at, picture, step, band_end);
    }
}
