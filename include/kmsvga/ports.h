/* The VGA as DOS programs saw it: I/O ports, and the window onto its memory. These calls and
 * those of vga.h work on the same registers and memory. No values can make them fail.
 * docs/vga.md lists the registers. */
#ifndef KMSVGA_PORTS_H
#define KMSVGA_PORTS_H

#include <kmsvga/vga.h>

KVGA_BEGIN_API

enum {
    KVGA_PORT_ATTRIBUTE = 0x3c0, /* Takes an index and a value in turn. */
    KVGA_PORT_ATTRIBUTE_READ = 0x3c1,
    KVGA_PORT_MISC_WRITE = 0x3c2,
    KVGA_PORT_SEQUENCER = 0x3c4,
    KVGA_PORT_SEQUENCER_DATA = 0x3c5,
    KVGA_PORT_PEL_MASK = 0x3c6,
    KVGA_PORT_DAC_READ = 0x3c7,
    KVGA_PORT_DAC_WRITE = 0x3c8,
    KVGA_PORT_DAC_DATA = 0x3c9,
    KVGA_PORT_MISC_READ = 0x3cc,
    KVGA_PORT_GRAPHICS = 0x3ce,
    KVGA_PORT_GRAPHICS_DATA = 0x3cf,
    KVGA_PORT_CRTC = 0x3d4,
    KVGA_PORT_CRTC_DATA = 0x3d5,
    KVGA_PORT_STATUS = 0x3da,
};

/* The bits of KVGA_PORT_STATUS. Each read of it moves the beam on by half a scan line, and the read
 * that finds retrace ends the frame: see kvga_vga_on_retrace. */
enum {
    KVGA_STATUS_BLANK = 1 << 0,   /* Between scan lines, or between frames. */
    KVGA_STATUS_RETRACE = 1 << 3, /* Vertical retrace. */
};

/* A port that the VGA does not have ignores writes and reads as 0xff. */
void kvga_outb(kvga_vga *vga, uint16_t port, uint8_t value);
uint8_t kvga_inb(kvga_vga *vga, uint16_t port);

/* The low byte at `port`, then the high byte at the next: an index and its value in one call. */
void kvga_outw(kvga_vga *vga, uint16_t port, uint16_t value);
uint16_t kvga_inw(kvga_vga *vga, uint16_t port);

/* `count` bytes in turn at one port, as with REP OUTSB and REP INSB. */
void kvga_outsb(kvga_vga *vga, uint16_t port, const uint8_t *bytes, size_t count);
void kvga_insb(kvga_vga *vga, uint16_t port, uint8_t *bytes, size_t count);

/* Sets the segment that the addresses below are in, as DEF SEG does. Setting a mode chooses that
 * mode's own: 0xb800 for text and CGA, 0xb000 for mode 7, and 0xa000 for the rest. Where the
 * registers have not put the window, writes are lost and reads give 0xff. */
void kvga_vram_set_segment(kvga_vga *vga, uint16_t segment);

/* One byte of the window, through the write mode or the read mode. A read loads the latches. */
void kvga_vram_poke(kvga_vga *vga, uint16_t address, uint8_t value);
uint8_t kvga_vram_peek(kvga_vga *vga, uint16_t address);

/* Each does what `count` of those would do at rising addresses, which wrap from FFFF to 0, and does
 * it much faster. `bytes` must not point into the VGA's own pages. */
void kvga_vram_write(kvga_vga *vga, uint16_t address, const uint8_t *bytes, size_t count);
void kvga_vram_read(kvga_vga *vga, uint16_t address, uint8_t *bytes, size_t count);
void kvga_vram_fill(kvga_vga *vga, uint16_t address, uint8_t value, size_t count);

/* A peek and a poke for each byte, as with REP MOVSB: in write mode 1, a latch copy. Where `to`
 * lies inside the source, the data repeats. */
void kvga_vram_copy(kvga_vga *vga, uint16_t to, uint16_t from, size_t count);

KVGA_END_API

#endif
