/* The nearest colour, and the tables that are made by finding it many times. */
#include <kmsvga/palette.h>

#include <limits.h>

#include "base/core.h"
#include "runtime/palette/matcher.h"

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
uint8_t kvga_palette_nearest(const kvga_palette *palette, kvga_rgb color)
{
    int best = INT_MAX;
    for (int i = 0; i < KVGA_COLORS; i++)
        best = kv_min(best, distance(palette->colors[i], color) * KVGA_COLORS + i);
    return best % KVGA_COLORS;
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

static uint8_t combine_channel(kvga_blend_mode mode, int source, int target)
{
    switch (mode) {
    case KVGA_BLEND_ADD:
        return kv_min(source + target, UINT8_MAX);
    case KVGA_BLEND_MULTIPLY:
        return (source * target + UINT8_MAX / 2) / UINT8_MAX;
    default:
        return source;
    }
}

/* What the mode gives at full opacity. */
static kvga_rgb combine(kvga_blend_mode mode, kvga_rgb source, kvga_rgb target)
{
    kvga_channels a = kvga_rgb_to_8bit(source);
    kvga_channels b = kvga_rgb_to_8bit(target);
    return kvga_rgb_from_8bit(combine_channel(mode, a.red, b.red),
                              combine_channel(mode, a.green, b.green),
                              combine_channel(mode, a.blue, b.blue));
}

static void build_row(kvga_remap *row, kv_matcher *matcher, const kvga_palette *palette,
                      kvga_blend_mode mode, kvga_rgb source, kvga_fixed opacity)
{
    for (int target = 0; target < KVGA_COLORS; target++) {
        kvga_rgb over = combine(mode, source, palette->colors[target]);
        row->to[target] = index_after(matcher, palette, target, over, opacity);
    }
}

void kvga_blend_build(kvga_blend *blend, const kvga_palette *palette, kvga_blend_mode mode,
                      kvga_fixed opacity)
{
    kv_matcher matcher;
    kv_matcher_init(&matcher, palette->colors, 0, KVGA_COLORS);
    for (int source = 0; source < KVGA_COLORS; source++)
        build_row(&blend->source[source], &matcher, palette, mode, palette->colors[source],
                  opacity);
}
