#include <kmsvga/ports.h>

#include <string.h>

#include "runtime/dsp/tier.h"
#include "runtime/vga/state.h"

enum { WRITE_DATA, WRITE_LATCHES, WRITE_COLOR, WRITE_MASKED_COLOR };
enum { OPERATION_NONE, OPERATION_AND, OPERATION_OR, OPERATION_XOR };

/* Loops of this fixed length become vector code at -O2. */
enum { BLOCK = 16 };

static const kv_cell all_planes = UINT32_MAX, even_planes = 0x00ff00ff;

enum { GRAPHICS_SEGMENT = 0xa000, PARAGRAPH = 16, NO_MEMORY = 0xff };

/* The places that the window can have. */
static const struct {
    uint16_t segment;
    uint32_t size;
} maps[] = { { 0xa000, 0x20000 }, { 0xa000, 0x10000 }, { 0xb000, 0x8000 }, { 0xb800, 0x8000 } };

static inline kv_cell on_every_plane(uint8_t value)
{
    return value * 0x01010101U;
}

/* Bit n fills the byte of plane n. The first product moves it to bit 8n. */
static inline kv_cell spread(unsigned planes)
{
    return ((planes & 0x0f) * 0x00204081U & on_every_plane(1)) * UINT8_MAX;
}

static inline kv_cell select_bits(kv_cell mask, kv_cell where_set, kv_cell where_clear)
{
    return (where_set & mask) | (where_clear & ~mask);
}

void kv_window_decode_map_mask(kv_window *window, const kv_registers *registers)
{
    window->map_mask = spread(registers->sequencer[KV_SEQ_MAP_MASK]);
}

static void decode_map(kv_window *window, const kv_registers *registers)
{
    enum { ODD_EVEN = 1 << 1, MAP_IN_B000 = 1 << 3 };
    window->direct = window->segment == GRAPHICS_SEGMENT &&
                     !(registers->graphics[KV_GC_MISC] & (ODD_EVEN | MAP_IN_B000));
}

static uint8_t masking_bits(const uint8_t *graphics)
{
    return graphics[KV_GC_ENABLE_SET_RESET] | ~graphics[KV_GC_BIT_MASK];
}

void kv_window_decode_graphics(kv_window *restrict window, const kv_registers *restrict registers,
                               int index)
{
    const uint8_t *graphics = registers->graphics;
    switch (index) {
    case KV_GC_SET_RESET:
        window->set_reset = spread(graphics[index]);
        break;
    case KV_GC_ENABLE_SET_RESET:
        window->masks = masking_bits(graphics);
        window->enable_set_reset = spread(graphics[index]);
        break;
    case KV_GC_COLOR_COMPARE:
        window->color_compare = spread(graphics[index]);
        break;
    case KV_GC_DATA_ROTATE:
        window->operation = kv_field_get(registers, KV_FIELD_OPERATION);
        window->rotation = kv_field_get(registers, KV_FIELD_ROTATE);
        break;
    case KV_GC_READ_MAP:
        window->read_plane = graphics[index] % KV_PLANES;
        break;
    case KV_GC_MODE:
        window->write_mode = kv_field_get(registers, KV_FIELD_WRITE_MODE);
        window->compares = kv_field_get(registers, KV_FIELD_READ_MODE);
        break;
    case KV_GC_MISC:
        decode_map(window, registers);
        break;
    case KV_GC_COLOR_CARE:
        window->color_care = spread(graphics[index]);
        break;
    default:
        window->masks = masking_bits(graphics);
        window->bit_mask = on_every_plane(graphics[KV_GC_BIT_MASK]);
    }
}

void kv_window_decode(kv_window *window, const kv_registers *registers)
{
    window->chained = kv_field_get(registers, KV_FIELD_CHAIN_4);
    kv_window_decode_map_mask(window, registers);
    for (int index = 0; index < KV_GC_COUNT; index++)
        kv_window_decode_graphics(window, registers, index);
}

void kv_window_reset(kv_window *window, const kv_registers *registers)
{
    window->segment = maps[kv_field_get(registers, KV_FIELD_MEMORY_MAP)].segment;
    kv_window_decode(window, registers);
}

void kvga_vram_set_segment(kvga_vga *vga, uint16_t segment)
{
    vga->window.segment = segment;
    decode_map(&vga->window, &vga->registers);
}

/* Whether what the CPU writes reaches the planes unchanged. */
static inline bool is_plain(const kv_window *window)
{
    return window->write_mode == WRITE_DATA && window->operation == OPERATION_NONE &&
           !window->rotation && !window->masks;
}

static inline kv_cell operate(const kv_window *window, kv_cell data)
{
    switch (window->operation) {
    case OPERATION_AND:
        return data & window->latches;
    case OPERATION_OR:
        return data | window->latches;
    case OPERATION_XOR:
        return data ^ window->latches;
    default:
        return data;
    }
}

/* What a write of `value` offers to the four planes. */
KV_INLINE kv_cell written_cell(const kv_window *window, uint8_t value)
{
    if (is_plain(window))
        return on_every_plane(value);

    kv_cell rotated = on_every_plane(value >> window->rotation | value << (8 - window->rotation));
    kv_cell mask = window->bit_mask;
    kv_cell data;
    switch (window->write_mode) {
    case WRITE_DATA:
        data = select_bits(window->enable_set_reset, window->set_reset, rotated);
        break;
    case WRITE_COLOR:
        data = spread(value);
        break;
    case WRITE_MASKED_COLOR:
        data = window->set_reset;
        mask &= rotated;
        break;
    default:
        return window->latches;
    }
    return select_bits(mask, operate(window, data), window->latches);
}

/* A bit is set where the four planes' bits match the colour, in the planes that count. */
static inline uint8_t compare_latches(const kv_window *window)
{
    kv_cell differences = (window->latches ^ window->color_compare) & window->color_care;
    differences |= differences >> 16;
    return ~(differences | differences >> 8);
}

static inline kv_cell *cell_at(const kvga_vga *vga, size_t address)
{
    return (kv_cell *)vga->memory + address;
}

KV_INLINE void write_planes(kvga_vga *vga, uint16_t address, uint8_t value, kv_cell planes)
{
    const kv_window *window = &vga->window;
    if (window->chained) {
        planes &= (kv_cell)UINT8_MAX << 8 * (address % KV_PLANES);
        address /= KV_PLANES;
    }
    kv_cell *cell = cell_at(vga, address);
    *cell = select_bits(planes, written_cell(window, value), *cell);
}

static inline uint8_t read_plane(kvga_vga *vga, uint16_t address, int plane)
{
    kv_window *window = &vga->window;
    if (window->chained) {
        plane = address % KV_PLANES;
        address /= KV_PLANES;
    }
    window->latches = *cell_at(vga, address);
    return window->compares ? compare_latches(window) : window->latches >> 8 * plane;
}

/* Takes an address from the segment to the window. False if the window is not there. */
static inline bool enter(const kvga_vga *vga, uint16_t *address)
{
    unsigned map = kv_field_get(&vga->registers, KV_FIELD_MEMORY_MAP);
    uint32_t offset = (vga->window.segment - maps[map].segment) * PARAGRAPH + *address;
    *address = (uint16_t)offset;
    return offset < maps[map].size;
}

/* Whether an address's lowest bit chooses the odd or even planes, for accesses that say so too. */
static inline bool is_paired(const kvga_vga *vga)
{
    return kv_field_get(&vga->registers, KV_FIELD_CHAIN_ODD_EVEN) && !vga->window.chained;
}

KV_NOINLINE void poke_indirectly(kvga_vga *vga, uint16_t address, uint8_t value)
{
    kv_cell planes = vga->window.map_mask;
    if (!enter(vga, &address))
        return;
    if (is_paired(vga) && !kv_field_get(&vga->registers, KV_FIELD_NO_ODD_EVEN)) {
        planes &= even_planes << 8 * (address % 2);
        address -= address % 2;
    }
    write_planes(vga, address, value, planes);
}

KV_NOINLINE uint8_t peek_indirectly(kvga_vga *vga, uint16_t address)
{
    int plane = vga->window.read_plane;
    if (!enter(vga, &address))
        return NO_MEMORY;
    if (is_paired(vga) && kv_field_get(&vga->registers, KV_FIELD_ODD_EVEN_READS)) {
        plane = (plane & 2) | address % 2;
        address -= address % 2;
    }
    return read_plane(vga, address, plane);
}

static inline void poke(kvga_vga *vga, uint16_t address, uint8_t value)
{
    if (KV_LIKELY(vga->window.direct))
        write_planes(vga, address, value, vga->window.map_mask);
    else
        poke_indirectly(vga, address, value);
}

static inline uint8_t peek(kvga_vga *vga, uint16_t address)
{
    if (KV_LIKELY(vga->window.direct))
        return read_plane(vga, address, vga->window.read_plane);
    return peek_indirectly(vga, address);
}

void kvga_vram_poke(kvga_vga *vga, uint16_t address, uint8_t value)
{
    poke(vga, address, value);
}

uint8_t kvga_vram_peek(kvga_vga *vga, uint16_t address)
{
    return peek(vga, address);
}

/* The bulk calls work in runs that do not wrap. Each has fast paths for the usual settings, and
 * otherwise goes a byte at a time. */
static size_t run_length(uint16_t address, size_t count)
{
    size_t room = KV_PLANE_SIZE - address;
    return count < room ? count : room;
}

/* Whether the window is ordinary memory to a write, as in mode 13h. */
static bool writes_linearly(const kv_window *window)
{
    return window->direct && window->chained && is_plain(window) && window->map_mask == all_planes;
}

/* Whether each address is a cell of its own, as in Mode X and the planar modes. */
static bool addresses_cells(const kv_window *window)
{
    return window->direct && !window->chained;
}

static inline void write_cells(kv_cell *restrict cells, const uint8_t *restrict bytes, size_t count,
                               kv_cell planes)
{
    for (size_t i = 0; i < count; i++) {
        /* Widening in two steps spares vector code a multiplication. */
        uint16_t pair = bytes[i] << 8 | bytes[i];
        cells[i] = select_bits(planes, (kv_cell)pair << 16 | pair, cells[i]);
    }
}

static void write_run(kvga_vga *vga, uint16_t address, const uint8_t *bytes, size_t count)
{
    const kv_window *window = &vga->window;
    size_t done = 0;
    if (writes_linearly(window)) {
        memcpy(vga->memory + address, bytes, count);
    } else if (is_plain(window) && addresses_cells(window)) {
        kv_cell planes = window->map_mask;
        kv_cell *cells = cell_at(vga, address);
        for (; done + BLOCK <= count; done += BLOCK)
            write_cells(cells + done, bytes + done, BLOCK, planes);
        write_cells(cells + done, bytes + done, count - done, planes);
    } else {
        for (; done < count; done++)
            poke(vga, address + done, bytes[done]);
    }
}

void kvga_vram_write(kvga_vga *vga, uint16_t address, const uint8_t *bytes, size_t count)
{
    for (size_t run; count; address += run, bytes += run, count -= run) {
        run = run_length(address, count);
        write_run(vga, address, bytes, run);
    }
}

static inline void read_cells(uint8_t *restrict bytes, const kv_cell *restrict cells, size_t count,
                              int plane)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = cells[i] >> 8 * plane;
}

static void read_run(kvga_vga *vga, uint16_t address, uint8_t *bytes, size_t count)
{
    const kv_window *window = &vga->window;
    size_t done = 0;
    if (!window->compares && window->direct && window->chained) {
        memcpy(bytes, vga->memory + address, count);
    } else if (window->compares || !addresses_cells(window)) {
        for (; done < count; done++)
            bytes[done] = peek(vga, address + done);
    } else {
        int plane = window->read_plane;
        const kv_cell *cells = cell_at(vga, address);
        for (; done + BLOCK <= count; done += BLOCK)
            read_cells(bytes + done, cells + done, BLOCK, plane);
        read_cells(bytes + done, cells + done, count - done, plane);
    }
    peek(vga, address + count - 1); /* For the latches. */
}

void kvga_vram_read(kvga_vga *vga, uint16_t address, uint8_t *bytes, size_t count)
{
    for (size_t run; count; address += run, bytes += run, count -= run) {
        run = run_length(address, count);
        read_run(vga, address, bytes, run);
    }
}

static inline void fill_cells(kv_cell *cells, kv_cell value, size_t count, kv_cell planes)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = select_bits(planes, value, cells[i]);
}

static void fill_run(kvga_vga *vga, uint16_t address, uint8_t value, size_t count)
{
    const kv_window *window = &vga->window;
    kv_cell planes = window->map_mask;
    kv_cell cell = written_cell(window, value);
    kv_cell *cells = cell_at(vga, address);
    size_t done = 0;
    if (writes_linearly(window)) {
        memset(vga->memory + address, value, count);
    } else if (!addresses_cells(window)) {
        for (; done < count; done++)
            poke(vga, address + done, value);
    } else if (planes == all_planes && cell == on_every_plane(cell)) {
        memset(cells, (uint8_t)cell, count * sizeof cell);
    } else {
        for (; done + BLOCK <= count; done += BLOCK)
            fill_cells(cells + done, cell, BLOCK, planes);
        fill_cells(cells + done, cell, count - done, planes);
    }
}

void kvga_vram_fill(kvga_vga *vga, uint16_t address, uint8_t value, size_t count)
{
    for (size_t run; count; address += run, count -= run) {
        run = run_length(address, count);
        fill_run(vga, address, value, run);
    }
}

/* Write mode 1, or the other way that programs had: a bit mask that takes every bit from the
 * latches. */
static bool copies_latches(const kv_window *window)
{
    return addresses_cells(window) && (window->write_mode == WRITE_LATCHES || !window->bit_mask);
}

static inline void merge_cells(kv_cell *to, const kv_cell *from, size_t count, kv_cell planes)
{
    for (size_t i = 0; i < count; i++)
        to[i] = select_bits(planes, from[i], to[i]);
}

static void copy_cells(kv_cell *to, const kv_cell *from, size_t count, kv_cell planes)
{
    if (planes == all_planes) {
        memmove(to, from, count * sizeof *to);
        return;
    }
    size_t done = 0;
    for (kv_cell block[BLOCK]; done + BLOCK <= count; done += BLOCK) {
        memcpy(block, from + done, sizeof block);
        merge_cells(to + done, block, BLOCK, planes);
    }
    merge_cells(to + done, from + done, count - done, planes);
}

/* No byte of the run is read after it has been written. The last goes the slow way, to leave the
 * latches right. */
static void copy_run(kvga_vga *vga, uint16_t to, uint16_t from, size_t count)
{
    const kv_window *window = &vga->window;
    size_t done = count - 1;
    if (copies_latches(window))
        copy_cells(cell_at(vga, to), cell_at(vga, from), done, window->map_mask);
    else if (writes_linearly(window) && !window->compares)
        memmove(vga->memory + to, vga->memory + from, done);
    else
        done = 0;
    for (; done < count; done++)
        poke(vga, to + done, peek(vga, from + done));
}

void kvga_vram_copy(kvga_vga *vga, uint16_t to, uint16_t from, size_t count)
{
    for (size_t run; count; to += run, from += run, count -= run) {
        run = run_length(to, run_length(from, count));
        if (to > from)
            run = kv_min(run, to - from);
        copy_run(vga, to, from, run);
    }
}
