/* A fresh VGA for each test, and ways to look at what it shows. */
#pragma once

#include <kmsvga/kmsvga.h>

#include "tests/support/random.h"
#include "tests/support/suite.h"

enum { MEMORY_SIZE = 256 << 10, WINDOW_SIZE = 64 << 10 };

extern kvga_vga *vga;
extern kvga_frame shown; /* The last frame that was scanned. */
extern int retraces;     /* Those reached by polling. Each scans a frame. */

void add_vga_fixture(TCase *tests);

void set_mode(kvga_mode mode);

/* All of video memory, filled with seeded noise. */
uint8_t *noisy_memory(void);

void scan(void);
const uint8_t *shown_row(int y);

/* The colour that a pixel value has on a row of the frame. */
kvga_rgb shown_color(int y, uint8_t index);

/* That a row of the frame shows the memory from `position` on, wrapping at its end. */
void assert_row_from(int y, int64_t position);

void poll_until(uint8_t bit, bool set);
void wait_for_retrace(void);
void wait_for_lines(int count);

/* Through the ports. */
void write_color(uint8_t index, uint8_t red);
void write_start(uint16_t address);
void write_attribute(uint8_t index, uint8_t value);
