/* The I/O ports: index and data pairs, the DAC and the status register. */
#include <kmsvga/ports.h>

#include "runtime/dsp/tier.h"
#include "runtime/vga/state.h"

enum { LOW_NIBBLE = 0x0f };
enum { ATTRIBUTE_INDEX = 0x1f, SHIFT_MODE = 0x60 };
enum { DAC_STATE_READING = 0, DAC_STATE_WRITING = 3 };
enum { MISC_COLOR_PORTS = 1 << 0 };

/* Where the CRTC and the status register are when the VGA imitates a monochrome card. */
enum { PORT_MONO_CRTC = 0x3b4, PORT_MONO_CRTC_DATA = 0x3b5, PORT_MONO_STATUS = 0x3ba };

/* The bits that each register has. */
static const uint8_t graphics_bits[KV_GC_COUNT] = {
    0x0f, 0x0f, 0x0f, 0xff, 0x03, 0xff, 0xff, 0x0f, 0xff,
};

/* Out of line, so that the frequent writes need no stack. */
KV_NOINLINE void decode_all(kvga_vga *vga)
{
    kv_window_decode(&vga->window, &vga->registers);
    vga->geometry = kv_decode_geometry(&vga->registers);
}

static void write_sequencer(kvga_vga *vga, uint8_t value)
{
    uint8_t index = vga->ports.sequencer_index;
    if (index == KV_SEQ_MAP_MASK) {
        vga->registers.sequencer[index] = value & LOW_NIBBLE;
        kv_window_decode_map_mask(&vga->window, &vga->registers);
    } else if (index < KV_SEQ_COUNT) {
        vga->registers.sequencer[index] = value;
        decode_all(vga);
    }
}

KV_INLINE void write_graphics(kvga_vga *vga, uint8_t value)
{
    uint8_t index = vga->ports.graphics_index;
    if (index >= KV_GC_COUNT)
        return;
    uint8_t changed = vga->registers.graphics[index] ^ value;
    vga->registers.graphics[index] = value & graphics_bits[index];
    if (KV_UNLIKELY(index == KV_GC_MODE) && changed & SHIFT_MODE)
        decode_all(vga);
    else
        kv_window_decode_graphics(&vga->window, &vga->registers, index);
}

static uint8_t locked_crtc_bits(const kv_registers *registers, uint8_t index)
{
    enum { LINE_COMPARE_BIT_8 = 1 << 4 };
    if (index > KV_CRTC_OVERFLOW || !kv_field_get(registers, KV_FIELD_PROTECT))
        return 0;
    return index == KV_CRTC_OVERFLOW ? UINT8_MAX - LINE_COMPARE_BIT_8 : UINT8_MAX;
}

KV_NOINLINE void write_crtc(kvga_vga *vga, uint8_t value)
{
    uint8_t index = vga->ports.crtc_index;
    if (index >= KV_CRTC_COUNT)
        return;
    uint8_t locked = locked_crtc_bits(&vga->registers, index);
    vga->registers.crtc[index] = (vga->registers.crtc[index] & locked) | (value & ~locked);
    vga->geometry = kv_decode_geometry(&vga->registers);
}

static void write_attribute_data(kvga_vga *vga, uint8_t value)
{
    kv_ports *ports = &vga->ports;
    uint8_t index = ports->attribute_index & ATTRIBUTE_INDEX;
    bool locked = index < KV_ATTR_COLORS && kv_palette_is_in_use(ports);
    if (locked || index >= KV_ATTR_COUNT)
        return;
    if (index == KV_ATTR_PEL_PANNING) {
        value &= LOW_NIBBLE;
        vga->beam.pan_follows_latch = vga->geometry.start == vga->beam.latched_start;
    }
    vga->registers.attribute[index] = value;
    vga->geometry = kv_decode_geometry(&vga->registers);
}

KV_NOINLINE void write_attribute(kvga_vga *vga, uint8_t value)
{
    kv_ports *ports = &vga->ports;
    if (ports->attribute_wants_data)
        write_attribute_data(vga, value);
    else
        ports->attribute_index = value & (KV_PALETTE_IN_USE | ATTRIBUTE_INDEX);
    ports->attribute_wants_data = !ports->attribute_wants_data;
}

/* An entry changes only when all three of its channels have come. */
KV_NOINLINE void write_dac(kvga_vga *vga, uint8_t value)
{
    kv_ports *ports = &vga->ports;
    uint8_t *levels = ports->dac_levels;
    levels[ports->dac_channel++] = value;
    if (ports->dac_channel < KV_COUNT(ports->dac_levels))
        return;
    ports->dac_channel = 0;
    kv_beam_write_dac(vga, ports->dac_write_index++,
                      kvga_rgb_from_6bit(levels[0], levels[1], levels[2]));
}

static uint8_t read_dac(kvga_vga *vga)
{
    kv_ports *ports = &vga->ports;
    kvga_channels color = kvga_rgb_to_6bit(vga->dac.colors[ports->dac_read_index]);
    const uint8_t levels[] = { color.red, color.green, color.blue };
    uint8_t level = levels[ports->dac_channel++];
    if (ports->dac_channel == KV_COUNT(levels)) {
        ports->dac_channel = 0;
        ports->dac_read_index++;
    }
    return level;
}

static void start_dac_access(kv_ports *ports, bool reading, uint8_t index)
{
    *(reading ? &ports->dac_read_index : &ports->dac_write_index) = index;
    ports->dac_reading = reading;
    ports->dac_channel = 0;
}

static uint8_t read_status(kvga_vga *vga)
{
    vga->ports.attribute_wants_data = false;
    return kv_beam_advance(vga);
}

/* The colour card's status port answers in either case, so that no loop on it can hang. */
static uint16_t resolve_port(const kvga_vga *vga, uint16_t port)
{
    if (vga->registers.misc_output & MISC_COLOR_PORTS)
        return port;
    if (port == PORT_MONO_CRTC || port == PORT_MONO_CRTC_DATA || port == PORT_MONO_STATUS)
        return port + (KVGA_PORT_CRTC - PORT_MONO_CRTC);
    return port == KVGA_PORT_CRTC || port == KVGA_PORT_CRTC_DATA ? 0 : port;
}

void kv_vga_join_bus(kvga_vga *vga, kv_bus bus)
{
    vga->bus = bus;
}

KV_NOINLINE void write_port(kvga_vga *vga, uint16_t port, uint8_t value)
{
    switch (resolve_port(vga, port)) {
    case KVGA_PORT_ATTRIBUTE:
        write_attribute(vga, value);
        break;
    case KVGA_PORT_MISC_WRITE:
        vga->registers.misc_output = value;
        break;
    case KVGA_PORT_SEQUENCER:
        vga->ports.sequencer_index = value;
        break;
    case KVGA_PORT_SEQUENCER_DATA:
        write_sequencer(vga, value);
        break;
    case KVGA_PORT_PEL_MASK:
        vga->registers.pel_mask = value;
        break;
    case KVGA_PORT_DAC_READ:
    case KVGA_PORT_DAC_WRITE:
        start_dac_access(&vga->ports, port == KVGA_PORT_DAC_READ, value);
        break;
    case KVGA_PORT_DAC_DATA:
        write_dac(vga, value);
        break;
    case KVGA_PORT_GRAPHICS:
        vga->ports.graphics_index = value & LOW_NIBBLE;
        break;
    case KVGA_PORT_CRTC:
        vga->ports.crtc_index = value;
        break;
    case KVGA_PORT_CRTC_DATA:
        write_crtc(vga, value);
        break;
    default:
        if (vga->bus.write)
            vga->bus.write(vga->bus.user, port, value);
    }
}

/* 16-colour code writes a graphics register for every pixel. */
void kvga_outb(kvga_vga *vga, uint16_t port, uint8_t value)
{
    if (port == KVGA_PORT_GRAPHICS_DATA)
        write_graphics(vga, value);
    else
        write_port(vga, port, value);
}

static uint8_t read_indexed(const uint8_t *registers, size_t count, uint8_t index)
{
    return index < count ? registers[index] : 0;
}

KV_NOINLINE uint8_t read_port(kvga_vga *vga, uint16_t port)
{
    const kv_registers *registers = &vga->registers;
    const kv_ports *ports = &vga->ports;
    switch (resolve_port(vga, port)) {
    case KVGA_PORT_ATTRIBUTE:
        return ports->attribute_index;
    case KVGA_PORT_ATTRIBUTE_READ:
        return read_indexed(registers->attribute, KV_ATTR_COUNT,
                            ports->attribute_index & ATTRIBUTE_INDEX);
    case KVGA_PORT_SEQUENCER:
        return ports->sequencer_index;
    case KVGA_PORT_SEQUENCER_DATA:
        return read_indexed(registers->sequencer, KV_SEQ_COUNT, ports->sequencer_index);
    case KVGA_PORT_PEL_MASK:
        return registers->pel_mask;
    case KVGA_PORT_DAC_READ:
        return ports->dac_reading ? DAC_STATE_READING : DAC_STATE_WRITING;
    case KVGA_PORT_DAC_WRITE:
        return ports->dac_write_index;
    case KVGA_PORT_DAC_DATA:
        return read_dac(vga);
    case KVGA_PORT_MISC_READ:
        return registers->misc_output;
    case KVGA_PORT_GRAPHICS:
        return ports->graphics_index;
    case KVGA_PORT_GRAPHICS_DATA:
        return read_indexed(registers->graphics, KV_GC_COUNT, ports->graphics_index);
    case KVGA_PORT_CRTC:
        return ports->crtc_index;
    case KVGA_PORT_CRTC_DATA:
        return read_indexed(registers->crtc, KV_CRTC_COUNT, ports->crtc_index);
    case KVGA_PORT_STATUS:
        return read_status(vga);
    default:
        if (vga->bus.read)
            return vga->bus.read(vga->bus.user, port);
        return KV_NO_DEVICE;
    }
}

/* A program that waits for retrace reads the status some 900 times a frame. */
uint8_t kvga_inb(kvga_vga *vga, uint16_t port)
{
    if (port == KVGA_PORT_STATUS)
        return read_status(vga);
    return read_port(vga, port);
}

KV_NOINLINE void write_pair(kvga_vga *vga, uint16_t port, uint16_t value)
{
    kvga_outb(vga, port, (uint8_t)value);
    kvga_outb(vga, port + 1, value >> 8);
}

/* Mode X code writes the sequencer for every pixel, and 16-colour code the graphics registers. */
void kvga_outw(kvga_vga *vga, uint16_t port, uint16_t value)
{
    if (port == KVGA_PORT_SEQUENCER) {
        vga->ports.sequencer_index = (uint8_t)value;
        write_sequencer(vga, value >> 8);
    } else if (port == KVGA_PORT_GRAPHICS) {
        vga->ports.graphics_index = value & LOW_NIBBLE;
        write_graphics(vga, value >> 8);
    } else {
        write_pair(vga, port, value);
    }
}

uint16_t kvga_inw(kvga_vga *vga, uint16_t port)
{
    uint8_t low = kvga_inb(vga, port);
    return low | kvga_inb(vga, port + 1) << 8;
}

void kvga_outsb(kvga_vga *vga, uint16_t port, const uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        kvga_outb(vga, port, bytes[i]);
}

void kvga_insb(kvga_vga *vga, uint16_t port, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = kvga_inb(vga, port);
}
