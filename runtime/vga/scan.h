#pragma once

#include <kmsvga/vga.h>

/* The mode's rows of pixels. kvga_vga_screen has more if the frame changes inside a row. */
int kv_vga_rows(const kvga_vga *vga);
