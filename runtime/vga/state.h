/* What a VGA holds. */
#pragma once

#include <kmsvga/vga.h>

#include <limits.h>

#include "runtime/vga/beam.h"
#include "runtime/vga/bus.h"
#include "runtime/vga/geometry.h"
#include "runtime/vga/retrace.h"
#include "runtime/vga/window.h"

/* How the typed calls divide memory, and what they last asked to see. The hardware knows none of
 * it. */
typedef struct kv_layout {
    kvga_mode mode; /* With its defaults filled in. */
    int stride;
    int page_count; /* 0 in the standard modes whose pixels are not bytes. */
    int shown_page;
    kvga_point scroll;
    int split_row;
} kv_layout;

/* The pixels from a page's corner to the screen's. Like all positions in memory, it wraps. */
static inline uint32_t kv_scroll_offset(const kv_layout *layout)
{
    return (uint32_t)layout->scroll.y * layout->stride + layout->scroll.x;
}

/* What the ports remember between accesses, apart from the registers. */
typedef struct kv_ports {
    uint8_t sequencer_index, graphics_index, crtc_index, attribute_index;
    bool attribute_wants_data;

    uint8_t dac_read_index, dac_write_index;
    uint8_t dac_channel;
    uint8_t dac_levels[3];
    bool dac_reading;
} kv_ports;

/* A bit of the attribute index. While it is set, the picture has the palette registers and the
 * program cannot write them. While it is clear, the screen shows the border's colour. */
enum { KV_PALETTE_IN_USE = 0x20 };

static inline bool kv_palette_is_in_use(const kv_ports *ports)
{
    return ports->attribute_index & KV_PALETTE_IN_USE;
}

struct kvga_vga {
    /* Interleaved, at address * 4 + plane, so that a page is a linear surface. */
    uint8_t *memory;
    kv_registers registers;
    kv_geometry geometry; /* This and the window are decoded after each change of a register. */
    kv_window window;
    kv_ports ports;
    kvga_palette dac;
    kv_layout layout;
    kvga_raster raster;
    kv_beam beam;
    kv_retrace retrace;
    unsigned frames; /* Since the mode was set. They time the blinking. */

    void (*on_retrace)(void *user);
    void *retrace_user;
    kvga_logger logger;
    unsigned warned;
    kv_bus bus;

    /* The last frame's colours. */
    kvga_palette frame_palette;
    kv_change_list frame_changes;

    uint8_t storage[]; /* Holds `memory`, aligned. */
};

/* kvga_vga_set_mode, which need not clear memory. */
bool kv_vga_set_mode(kvga_vga *vga, const kvga_mode *mode, bool clears, kvga_error *error);

/* What setting any mode does, apart from the layout and the DAC. */
void kv_vga_reset(kvga_vga *vga, const kv_registers *registers, bool clears);
