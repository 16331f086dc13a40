/* Smooth noise from 0 to 255, for landscapes. Coordinates are not negative. */
#pragma once

#include "kit/numbers.h"

static inline int noise_corner(int column, int row)
{
    return (int)(kvga_noise(column, row) % 256);
}

/* From a to b as `step` goes from 0 to `steps`, slowly at both ends. */
static inline int ease(int a, int b, int step, int steps)
{
    int t = step * 256 / steps;
    return a + (b - a) * (t * t * (3 * 256 - 2 * t) >> 16) / 256;
}

/* One of many unrelated curves, with a hill about every `size` pixels. */
static inline int noise_curve(int x, int size, int curve)
{
    return ease(noise_corner(x / size, curve), noise_corner(x / size + 1, curve), x % size, size);
}

static inline int noise_field(int x, int y, int w, int h)
{
    return ease(noise_curve(x, w, y / h), noise_curve(x, w, y / h + 1), y % h, h);
}
