/* The typed calls. They write the registers that a program could write through the ports. */
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "runtime/vga/state.h"

enum { DEFAULT_W = 320, DEFAULT_H = 200, MAX_ASPECT = 16 };
enum { MAX_DOUBLED_ROWS = 300, LINE_COMPARE_OFF = 0x3ff, CACHE_LINE = 64, DOTS_A_PIXEL = 2 };

kvga_vga *kvga_vga_create(kvga_error *error)
{
    kvga_vga *vga = kv_allocate(1, sizeof *vga + CACHE_LINE + KV_VGA_MEMORY, error);
    if (!vga)
        return NULL;
    vga->memory = vga->storage + -(uintptr_t)vga->storage % CACHE_LINE;
    kvga_vga_set_mode(vga, NULL, NULL);
    return vga;
}

void kvga_vga_destroy(kvga_vga *vga)
{
    if (!vga)
        return;
    free(vga->beam.lines.items);
    free(vga->beam.writes.items);
    free(vga->retrace.shown.items);
    free(vga->frame_changes.items);
    free(vga);
}

static kvga_mode with_defaults(const kvga_mode *given)
{
    kvga_mode mode = given ? *given : (kvga_mode){ 0 };
    mode.w = mode.w ? mode.w : DEFAULT_W;
    mode.h = mode.h ? mode.h : DEFAULT_H;
    mode.virtual_w = mode.virtual_w ? mode.virtual_w : mode.w;
    mode.virtual_h = mode.virtual_h ? mode.virtual_h : mode.h;
    return mode;
}

static bool check_range(const char *name, int value, int low, int high, kvga_error *error)
{
    if (value < low || value > high)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "%s is %d, and must be from %d to %d", name,
                       value, low, high);
    return true;
}

static bool check_sizes(const kvga_mode *mode, kvga_error *error)
{
    if (mode->w % KV_PLANES)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "the width must be a multiple of %d", KV_PLANES);
    return check_range("the width", mode->w, KV_PLANES, KVGA_VGA_MAX_SIZE, error) &&
           check_range("the height", mode->h, 1, KVGA_VGA_MAX_SIZE, error) &&
           check_range("split_rows", mode->split_rows, 0, mode->h, error) &&
           check_range("virtual_w", mode->virtual_w, mode->w, KVGA_VGA_MAX_VIRTUAL_W, error) &&
           check_range("virtual_h", mode->virtual_h, mode->h - mode->split_rows, KV_PLANE_SIZE,
                       error);
}

/* The bounds catch a plain `16 / 9`, which is 1. */
static bool check_aspect(kvga_fixed aspect, kvga_error *error)
{
    if (aspect && (aspect < KVGA_FIXED_ONE / MAX_ASPECT || aspect > KVGA_FIXED_ONE * MAX_ASPECT))
        return kv_fail(
            error, KVGA_ERROR_ARGUMENT,
            "aspect is %d, and must be from 1:%d to %d:1; 16:9 is KVGA_FIXED_ONE * 16 / 9",
            (int)aspect, MAX_ASPECT, MAX_ASPECT);
    return true;
}

static bool plan_layout(kv_layout *layout, const kvga_mode *mode, kvga_error *error)
{
    if (!check_sizes(mode, error) || !check_aspect(mode->aspect, error))
        return false;

    int stride = (mode->virtual_w + KV_PITCH_UNIT - 1) / KV_PITCH_UNIT * KV_PITCH_UNIT;
    int available = mode->chained ? KV_PLANE_SIZE : KV_VGA_MEMORY;
    int needed = (mode->split_rows + mode->virtual_h) * stride;
    if (needed > available)
        return kv_fail(error, KVGA_ERROR_LIMIT,
                       "it needs %d bytes of video memory, and %s has %d; make it smaller", needed,
                       mode->chained ? "a chained mode" : "the VGA", available);

    *layout = (kv_layout){
        .mode = *mode,
        .stride = stride,
        .page_count = mode->chained ? 1 : 1 + (available - needed) / (mode->virtual_h * stride),
        .split_row = mode->split_rows ? mode->h - mode->split_rows : INT_MAX,
    };
    return true;
}

/* The totals and sync pulses keep mode 13h's values: no monitor depends on them. */
static kv_registers mode_registers(const kv_layout *layout)
{
    const kvga_mode *mode = &layout->mode;
    int cell_height = mode->h <= MAX_DOUBLED_ROWS ? 2 : 1;
    int last_line = mode->h * cell_height - 1;
    kv_registers registers = kv_mode_13h;

    registers.crtc[KV_CRTC_H_DISPLAY_END] = mode->w / KV_PLANES - 1;
    registers.crtc[KV_CRTC_OFFSET] = layout->stride / KV_PITCH_UNIT;
    registers.crtc[KV_CRTC_H_BLANK_START] = kv_min(mode->w / KV_PLANES, UINT8_MAX);
    kv_field_set(&registers, KV_FIELD_LAST_LINE, last_line);
    if (last_line > (int)kv_field_get(&registers, KV_FIELD_BLANK_START))
        kv_field_set(&registers, KV_FIELD_BLANK_START, last_line);
    kv_field_set(&registers, KV_FIELD_MAX_SCAN_LINE, cell_height - 1);
    kv_field_set(&registers, KV_FIELD_CHAIN_4, mode->chained);
    kv_field_set(&registers, KV_FIELD_DOUBLE_WORD, mode->chained);
    kv_field_set(&registers, KV_FIELD_BYTE_MODE, !mode->chained);
    return registers;
}

void kv_vga_reset(kvga_vga *vga, const kv_registers *registers, bool clears)
{
    if (clears)
        memset(vga->memory, 0, KV_VGA_MEMORY);
    vga->registers = *registers;
    vga->geometry = kv_decode_geometry(registers);
    kv_window_reset(&vga->window, registers);
    vga->ports = (kv_ports){ .attribute_index = KV_PALETTE_IN_USE };
    vga->raster = (kvga_raster){ 0 };
    vga->frames = 0;
    kv_beam_rewind(vga);
}

bool kv_vga_set_mode(kvga_vga *vga, const kvga_mode *mode, bool clears, kvga_error *error)
{
    kvga_mode wanted = with_defaults(mode);
    if (!plan_layout(&vga->layout, &wanted, error))
        return kv_fail_in(error, "mode %dx%d", wanted.w, wanted.h);

    kv_registers registers = mode_registers(&vga->layout);
    kv_vga_reset(vga, &registers, clears);
    kvga_palette_default(&vga->dac);
    if (wanted.split_rows)
        kvga_vga_set_split(vga, vga->layout.split_row);
    kvga_vga_show_page(vga, 0);
    return true;
}

bool kvga_vga_set_mode(kvga_vga *vga, const kvga_mode *mode, kvga_error *error)
{
    return kv_vga_set_mode(vga, mode, true, error);
}

int kvga_vga_page_count(const kvga_vga *vga)
{
    return vga->layout.page_count;
}

static bool has_page(const kvga_vga *vga, int page)
{
    return page >= 0 && page < vga->layout.page_count;
}

static uint32_t page_start(const kv_layout *layout, int page)
{
    return (layout->mode.split_rows + page * layout->mode.virtual_h) * layout->stride;
}

static int back_page(const kv_layout *layout)
{
    return layout->shown_page + 1 < layout->page_count ? layout->shown_page + 1 : 0;
}

kvga_surface kvga_vga_page(kvga_vga *vga, int page)
{
    const kv_layout *layout = &vga->layout;
    if (!has_page(vga, page))
        return (kvga_surface){ 0 };
    return (kvga_surface){ vga->memory + page_start(layout, page), layout->mode.virtual_w,
                           layout->mode.virtual_h, layout->stride };
}

kvga_surface kvga_vga_back_page(kvga_vga *vga)
{
    return kvga_vga_page(vga, back_page(&vga->layout));
}

kvga_surface kvga_vga_split_page(kvga_vga *vga)
{
    const kv_layout *layout = &vga->layout;
    return (kvga_surface){ vga->memory, layout->mode.w, layout->mode.split_rows, layout->stride };
}

void kvga_vga_copy_page(kvga_vga *vga, int to, int from)
{
    const kv_layout *layout = &vga->layout;
    if (has_page(vga, to) && has_page(vga, from) && to != from)
        memcpy(vga->memory + page_start(layout, to), vga->memory + page_start(layout, from),
               layout->mode.virtual_h * layout->stride);
}

static void write_start(kvga_vga *vga)
{
    const kv_layout *layout = &vga->layout;
    if (layout->page_count == 0)
        return;
    uint32_t start = page_start(layout, layout->shown_page) + kv_scroll_offset(layout);
    /* Line compare cannot match above the first line, so a split there is made this way. */
    if (layout->split_row <= 0)
        start = 0;
    kv_field_set(&vga->registers, KV_FIELD_START, start / KV_PLANES);
    kv_field_set(&vga->registers, KV_FIELD_PAN, start % KV_PLANES * DOTS_A_PIXEL);
    vga->geometry = kv_decode_geometry(&vga->registers);
}

void kvga_vga_show_page(kvga_vga *vga, int page)
{
    if (!has_page(vga, page))
        return;
    vga->layout.shown_page = page;
    write_start(vga);
}

void kvga_vga_flip(kvga_vga *vga)
{
    kvga_vga_show_page(vga, back_page(&vga->layout));
}

void kvga_vga_set_scroll(kvga_vga *vga, int x, int y)
{
    vga->layout.scroll = (kvga_point){ x, y };
    write_start(vga);
}

static void write_line_compare(kvga_vga *vga)
{
    int row = vga->layout.split_row;
    bool on_screen = row > 0 && row < vga->geometry.h;
    kv_field_set(&vga->registers, KV_FIELD_LINE_COMPARE,
                 on_screen ? row * vga->geometry.row_height - 1 : LINE_COMPARE_OFF);
    vga->geometry = kv_decode_geometry(&vga->registers);
}

void kvga_vga_set_split(kvga_vga *vga, int row)
{
    vga->layout.split_row = row;
    kv_field_set(&vga->registers, KV_FIELD_PAN_TOP_ONLY, true);
    write_line_compare(vga);
    write_start(vga);
}

void kvga_vga_set_cell_height(kvga_vga *vga, int scan_lines)
{
    kv_field_set(&vga->registers, KV_FIELD_MAX_SCAN_LINE,
                 kv_clamp(scan_lines, 1, KVGA_VGA_MAX_CELL_HEIGHT) - 1);
    kv_field_set(&vga->registers, KV_FIELD_SCAN_DOUBLING, false);
    vga->geometry = kv_decode_geometry(&vga->registers);
    write_line_compare(vga);
}

kvga_palette *kvga_vga_palette(kvga_vga *vga)
{
    return &vga->dac;
}

void kvga_vga_set_border(kvga_vga *vga, uint8_t color)
{
    vga->registers.attribute[KV_ATTR_OVERSCAN] = color;
}

void kvga_vga_set_raster(kvga_vga *vga, kvga_raster raster)
{
    vga->raster = raster;
}

kvga_raster kvga_vga_raster(const kvga_vga *vga)
{
    return vga->raster;
}

void kvga_vga_on_retrace(kvga_vga *vga, void (*retrace)(void *user), void *user)
{
    vga->on_retrace = retrace;
    vga->retrace_user = user;
}

void kvga_vga_set_logger(kvga_vga *vga, kvga_logger logger)
{
    vga->logger = logger;
}
