#include "runtime/engine/sample.h"

#include <stdlib.h>

enum { RECIPROCAL_BITS = 31 };

static bool is_power_of_two(int number)
{
    return (number & (number - 1)) == 0;
}

static kv_table_axis axis_of(int cells, int cell_size, kvga_edge edge, bool by_shifts)
{
    int64_t pixels = (int64_t)cells * cell_size;
    /* A product with a reciprocal that is rounded up is exact while the dividend times the divisor
     * is no more than the reciprocal's unit. */
    uint32_t reciprocal = (UINT32_C(1) << RECIPROCAL_BITS) / cell_size;
    kv_table_axis axis = {
        cells,
        cell_size,
        edge,
        .size = pixels * KVGA_FIXED_ONE,
        .trail = { .multiplier = 1, .wrap = UINT32_MAX, .shift = __builtin_ctz(cell_size) },
        .near = (uint32_t)kv_min64(pixels, reciprocal),
        .reciprocal = reciprocal + 1,
        .mask = UINT64_MAX,
    };
    if (!by_shifts) {
        axis.trail.shift = KV_TRAIL_BITS + 32 - __builtin_clz(cell_size);
        axis.trail.multiplier = (UINT32_C(1) << axis.trail.shift) / cell_size + 1;
    } else if (edge == KVGA_EDGE_WRAP && is_power_of_two(cells) && pixels <= KVGA_FIXED_ONE) {
        axis.wraps_by_mask = true;
        axis.trail.wrap = cells - 1;
        axis.mask = pixels - 1;
    }
    return axis;
}

kv_sampler kv_sampler_of(const kvga_layer *layer)
{
    const kv_atlas *atlas = &layer->tileset->atlas;
    bool by_shifts = is_power_of_two(atlas->w) && is_power_of_two(atlas->h);
    return (kv_sampler){ layer, axis_of(layer->columns, atlas->w, layer->edge_x, by_shifts),
                         axis_of(layer->rows, atlas->h, layer->edge_y, by_shifts) };
}

/* A pixel's column or row of the table, which is -1 for none, and its place in that. */
typedef struct spot {
    int cell, place;
} spot;

KV_NOINLINE spot locate_far(const kv_table_axis *axis, int64_t pixel)
{
    int64_t cell = kv_floor_divide(pixel, axis->cell_size);
    return (spot){ kv_edge_resolve(axis->edge, cell, axis->cells),
                   (int)(pixel - cell * axis->cell_size) };
}

KV_INLINE spot locate_near(const kv_table_axis *axis, uint32_t pixel)
{
    int cell = (int)((uint64_t)pixel * axis->reciprocal >> RECIPROCAL_BITS);
    return (spot){ cell, (int)pixel - cell * axis->cell_size };
}

KV_INLINE spot locate(const kv_table_axis *axis, int64_t pixel)
{
    uint64_t masked = pixel & axis->mask;
    if (KV_LIKELY(masked < axis->near))
        return locate_near(axis, (uint32_t)masked);
    return locate_far(axis, pixel);
}

KV_INLINE uint8_t pixel_at(const kvga_layer *layer, const kv_atlas *atlas, spot x, spot y)
{
    kv_slot slot = kv_atlas_slot(atlas, kv_layer_row(layer, y.cell)[x.cell]);
    return kv_atlas_pixels(atlas, slot)[y.place * atlas->w + x.place];
}

KV_NOINLINE uint8_t sample_anywhere(const kv_sampler *sampler, int64_t x, int64_t y)
{
    const kvga_layer *layer = sampler->layer;
    spot column = locate(&sampler->across, x);
    if (column.cell < 0)
        return 0;
    if (layer->column_scroll)
        y += layer->column_scroll[column.cell];
    spot row = locate(&sampler->down, y);
    return row.cell < 0 ? 0 : pixel_at(layer, &layer->tileset->atlas, column, row);
}

static bool is_on_table(const kv_table_axis *axis, int64_t at)
{
    return (uint64_t)at < (uint64_t)axis->size;
}

/* The same place, but on the table if that wraps. */
KV_INLINE int64_t wrapped(const kv_table_axis *axis, int64_t at)
{
    if (axis->wraps_by_mask)
        return at & (axis->size - 1);
    if (axis->edge != KVGA_EDGE_WRAP || is_on_table(axis, at))
        return at;
    return kv_floor_modulo(at, axis->size);
}

/* How many of `most` pixels lie no further than `room` from the first. */
KV_INLINE int steps_within(int64_t room, int64_t step, int most)
{
    if (llabs(step) * (most - 1) <= room)
        return most;
    return (int)kv_divide_unsigned(room, llabs(step)) + 1;
}

/* How many of the next `most` pixels of a path can be one trail. The first is on the table. */
KV_INLINE int steps_on(const kv_table_axis *axis, int64_t at, int64_t step, int most)
{
    enum { LONGEST = ((1 << KV_TRAIL_BITS) - KVGA_TILE_MAX_SIZE) * KVGA_FIXED_ONE };
    if (axis->wraps_by_mask)
        return most;
    return steps_within(kv_min64(step < 0 ? at : axis->size - 1 - at, LONGEST), step, most);
}

/* How many of them stay off the table, if the first is off it. */
static int steps_off(const kv_table_axis *axis, int64_t at, int64_t step, int most)
{
    if ((at < 0) == (step < 0))
        return most;
    return steps_within(at < 0 ? -1 - at : at - axis->size, step, most);
}

/* Fills in one axis of a trail of `count` pixels, and returns the column or row of its corner. */
KV_INLINE int lay_trail(kv_trail_axis *trail, const kv_table_axis *axis, int64_t at, int64_t step,
                        int count)
{
    int corner = 0;
    if (!axis->wraps_by_mask)
        corner = locate(axis, kv_min64(at, at + step * (count - 1)) >> 16).cell;
    *trail = axis->trail;
    trail->at = (uint32_t)at - (uint32_t)corner * axis->cell_size * KVGA_FIXED_ONE;
    trail->step = (uint32_t)step;
    return corner;
}

/* These two write as many as they can of `most` pixels, and return how many. */
KV_INLINE int sample_trail(uint8_t *out, int most, const kv_sampler *sampler, kv_path path)
{
    const kvga_layer *layer = sampler->layer;
    int count = steps_on(&sampler->across, path.x, path.dx, most);
    count = steps_on(&sampler->down, path.y, path.dy, count);
    kv_trail trail;
    int column = lay_trail(&trail.x, &sampler->across, path.x, path.dx, count);
    int row = lay_trail(&trail.y, &sampler->down, path.y, path.dy, count);
    trail.corner = kv_layer_row(layer, row) + column;
    trail.columns = layer->columns;
    kv_tile_kernels.sample(out, count, &layer->tileset->atlas, &trail);
    return count;
}

static void sample_singly(uint8_t *out, int count, const kv_sampler *sampler, kv_path path)
{
    for (int i = 0; i < count; i++, path = kv_path_after(path, 1))
        out[i] = sample_anywhere(sampler, path.x >> 16, path.y >> 16);
}

static int sample_outside(uint8_t *out, int most, const kv_sampler *sampler, kv_path path)
{
    const kv_table_axis *axis = &sampler->across;
    int64_t at = path.x, step = path.dx;
    if (is_on_table(axis, at)) {
        axis = &sampler->down;
        at = path.y;
        step = path.dy;
    }
    int count = steps_off(axis, at, step, most);
    if (axis->edge == KVGA_EDGE_CLAMP)
        sample_singly(out, count, sampler, path);
    else
        memset(out, 0, count);
    return count;
}

void kv_sample(uint8_t *out, int count, const kv_sampler *sampler, kv_path path)
{
    const kvga_layer *layer = sampler->layer;
    if (layer->column_scroll || (int64_t)layer->columns * layer->rows > INT32_MAX) {
        kv_sample_moved(out, count, sampler, path, &(kvga_pixel_offset){ 0 }, 0);
        return;
    }
    while (count > 0) {
        path.x = wrapped(&sampler->across, path.x);
        path.y = wrapped(&sampler->down, path.y);
        int done;
        if (is_on_table(&sampler->across, path.x) && is_on_table(&sampler->down, path.y))
            done = sample_trail(out, count, sampler, path);
        else
            done = sample_outside(out, count, sampler, path);
        out += done;
        count -= done;
        path = kv_path_after(path, done);
    }
}

void kv_sample_moved(uint8_t *out, int count, const kv_sampler *sampler, kv_path path,
                     const kvga_pixel_offset *offsets, ptrdiff_t spacing)
{
    /* Copies, which the stores cannot change. */
    const kvga_layer table = { .cells = sampler->layer->cells, .columns = sampler->layer->columns };
    const kv_atlas atlas = sampler->layer->tileset->atlas;
    const kv_table_axis across = sampler->across, down = sampler->down;
    uint32_t near_y = sampler->layer->column_scroll ? 0 : down.near;

    path.x = wrapped(&across, path.x);
    path.y = wrapped(&down, path.y);
    for (int i = 0; i < count; i++, path = kv_path_after(path, 1)) {
        int64_t x = (path.x >> 16) + offsets[i * spacing].dx;
        int64_t y = (path.y >> 16) + offsets[i * spacing].dy;
        uint64_t u = x & across.mask, v = y & down.mask;
        if (KV_LIKELY(u < across.near && v < near_y))
            out[i] = pixel_at(&table, &atlas, locate_near(&across, (uint32_t)u),
                              locate_near(&down, (uint32_t)v));
        else
            out[i] = sample_anywhere(sampler, x, y);
    }
}
