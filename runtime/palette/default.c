/* The palette that the VGA's BIOS loads: 16 CGA colours, 16 greys, nine rings of 24 hues, and 8
 * entries of black. Levels have 6 bits. */
#include <kmsvga/palette.h>

#include "base/core.h"

enum { CGA_COLORS = 16, CGA_BROWN = 6, CGA_STEP = 21 };
enum { HUES = 24, HUE_STEPS = 4 };

static const uint8_t greys[] = { 0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63 };

/* The levels that a channel climbs in each ring: three saturations at three brightnesses. */
static const uint8_t rings[][HUE_STEPS + 1] = {
    { 0, 16, 31, 47, 63 }, { 31, 39, 47, 55, 63 }, { 45, 49, 54, 58, 63 },
    { 0, 7, 14, 21, 28 },  { 14, 17, 21, 24, 28 }, { 20, 22, 24, 26, 28 },
    { 0, 4, 8, 12, 16 },   { 8, 10, 12, 14, 16 },  { 11, 12, 13, 15, 16 },
};

/* The bits of the index are intensity, red, green and blue. Dark yellow is made brown. */
static kvga_rgb cga_color(int index)
{
    int base = index & 8 ? CGA_STEP : 0;
    int red = index & 4 ? 2 * CGA_STEP : 0;
    int green = index & 2 ? 2 * CGA_STEP : 0;
    int blue = index & 1 ? 2 * CGA_STEP : 0;
    if (index == CGA_BROWN)
        green = CGA_STEP;
    return kvga_rgb_from_6bit(base + red, base + green, base + blue);
}

/* Round a ring, red rises, stays high, falls and stays low. Green and blue follow it, a third of a
 * turn apart. */
static uint8_t red_level(const uint8_t *ring, int hue)
{
    hue %= HUES;
    return ring[kv_clamp(kv_min(hue, 4 * HUE_STEPS - hue), 0, HUE_STEPS)];
}

static kvga_rgb ring_color(const uint8_t *ring, int hue)
{
    return kvga_rgb_from_6bit(red_level(ring, hue), red_level(ring, hue + 2 * HUES / 3),
                              red_level(ring, hue + HUES / 3));
}

void kvga_palette_default(kvga_palette *palette)
{
    *palette = (kvga_palette){ 0 };
    kvga_rgb *next = palette->colors;
    for (int i = 0; i < CGA_COLORS; i++)
        *next++ = cga_color(i);
    for (size_t i = 0; i < KV_COUNT(greys); i++)
        *next++ = kvga_rgb_from_6bit(greys[i], greys[i], greys[i]);
    for (size_t ring = 0; ring < KV_COUNT(rings); ring++)
        for (int hue = 0; hue < HUES; hue++)
            *next++ = ring_color(rings[ring], hue);
}
