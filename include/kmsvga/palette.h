/* Colours, palettes and the tables made from them. */
#ifndef KMSVGA_PALETTE_H
#define KMSVGA_PALETTE_H

#include <kmsvga/geometry.h>

KVGA_BEGIN_API

enum { KVGA_COLORS = 256 };

/* 0xRRGGBB, with 8 bits a channel. */
typedef uint32_t kvga_rgb;

typedef struct kvga_channels {
    uint8_t red, green, blue;
} kvga_channels;

static inline kvga_rgb kvga_rgb_from_8bit(uint8_t red, uint8_t green, uint8_t blue)
{
    return (kvga_rgb)red << 16 | (kvga_rgb)green << 8 | blue;
}

static inline kvga_channels kvga_rgb_to_8bit(kvga_rgb color)
{
    kvga_channels channels = { (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color };
    return channels;
}

/* The VGA's own range, 0 to 63. Higher bits are ignored, as by the DAC, and 63 becomes 255. */
kvga_rgb kvga_rgb_from_6bit(uint8_t red, uint8_t green, uint8_t blue);
kvga_channels kvga_rgb_to_6bit(kvga_rgb color);

/* The colour `amount` of the way from one to the other. Here and below, an amount is held to the
 * range 0 to KVGA_FIXED_ONE. */
kvga_rgb kvga_rgb_mix(kvga_rgb from, kvga_rgb to, kvga_fixed amount);

typedef struct kvga_palette {
    kvga_rgb colors[KVGA_COLORS];
} kvga_palette;

/* Takes one colour index to another. */
typedef struct kvga_remap {
    uint8_t to[KVGA_COLORS];
} kvga_remap;

/* The colour for each pair: source[c].to[t] is colour c drawn over colour t. */
typedef struct kvga_blend {
    kvga_remap source[KVGA_COLORS];
} kvga_blend;

/* The palette that a VGA has after a mode is set. */
void kvga_palette_default(kvga_palette *palette);

/* Sets every colour `amount` of the way (0 to KVGA_FIXED_ONE) from that of `from` to `toward`.
 * A fade is one call a tick. `palette` may be `from`. */
void kvga_palette_fade(kvga_palette *palette, const kvga_palette *from, kvga_rgb toward,
                       kvga_fixed amount);

/* The same toward another palette, entry by entry. `palette` may be either of the two. */
void kvga_palette_crossfade(kvga_palette *palette, const kvga_palette *from, const kvga_palette *to,
                            kvga_fixed amount);

/* Rotates entries first to last by `steps` places, to higher indices if it is positive. Here
 * and below, nothing changes if `last` is less than `first`. */
void kvga_palette_cycle(kvga_palette *palette, uint8_t first, uint8_t last, int steps);

/* Fills entries first to last with even steps from one colour to another. */
void kvga_palette_ramp(kvga_palette *palette, uint8_t first, uint8_t last, kvga_rgb from,
                       kvga_rgb to);

/* The index that looks most like `color`; the lowest of equals. For black that is usually 0, which
 * is clear in a sprite, a tile, a text's outline, or a page that lies over the engine. For those,
 * use kvga_palette_add. */
uint8_t kvga_palette_nearest(const kvga_palette *palette, kvga_rgb color);

/* An index that shows `color`, and is never the clear index, 0. If none of the `*color_count`
 * entries in use has the colour, the next entry is given it and the count grows. Once all 256 are
 * in use, the result is the nearest. */
uint8_t kvga_palette_add(kvga_palette *palette, int *color_count, kvga_rgb color);

/* Makes a light table, which takes each colour to the one nearest to it `amount` of the way toward
 * another: black for shadow, white for a flash, grey for fog. A colour that this leaves as it was
 * keeps its index. */
void kvga_remap_light(kvga_remap *remap, const kvga_palette *palette, kvga_rgb toward,
                      kvga_fixed amount);

typedef enum kvga_blend_mode {
    KVGA_BLEND_NORMAL,   /* The source: glass, water, ghosts. */
    KVGA_BLEND_ADD,      /* The sum, up to white: fire, lamps. */
    KVGA_BLEND_MULTIPLY, /* The product: shadows, coloured filters. */
} kvga_blend_mode;

/* Makes a blend table, whose results lie `opacity` of the way from the target's colour to what the
 * mode gives. A target whose colour that leaves as it was keeps its index. It takes milliseconds:
 * make it once for a palette, not once a tick. */
void kvga_blend_build(kvga_blend *blend, const kvga_palette *palette, kvga_blend_mode mode,
                      kvga_fixed opacity);

KVGA_END_API

#endif
