/* What an asset shows at a given time. */
#include <kmsvga/asset.h>

#include <stdlib.h>

#include "base/divide.h"

static void move_along_cells(kvga_palette *palette, const kvga_palette *start,
                             kvga_color_cycle cycle, int places)
{
    for (int i = 0; i < cycle.cell_count; i++) {
        kvga_cycle_cell from = cycle.cells[(i - places + cycle.cell_count) % cycle.cell_count];
        if (cycle.cells[i].index >= 0)
            palette->colors[cycle.cells[i].index] =
                from.index >= 0 ? start->colors[from.index] : from.color;
    }
}

void kvga_asset_cycle(const kvga_asset *asset, uint64_t time_ms, kvga_palette *palette)
{
    /* At a rate of 16384, there are 60 steps in 1000 ms. */
    enum { RATE_MS_PER_60_STEPS = 16384 * 1000 };
    *palette = asset->palette;
    for (int i = 0; i < asset->cycle_count; i++) {
        kvga_color_cycle cycle = asset->cycles[i];
        int length = cycle.cell_count ? cycle.cell_count : cycle.last - cycle.first + 1;
        if (length <= 1)
            continue;
        uint64_t steps =
            kv_divide_unsigned(time_ms * (uint64_t)llabs(cycle.rate) * 60, RATE_MS_PER_60_STEPS);
        int places = (int)kv_floor_modulo((int64_t)steps, length) * (cycle.rate < 0 ? -1 : 1);
        if (cycle.cell_count)
            move_along_cells(palette, &asset->palette, cycle, places);
        else
            kvga_palette_cycle(palette, cycle.first, cycle.last, places);
    }
}

int kvga_asset_picture_at(const kvga_asset *asset, uint64_t time_ms)
{
    uint64_t loop_ms = 0;
    for (int i = 0; asset->delays_ms && i < asset->count; i++)
        loop_ms += (uint64_t)asset->delays_ms[i];
    if (loop_ms == 0)
        return 0;

    int frame = 0;
    time_ms -= kv_divide_unsigned(time_ms, loop_ms) * loop_ms;
    for (; time_ms >= (uint64_t)asset->delays_ms[frame]; frame++)
        time_ms -= (uint64_t)asset->delays_ms[frame];
    return frame;
}
