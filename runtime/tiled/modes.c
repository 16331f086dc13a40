#include "runtime/tiled/modes.h"

#include <math.h>
#include <stdlib.h>

#include "base/core.h"

enum { FULL = UINT8_MAX };

kv_mode kv_mode_named(const char *name)
{
    static const char *const names[KV_MODES] = {
        "normal",     "add",        "multiply",    "screen",     "overlay",
        "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
        "soft-light", "difference", "exclusion",
    };
    kv_mode mode = KV_MODE_NORMAL;
    while (*name && mode < KV_MODES && strcmp(name, names[mode]) != 0)
        mode++;
    return mode;
}

static int multiply(int a, int b)
{
    return (a * b + FULL / 2) / FULL;
}

static int screen(int a, int b)
{
    return a + b - multiply(a, b);
}

static int dodge(int source, int target)
{
    return kv_min(target * FULL * FULL / kv_max((FULL - source) * FULL, 1), FULL);
}

static int hard_light(int source, int target)
{
    return 2 * source <= FULL ? multiply(2 * source, target) : screen(2 * source - FULL, target);
}

static int soft_light(int source, int target)
{
    if (2 * source <= FULL)
        return target - multiply(FULL - 2 * source, multiply(target, FULL - target));
    int lightest = (int)lround(sqrt(target * FULL));
    if (4 * target <= FULL)
        lightest = ((16 * target - 12 * FULL) * target + 4 * FULL * FULL) * target / (FULL * FULL);
    return target + multiply(2 * source - FULL, lightest - target);
}

static uint8_t combine(kv_mode mode, int source, int target)
{
    switch (mode) {
    case KV_MODE_ADD:
        return kv_min(source + target, FULL);
    case KV_MODE_MULTIPLY:
        return multiply(source, target);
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
        return kv_clamp(source + target - 2 * multiply(source, target), 0, FULL);
    default:
        return source;
    }
}

kvga_rgb kv_mode_combine(kv_mode mode, kvga_rgb source, kvga_rgb target)
{
    kvga_channels a = kvga_rgb_to_8bit(source), b = kvga_rgb_to_8bit(target);
    return kvga_rgb_from_8bit(combine(mode, a.red, b.red), combine(mode, a.green, b.green),
                              combine(mode, a.blue, b.blue));
}
