/* The nearest colour, and the tables that are made by finding it many times. */
#include <kmsvga/palette.h>

#include <limits.h>

#include "base/core.h"
#include "runtime/palette/matcher.h"
#include "runtime/palette/modes.h"

static int distance(kvga_rgb one, kvga_rgb other)
{
    int sum = 0;
    for (int channel = 0; channel < KV_CHANNELS; channel++) {
        int difference = kv_channel(one, channel) - kv_channel(other, channel);
        sum += kv_channel_weights[channel] * difference * difference;
    }
    return sum;
}

/* For one colour, looking at every entry is quicker than preparing a matcher. */
static uint8_t nearest_from(const kvga_palette *palette, int first, kvga_rgb color)
{
    int best = INT_MAX;
    for (int i = first; i < KVGA_COLORS; i++)
        best = kv_min(best, distance(palette->colors[i], color) * KVGA_COLORS + i);
    return best % KVGA_COLORS;
}

uint8_t kvga_palette_nearest(const kvga_palette *palette, kvga_rgb color)
{
    return nearest_from(palette, 0, color);
}

uint8_t kvga_palette_add(kvga_palette *palette, int *color_count, kvga_rgb color)
{
    int count = kv_clamp(*color_count, 1, KVGA_COLORS);
    uint8_t nearest = nearest_from(palette, 1, color);
    if (count == KVGA_COLORS || (nearest < count && palette->colors[nearest] == color))
        return nearest;
    palette->colors[count] = color;
    *color_count = count + 1;
    return (uint8_t)count;
}

/* A palette may hold a colour twice, and cycle one of the two: so no change keeps the index. */
static uint8_t index_after(kv_matcher *matcher, const kvga_palette *palette, int index,
                           kvga_rgb toward, kvga_fixed amount)
{
    kvga_rgb result = kvga_rgb_mix(palette->colors[index], toward, amount);
    return result == palette->colors[index] ? index : kv_matcher_find(matcher, result);
}

void kvga_remap_light(kvga_remap *remap, const kvga_palette *palette, kvga_rgb toward,
                      kvga_fixed amount)
{
    kv_matcher matcher;
    kv_matcher_init(&matcher, palette->colors, 0, KVGA_COLORS);
    for (int i = 0; i < KVGA_COLORS; i++)
        remap->to[i] = index_after(&matcher, palette, i, toward, amount);
}

static void build_row(kvga_remap *row, kv_matcher *matcher, const kvga_palette *palette,
                      kv_mode mode, kvga_rgb source, kvga_fixed opacity)
{
    for (int target = 0; target < KVGA_COLORS; target++) {
        kvga_rgb over = kv_mode_combine(mode, source, palette->colors[target]);
        row->to[target] = index_after(matcher, palette, target, over, opacity);
    }
}

void kvga_blend_build(kvga_blend *blend, const kvga_palette *palette, kvga_blend_mode mode,
                      kvga_fixed opacity)
{
    kv_matcher matcher;
    kv_matcher_init(&matcher, palette->colors, 0, KVGA_COLORS);
    kv_mode same = mode <= KVGA_BLEND_MULTIPLY ? (kv_mode)mode : KV_MODE_NORMAL;
    for (int source = 0; source < KVGA_COLORS; source++)
        build_row(&blend->source[source], &matcher, palette, same, palette->colors[source],
                  opacity);
}
