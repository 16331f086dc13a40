/* Colours, and the effects that change a palette. */
#include <kmsvga/palette.h>

#include <string.h>

#include "base/core.h"

static uint8_t widen(uint8_t level)
{
    level &= 0x3f;
    return level << 2 | level >> 4;
}

kvga_rgb kvga_rgb_from_6bit(uint8_t red, uint8_t green, uint8_t blue)
{
    return kvga_rgb_from_8bit(widen(red), widen(green), widen(blue));
}

kvga_channels kvga_rgb_to_6bit(kvga_rgb color)
{
    kvga_channels wide = kvga_rgb_to_8bit(color);
    return (kvga_channels){ wide.red >> 2, wide.green >> 2, wide.blue >> 2 };
}

static uint8_t mix_channel(uint8_t from, uint8_t to, unsigned amount)
{
    return (from * (KVGA_FIXED_ONE - amount) + to * amount + KVGA_FIXED_ONE / 2) / KVGA_FIXED_ONE;
}

kvga_rgb kvga_rgb_mix(kvga_rgb from, kvga_rgb to, kvga_fixed amount)
{
    kvga_channels a = kvga_rgb_to_8bit(from);
    kvga_channels b = kvga_rgb_to_8bit(to);
    amount = kv_clamp(amount, 0, KVGA_FIXED_ONE);
    return kvga_rgb_from_8bit(mix_channel(a.red, b.red, amount),
                              mix_channel(a.green, b.green, amount),
                              mix_channel(a.blue, b.blue, amount));
}

void kvga_palette_fade(kvga_palette *palette, const kvga_palette *from, kvga_rgb toward,
                       kvga_fixed amount)
{
    if (amount <= 0) { /* As in most frames of a game that fades. */
        for (int i = 0; i < KVGA_COLORS; i++)
            palette->colors[i] = from->colors[i] & kvga_rgb_from_8bit(255, 255, 255);
        return;
    }
    for (int i = 0; i < KVGA_COLORS; i++)
        palette->colors[i] = kvga_rgb_mix(from->colors[i], toward, amount);
}

void kvga_palette_crossfade(kvga_palette *palette, const kvga_palette *from, const kvga_palette *to,
                            kvga_fixed amount)
{
    for (int i = 0; i < KVGA_COLORS; i++)
        palette->colors[i] = kvga_rgb_mix(from->colors[i], to->colors[i], amount);
}

void kvga_palette_cycle(kvga_palette *palette, uint8_t first, uint8_t last, int steps)
{
    if (last < first)
        return;
    int count = last - first + 1;
    int shift = (steps % count + count) % count;
    kvga_rgb *colors = &palette->colors[first];
    kvga_rgb wrapped[KVGA_COLORS];

    memcpy(wrapped, colors + count - shift, shift * sizeof *colors);
    memmove(colors + shift, colors, (count - shift) * sizeof *colors);
    memcpy(colors, wrapped, shift * sizeof *colors);
}

void kvga_palette_ramp(kvga_palette *palette, uint8_t first, uint8_t last, kvga_rgb from,
                       kvga_rgb to)
{
    int steps = kv_max(last - first, 1);
    for (int i = first; i <= last; i++)
        palette->colors[i] = kvga_rgb_mix(from, to, (i - first) * KVGA_FIXED_ONE / steps);
}
