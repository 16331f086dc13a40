/* The program's gamma ramps, which a monitor's would apply on the way out. */
#pragma once

#include "sdl/link.h"

/* Changes `count` pixels in place. The format is one of true colour. */
void sdl_gamma_apply(const link_gamma *gamma, kvga_pixel_format format, void *pixels, size_t count);
