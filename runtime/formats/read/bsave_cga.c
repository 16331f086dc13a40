/* Whether CGA pixels have two bits or one. Smoothness cannot tell: the commonest dither of SCREEN 2
 * reads as plain rows of cyan and magenta. So each mode is known by a sign that the other lacks. */
#include <stdlib.h>

#include "runtime/formats/read/bsave.h"

enum { PATTERNS = 16, RISING_EDGE = 0x07, FALLING_EDGE = 0x38 };

typedef struct signs {
    /* Pixels of colours 1 and 2, whose bits differ, and those of them that match a neighbour. */
    int64_t colored, as_left, as_above;
    /* Those whose bits carry on the black on one side and the white on the other. */
    int64_t on_edges;
    /* How often each run of four bits starts at an even bit, and at an odd one. */
    int64_t starts[PATTERNS][2];
} signs;

static void count_row(signs *seen, const kvga_surface *picture, int y)
{
    const uint8_t *row = kvga_surface_row(picture, y), *above = kvga_surface_row(picture, y - 1);
    for (int x = 1; x + 1 < picture->w; x++) {
        int six_bits = row[x - 1] << 4 | row[x] << 2 | row[x + 1];
        seen->starts[six_bits >> 2][0]++;
        seen->starts[(six_bits >> 1) % PATTERNS][1]++;
        if (row[x] == 1 || row[x] == 2) {
            seen->colored++;
            seen->on_edges += six_bits == RISING_EDGE || six_bits == FALLING_EDGE;
            seen->as_left += row[x] == row[x - 1];
            seen->as_above += row[x] == above[x];
        }
    }
}

/* A flat area of colour 1 or 2 would be pinstripes in SCREEN 2. */
static bool is_flat(const signs *seen, int percent)
{
    return 100 * kv_min64(seen->as_left, seen->as_above) >= percent * seen->colored;
}

/* With one bit a pixel, an edge falls as often on an odd bit as on an even one. Runs that are all
 * of one colour in SCREEN 1 have no edge. */
static bool ignores_pairs(const signs *seen)
{
    enum { EVERY_PIXEL = 0x5, TOLERANCE_PERCENT = 14 };
    int64_t edges = 0, imbalance = 0;
    for (int pattern = 0; pattern < PATTERNS; pattern++) {
        const int64_t *starts = seen->starts[pattern];
        if (pattern % EVERY_PIXEL == 0)
            continue;
        edges += starts[0] + starts[1];
        imbalance += llabs(starts[0] - starts[1]);
    }
    return 100 * imbalance < TOLERANCE_PERCENT * edges;
}

kv_cga_verdict kv_judge_cga_pixels(const kvga_asset *asset)
{
    enum { SURE_PERCENT = 50, LIKELY_PERCENT = 10 };
    signs seen = { 0 };
    for (int i = 0; i < asset->count; i++)
        for (int y = 1; y < asset->pictures[i].h; y++)
            count_row(&seen, &asset->pictures[i], y);

    if (seen.colored > 0 && is_flat(&seen, SURE_PERCENT))
        return (kv_cga_verdict){ .has_pairs = true, .is_sure = true };
    if (ignores_pairs(&seen) || 3 * seen.on_edges > 2 * seen.colored)
        return (kv_cga_verdict){ .has_pairs = false, .is_sure = true };
    return (kv_cga_verdict){ .has_pairs = is_flat(&seen, LIKELY_PERCENT) };
}
