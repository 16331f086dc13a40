/* Whether a BASIC array has each colour's three levels together, as DIM pal(767) and DIM pal(2,
 * 255) give, or all its reds first, as DIM pal(255, 2) does. Nothing but the levels can tell. */
#include <stdlib.h>

#include "runtime/formats/read/decoder.h"

typedef struct level_array {
    const uint8_t *levels;
    int color_count, count;
} level_array;

/* How much levels differ from those so far before them, from `start` on and at every `step`. */
static int roughness(level_array array, int distance, int start, int step)
{
    int sum = 0;
    for (int i = start; i < array.count; i += step) {
        int place = i % array.color_count;
        if (place > 0 && place < KVGA_COLORS) /* A plane's end says nothing of what follows. */
            sum += abs(array.levels[i] - array.levels[(i + array.count - distance) % array.count]);
    }
    return sum;
}

/* In triples, the steps to green, to blue and to the next red differ in size. This is the greatest
 * of them, as a percentage of the least. */
static int beat_of_three(level_array array)
{
    int least = INT32_MAX, most = 0;
    for (int phase = 0; phase < KV_CHANNELS; phase++) {
        int sum = roughness(array, 1, phase, KV_CHANNELS);
        least = kv_min(least, sum);
        most = kv_max(most, sum);
    }
    return most * 100 / kv_max(least, 1);
}

/* The colours up to the last that is not black. */
static int count_used(level_array array, bool planar)
{
    int used = 0;
    for (int i = 0; i < array.count; i++) {
        if (array.levels[i])
            used = kv_max(used, 1 + (planar ? i % array.color_count : i / KV_CHANNELS));
    }
    return used;
}

kv_level_order kv_level_order_of(const uint8_t *levels, int color_count)
{
    enum { ENOUGH_COLORS = 64, FAINT_BEAT = 125, STRONG_BEAT = 200 };
    level_array array = { levels, color_count, color_count * KV_CHANNELS };

    /* An array that is mostly unused is black from some colour on, in the right reading. */
    int used_in_triples = count_used(array, false), used_in_planes = count_used(array, true);
    if (color_count >= ENOUGH_COLORS && used_in_planes * 2 < used_in_triples)
        return KV_LEVELS_PLANAR;
    if (color_count >= ENOUGH_COLORS && used_in_triples < ENOUGH_COLORS)
        return KV_LEVELS_IN_TRIPLES;

    /* A level resembles the same channel of the colour before, or its own colour's other levels. */
    int in_triples = roughness(array, KV_CHANNELS, 0, 1);
    int in_planes = kv_min(roughness(array, 1, 0, 1), roughness(array, color_count, 0, 1));
    int beat = beat_of_three(array);
    bool planes_are_smoother = in_planes * 3 < in_triples * 2;
    if (planes_are_smoother && beat < STRONG_BEAT)
        return color_count >= ENOUGH_COLORS ? KV_LEVELS_PLANAR : KV_LEVELS_UNCLEAR;
    if (color_count < ENOUGH_COLORS) /* So few show no pattern, and triples are the rule. */
        return KV_LEVELS_IN_TRIPLES;
    bool triples_are_smoother = in_triples * 10 <= in_planes * 9;
    return triples_are_smoother || beat > FAINT_BEAT ? KV_LEVELS_IN_TRIPLES : KV_LEVELS_UNCLEAR;
}
