/* What a VGA holds. */
#pragma once

#include <kmsvga/vga.h>

#include "runtime/vga/beam.h"
#include "runtime/vga/bus.h"
#include "runtime/vga/registers.h"
#include "runtime/vga/window.h"

/* How the typed calls divide memory, and what they last asked to see. The hardware knows none of
 * it. */
typedef struct kv_layout {
    kvga_mode mode; /* With its defaults filled in. */
    int stride;
    int page_count;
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

    uint16_t latched_start; /* The start address at the last retrace. */
    bool pan_follows_latch; /* The pan was last set while that was still the start address. */
} kv_ports;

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

    void (*retrace)(void *user);
    void *retrace_user;
    kv_bus bus;

    /* The last frame's colours. */
    kvga_palette frame_palette;
    kv_change_list frame_changes;

    uint8_t storage[]; /* Holds `memory`, aligned. */
};
