#include "runtime/engine/sample.h"

#include <stdlib.h>

enum { RECIPROCAL_BITS = 31 };

static const kvga_pixel_offset no_offset;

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
        .mask = UINT32_MAX,
        .near = (uint32_t)kv_min64(pixels, reciprocal / 2),
        .reciprocal = reciprocal + 1,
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
    return (kv_sampler){ layer, by_shifts,
                         axis_of(layer->columns, atlas->w, layer->edge_x, by_shifts),
                         axis_of(layer->rows, atlas->h, layer->edge_y, by_shifts) };
}

/* A pixel's column or row of the table, which is -1 for none, and its place in that. */
typedef struct spot {
    ptrdiff_t cell;
    uint32_t place;
} spot;

KV_NOINLINE spot locate_far(const kv_table_axis *axis, int64_t pixel)
{
    int64_t cell = kv_floor_divide(pixel, axis->cell_size);
    return (spot){ kv_edge_resolve(axis->edge, cell, axis->cells),
                   (uint32_t)(pixel - cell * axis->cell_size) };
}

KV_INLINE spot locate_near(const kv_table_axis *axis, uint32_t pixel, bool by_shifts)
{
    if (by_shifts)
        return (spot){ pixel >> axis->trail.shift, pixel & (axis->cell_size - 1) };
    uint32_t cell = (uint64_t)pixel * axis->reciprocal >> RECIPROCAL_BITS;
    return (spot){ cell, pixel - cell * axis->cell_size };
}

KV_INLINE spot locate(const kv_table_axis *axis, int64_t pixel)
{
    if (KV_LIKELY((uint64_t)pixel < axis->near))
        return locate_near(axis, (uint32_t)pixel, false);
    return locate_far(axis, pixel);
}

KV_INLINE uint8_t pixel_at(const kv_atlas *atlas, const kvga_cell *cells, int columns, spot x,
                           spot y)
{
    kv_slot slot = kv_atlas_slot(atlas, cells[y.cell * columns + x.cell]);
    return atlas->pixels[(slot >> KV_COVERAGE_BITS) + y.place * atlas->w + x.place];
}

/* The pixel that is so many steps along a path, and then moved. */
KV_NOINLINE uint8_t sample_anywhere(const kv_sampler *sampler, const kv_path *path, int steps,
                                    kvga_pixel_offset offset)
{
    const kvga_layer *layer = sampler->layer;
    kv_path at = kv_path_after(*path, steps);
    spot column = locate(&sampler->across, (at.x >> 16) + offset.dx);
    if (column.cell < 0)
        return 0;
    int64_t scroll = layer->column_scroll ? layer->column_scroll[column.cell] : 0;
    spot row = locate(&sampler->down, (at.y >> 16) + offset.dy + scroll);
    return row.cell < 0
               ? 0
               : pixel_at(&layer->tileset->atlas, layer->cells, layer->columns, column, row);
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
        corner = (int)locate(axis, kv_min64(at, at + step * (count - 1)) >> 16).cell;
    *trail = axis->trail;
    trail->at = (uint32_t)at - (uint32_t)corner * axis->cell_size * KVGA_FIXED_ONE;
    trail->step = (uint32_t)step;
    return corner;
}

KV_INLINE kv_trail trail_of(const kv_sampler *sampler, kv_path path, int count)
{
    kv_trail trail;
    int column = lay_trail(&trail.x, &sampler->across, path.x, path.dx, count);
    int row = lay_trail(&trail.y, &sampler->down, path.y, path.dy, count);
    trail.corner = kv_layer_row(sampler->layer, row) + column;
    trail.columns = sampler->layer->columns;
    return trail;
}

/* This and sample_outside write as many as they can of `most` pixels, and return how many. */
KV_INLINE int sample_trail(uint8_t *out, int most, const kv_sampler *sampler, kv_path path)
{
    int count = steps_on(&sampler->across, path.x, path.dx, most);
    count = steps_on(&sampler->down, path.y, path.dy, count);
    kv_trail trail = trail_of(sampler, path, count);
    kv_tile_kernels.sample(out, count, &sampler->layer->tileset->atlas, &trail);
    return count;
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
    memset(out, 0, count);
    for (int i = 0; axis->edge == KVGA_EDGE_CLAMP && i < count; i++)
        out[i] = sample_anywhere(sampler, &path, i, no_offset);
    return count;
}

static bool has_trails(const kvga_layer *layer)
{
    return !layer->column_scroll && (int64_t)layer->columns * layer->rows <= INT32_MAX;
}

void kv_sample(uint8_t *out, int count, const kv_sampler *sampler, kv_path path)
{
    if (!has_trails(sampler->layer)) {
        kv_sample_moved(out, count, sampler, path, &no_offset, 0);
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

/* Whether pixels along one axis can be counted in 32 bits, with any offset and column scroll. A
 * negative one then counts as too large. */
static bool is_short(int64_t at, int64_t step)
{
    enum { MOST = 1 << 29 };
    return llabs(at >> 16) < MOST && llabs(step) < MOST / KV_LONGEST_TRAIL;
}

/* Lists the pixels that are not near, and leaves them out: a call here would cost every pixel its
 * registers. Returns how many there are. */
KV_INLINE int sample_near(uint8_t *restrict out, int count, const kv_sampler *sampler,
                          const kv_path *path, const kvga_pixel_offset *offsets, ptrdiff_t spacing,
                          uint16_t *restrict missed, bool by_shifts, const int *column_scroll)
{
    const kvga_layer *layer = sampler->layer;
    const kv_atlas atlas = layer->tileset->atlas;
    const kv_table_axis across = sampler->across, down = sampler->down;
    uint32_t left = (uint32_t)(path->x >> 16), top = (uint32_t)(path->y >> 16);
    int32_t x = (uint16_t)path->x, dx = (int32_t)path->dx;
    int32_t y = (uint16_t)path->y, dy = (int32_t)path->dy;
    const kvga_cell *cells = layer->cells;
    int misses = 0;
    for (ptrdiff_t i = 0; i < count; i++, x += dx, y += dy) {
        kvga_pixel_offset offset = offsets[i * spacing];
        uint32_t u = (left + (x >> 16) + offset.dx) & across.mask, v = top + (y >> 16) + offset.dy;
        spot column = locate_near(&across, u, by_shifts);
        if (column_scroll && u < across.near)
            v += column_scroll[column.cell];
        v &= down.mask;
        if (KV_UNLIKELY(u >= across.near || v >= down.near))
            missed[misses++] = (uint16_t)i;
        else
            out[i] =
                pixel_at(&atlas, cells, across.cells, column, locate_near(&down, v, by_shifts));
    }
    return misses;
}

static void sample_singly(uint8_t *out, int count, const kv_sampler *sampler, kv_path path,
                          const kvga_pixel_offset *offsets, ptrdiff_t spacing)
{
    path.x = wrapped(&sampler->across, path.x);
    path.y = wrapped(&sampler->down, path.y);
    const int *scroll = sampler->layer->column_scroll;
    uint16_t missed[KV_LONGEST_TRAIL];
    int misses = 0;
    if (!is_short(path.x, path.dx) || !is_short(path.y, path.dy)) {
        for (; misses < count; misses++)
            missed[misses] = (uint16_t)misses;
    } else if (sampler->by_shifts && !scroll) {
        misses = sample_near(out, count, sampler, &path, offsets, spacing, missed, true, NULL);
    } else {
        misses = sample_near(out, count, sampler, &path, offsets, spacing, missed, false, scroll);
    }
    for (int i = 0; i < misses; i++)
        out[missed[i]] = sample_anywhere(sampler, &path, missed[i], offsets[missed[i] * spacing]);
}

void kv_sample_moved(uint8_t *out, int count, const kv_sampler *sampler, kv_path path,
                     const kvga_pixel_offset *offsets, ptrdiff_t spacing)
{
    /* No offset can take a pixel off a table that wraps by masks. */
    bool suits_kernel = sampler->across.wraps_by_mask && sampler->down.wraps_by_mask &&
                        has_trails(sampler->layer) && spacing == 1;
    int grouped = suits_kernel ? count - count % KV_TRAIL_GROUP : 0;
    if (grouped > 0) {
        kv_trail trail = trail_of(sampler, path, grouped);
        kv_tile_kernels.sample_moved(out, grouped, &sampler->layer->tileset->atlas, &trail,
                                     offsets);
    }
    if (grouped < count)
        sample_singly(out + grouped, count - grouped, sampler, kv_path_after(path, grouped),
                      offsets + grouped, spacing);
}
