/* libretro's clock and stopwatches. Some cores call them without asking whether they are there. */
#pragma once

#include <libretro.h>

extern const struct retro_perf_callback perf_interface;
