#include "runtime/palette/modes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/palette/channel.h"

enum { FULL = UINT8_MAX };

kv_mode kv_mode_named(const char *name)
{
    static const char *const names[] = {
        "normal",     "add",        "multiply",    "screen",     "overlay",
        "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
        "soft-light", "difference", "exclusion",
    };
    for (size_t mode = 0; mode < KV_COUNT(names); mode++) {
        if (!*name || strcmp(name, names[mode]) == 0)
            return (kv_mode)mode;
    }
    return KV_MODES;
}

static int screen(int a, int b)
{
    return a + b - kv_level_product(a, b);
}

static int dodge(int source, int target)
{
    return kv_min(target * FULL * FULL / kv_max((FULL - source) * FULL, 1), FULL);
}

static int hard_light(int source, int target)
{
    return 2 * source <= FULL ? kv_level_product(2 * source, target)
                              : screen(2 * source - FULL, target);
}

static int soft_light(int source, int target)
{
    if (2 * source <= FULL)
        return target -
               kv_level_product(FULL - 2 * source, kv_level_product(target, FULL - target));
    int lightest = (int)lround(sqrt(target * FULL));
    if (4 * target <= FULL)
        lightest = ((16 * target - 12 * FULL) * target + 4 * FULL * FULL) * target / (FULL * FULL);
    return target + kv_level_product(2 * source - FULL, lightest - target);
}

static uint8_t combine(kv_mode mode, int source, int target)
{
    switch (mode) {
    case KV_MODE_ADD:
        return kv_min(source + target, FULL);
    case KV_MODE_MULTIPLY:
        return kv_level_product(source, target);
    case KV_MODE_SCREEN:
        return screen(source, target);
    case KV_MODE_OVERLAY:
        return hard_light(target, source); /* NOLINT(readability-suspicious-call-argument) */
    case KV_MODE_DARKEN:
        return kv_min(source, target);
    case KV_MODE_LIGHTEN:
        return kv_max(source, target);
    case KV_MODE_COLOR_DODGE:
        return dodge(source, target);
    case KV_MODE_COLOR_BURN:
        return FULL - dodge(FULL - source, FULL - target);
    case KV_MODE_HARD_LIGHT:
        return hard_light(source, target);
    case KV_MODE_SOFT_LIGHT:
        return soft_light(source, target);
    case KV_MODE_DIFFERENCE:
        return abs(source - target);
    case KV_MODE_EXCLUSION:
        return kv_clamp(source + target - 2 * kv_level_product(source, target), 0, FULL);
    case KV_MODE_SUBTRACT:
        return kv_max(target - source, 0);
    case KV_MODE_DIVIDE:
        return dodge(FULL - source, target);
    default:
        return source;
    }
}

/* The modes below take a colour apart, and need room to leave its range on the way. */
typedef struct wide_color {
    int level[KV_CHANNELS];
} wide_color;

enum { FINE = 100, FINE_FULL = FULL * FINE };

static wide_color widen(kvga_rgb color)
{
    return (wide_color){ { kv_channel(color, 0) * FINE, kv_channel(color, 1) * FINE,
                           kv_channel(color, 2) * FINE } };
}

static int least(wide_color color)
{
    return kv_min(color.level[0], kv_min(color.level[1], color.level[2]));
}

static int greatest(wide_color color)
{
    return kv_max(color.level[0], kv_max(color.level[1], color.level[2]));
}

static int luminosity(wide_color color)
{
    return (30 * color.level[0] + 59 * color.level[1] + 11 * color.level[2]) / 100;
}

static wide_color with_saturation_of(wide_color color, wide_color other)
{
    int low = least(color), range = kv_max(greatest(color) - low, 1);
    for (int c = 0; c < KV_CHANNELS; c++)
        color.level[c] = (color.level[c] - low) * (greatest(other) - least(other)) / range;
    return color;
}

/* A channel that would leave its range draws them all toward the grey. */
static kvga_rgb with_luminosity_of(wide_color color, wide_color other)
{
    int grey = luminosity(other), own = luminosity(color);
    int below = own - least(color), above = greatest(color) - own;
    kvga_rgb result = 0;
    for (int c = 0; c < KV_CHANNELS; c++) {
        int offset = color.level[c] - own;
        if (below > grey)
            offset = offset * grey / kv_max(below, 1);
        else if (above > FINE_FULL - grey)
            offset = offset * (FINE_FULL - grey) / kv_max(above, 1);
        result = result << 8 | kv_clamp((grey + offset + FINE / 2) / FINE, 0, FULL);
    }
    return result;
}

kvga_rgb kv_mode_combine(kv_mode mode, kvga_rgb source, kvga_rgb target)
{
    wide_color over = widen(source), under = widen(target);
    if (mode == KV_MODE_HUE)
        return with_luminosity_of(with_saturation_of(over, under), under);
    if (mode == KV_MODE_SATURATION)
        return with_luminosity_of(with_saturation_of(under, over), under);
    if (mode == KV_MODE_COLOR)
        return with_luminosity_of(over, under);
    if (mode == KV_MODE_LUMINOSITY)
        return with_luminosity_of(under, over);

    kvga_channels a = kvga_rgb_to_8bit(source), b = kvga_rgb_to_8bit(target);
    return kvga_rgb_from_8bit(combine(mode, a.red, b.red), combine(mode, a.green, b.green),
                              combine(mode, a.blue, b.blue));
}
