/* Fire is painted once, for each stage of its life and each way that it can join its neighbours. */
#include "world.h"

#include <stdlib.h>

enum { FINE = 4 }; /* Distances are in quarters of a pixel. */

/* Near enough, and round enough. */
static int length(int x, int y)
{
    return kit_max(abs(x), abs(y)) + kit_min(abs(x), abs(y)) * 3 / 8;
}

/* From a pixel to the lines that run from the middle of the tile to its linked edges. */
static int distance_to_core(unsigned links, int x, int y)
{
    int dx = x * FINE - (TILE - 1) * FINE / 2, dy = y * FINE - (TILE - 1) * FINE / 2;
    bool across = links & 1U << (dx < 0 ? LEFT : RIGHT);
    bool upright = links & 1U << (dy < 0 ? UP : DOWN);
    int nearest = kit_min(length(across ? 0 : dx, dy), length(dx, upright ? 0 : dy));
    return across && upright ? nearest * 2 / 3 : nearest;
}

static uint8_t flame_color(int stage, unsigned links, int x, int y)
{
    static const char heat[] = "ghlmmnnoo6";
    static const struct {
        int radius, heat, raggedness;
    } stages[FLAME_STAGES] = {
        { 22, 20, 2 }, { 33, 11, 5 }, { 31, 10, 6 }, { 29, 8, 7 }, { 22, 6, 9 }, { 11, 3, 14 },
    };
    int ripple = kit_wave(x + stage * 3, TILE / 2, 2) + kit_wave(y + stage * 5, TILE / 2, 2);
    int noise = (int)(kvga_noise(x / 2 + stage * TILE, y / 2) % 16) - 8;
    int depth = stages[stage].radius - distance_to_core(links, x, y) + ripple +
                noise * stages[stage].raggedness / 10;
    if (depth <= 0)
        return 0;
    int level = depth * stages[stage].heat / stages[stage].radius;
    return (uint8_t)heat[kit_min(level, (int)sizeof heat - 2)];
}

void flames_make(struct world *world)
{
    for (int stage = 0; stage < FLAME_STAGES; stage++)
        for (unsigned links = 0; links < 1 << DIRECTIONS; links++)
            for (int y = 0; y < TILE; y++)
                for (int x = 0; x < TILE; x++)
                    world->flames[stage][links][y][x] = flame_color(stage, links, x, y);
}

void flames_draw(struct world *world, const kvga_surface *field)
{
    /* By the fire that is left, so it reads backwards: a flash, a flicker, and embers. */
    static const uint8_t stages[FLAME_TICKS / 2] = { 5, 5, 4, 4, 3, 2, 3, 2, 1, 2, 1, 2, 1, 1, 0 };
    for (int index = 0; index < CELLS; index++) {
        const struct cell *cell = &world->bout.cells[index];
        if (!cell->fire)
            continue;
        kvga_surface flame = { world->flames[stages[(cell->fire - 1) / 2]][cell->links][0], TILE,
                               TILE };
        kvga_point at = corner_of(index);
        kvga_blit(field, at.x, at.y, &flame, KVGA_BLIT_KEYED);
    }
}
