/* Draws scaled and rotated pictures a tile at a time: the source pixels are gathered in scratch
 * memory, and then painted like any other sprite. */
#include <stdlib.h>
#include <string.h>

#include "runtime/draw/affine.h"

enum { TILE_W = 512, TILE_H = 128 };

/* How many steps stay exact, in each of two directions: at least 1, and at most `wanted`. */
static int exact_steps(int64_t unit, int wanted)
{
    const int64_t budget = INT64_C(1) << (KV_POINT - 1);
    return wanted * unit <= budget ? wanted : (int)((uint32_t)budget / (uint32_t)unit);
}

/* Lists the source columns or rows under `count` pixels of an upright picture. */
KV_INLINE void list_axis(const kv_source_axis *axis, int64_t position, int count, int *list)
{
    int step = axis->per_x + axis->per_y, most = exact_steps(axis->unit, count);
    uint64_t fixed_step = kv_fixed_quotient(step, axis->unit);
    for (int i = 0; i < count;) {
        uint64_t fixed = kv_fixed_quotient(position + (int64_t)i * step, axis->unit);
        for (int end = kv_min(i + most, count); i < end; i++, fixed += fixed_step)
            list[i] = (int)(fixed >> KV_POINT);
    }
}

/* For an enlargement, most of whose rows are copies. */
static void gather_rows(uint8_t *out, ptrdiff_t stride, kv_size size, const kv_stretch *source)
{
    const int *columns = source->columns;
    for (int y = 0; y < size.h; y++) {
        uint8_t *to = out + y * stride;
        const uint8_t *from = source->pixels + source->rows[y];
        if (y > 0 && source->rows[y] == source->rows[y - 1]) {
            memcpy(to, to - stride, size.w);
            continue;
        }
#pragma GCC unroll 4
        for (int x = 0; x < size.w; x++)
            to[x] = from[columns[x]];
    }
}

static bool can_shuffle(const kv_affine *affine, int w)
{
    return kv_can_shuffle(w, affine->source.w, abs(affine->column.per_x), affine->column.unit);
}

/* Whether gather_rows is quicker than a kernel. */
static bool copies_rows(const kv_affine *affine, int w)
{
    return w >= KV_WINDOW && abs(affine->row.per_y) < affine->row.unit && !can_shuffle(affine, w);
}

/* It cannot draw `keyed` if it copies rows. */
static void sample_upright(const kv_affine *affine, kvga_rect tile, uint8_t *out, ptrdiff_t stride,
                           bool keyed)
{
    const kv_source_axis *column = &affine->column, *row = &affine->row;
    int columns[TILE_W], row_numbers[TILE_H];
    ptrdiff_t rows[TILE_H];
    list_axis(column, kv_source_position(column, affine->anchor, tile.x, tile.y), tile.w, columns);
    list_axis(row, kv_source_position(row, affine->anchor, tile.x, tile.y), tile.h, row_numbers);
    for (int y = 0; y < tile.h; y++)
        rows[y] = row_numbers[y] * affine->source.stride;

    kv_stretch source = {
        .pixels = affine->source.pixels,
        .columns = columns,
        .rows = rows,
        .source_w = affine->source.w,
        .shrinks = abs(column->per_x) > column->unit,
        .keyed = keyed,
        .key = affine->source.key,
    };
    if (can_shuffle(affine, tile.w))
        kv_blit_kernels.stretch(out, stride, (kv_size){ tile.w, tile.h }, &source);
    else if (copies_rows(affine, tile.w))
        gather_rows(out, stride, (kv_size){ tile.w, tile.h }, &source);
    else
        kv_blit_kernels.gather(out, stride, (kv_size){ tile.w, tile.h }, &source);
}

static void draw_upright(const kv_affine *affine, kvga_rect tile, uint8_t *to, ptrdiff_t stride,
                         const kv_paint *paint)
{
    kvga_blit_flags operation = paint->flags & KV_BLIT_OPERATION;
    bool keyed = operation == KVGA_BLIT_KEYED && !copies_rows(affine, tile.w);
    if ((operation == KVGA_BLIT_COPY || keyed) && !kv_paint_recolors(paint)) {
        sample_upright(affine, tile, to, stride, keyed);
        return;
    }
    _Alignas(KV_STAGE_ALIGN) uint8_t stage[KV_STAGE_SIZE];
    sample_upright(affine, tile, stage, tile.w, false);
    kv_size size = { tile.w, tile.h };
    kv_transfer staged = { to, stage, stride, tile.w, size, operation, affine->source.key };
    kv_transfer_paint(&staged, paint);
}

KV_INLINE kv_walk walk_of(const kv_source_axis *axis, kvga_point anchor, kvga_rect tile)
{
    return (kv_walk){
        kv_fixed_quotient(kv_source_position(axis, anchor, tile.x, tile.y), axis->unit),
        kv_fixed_quotient(axis->per_x, axis->unit), kv_fixed_quotient(axis->per_y, axis->unit)
    };
}

static bool can_spin(const kv_affine *affine, const kv_paint *paint)
{
    return affine->column.unit == KVGA_FIXED_ONE && affine->row.unit == KVGA_FIXED_ONE &&
           affine->source.w <= KV_SPIN_MOST && affine->source.h <= KV_SPIN_MOST &&
           kv_is_keyed(paint->flags);
}

KV_INLINE kv_short_walk short_walk_of(const kv_source_axis *axis, kvga_point anchor, kvga_rect tile)
{
    return (kv_short_walk){ (int32_t)kv_source_position(axis, anchor, tile.x, tile.y), axis->per_x,
                            axis->per_y };
}

KV_INLINE kv_spin spin_of(const kv_affine *affine, kvga_rect tile)
{
    const kv_affine_source *source = &affine->source;
    return (kv_spin){ source->pixels,
                      source->stride,
                      { source->w, source->h },
                      source->key,
                      short_walk_of(&affine->column, affine->anchor, tile),
                      short_walk_of(&affine->row, affine->anchor, tile) };
}

/* As far as the canvas has room. A block that overlaps the one before waits for its stores. */
KV_INLINE kvga_rect in_whole_blocks(const kv_canvas *canvas, kvga_rect area)
{
    area.w += kv_min(-area.w & (kv_blit_kernels.spin_w - 1), canvas->right - area.x - area.w);
    area.h += kv_min(-area.h & (KV_SPIN_BLOCK - 1), canvas->bottom - area.y - area.h);
    return area;
}

/* Draws from a copy with a margin, so that no edge need be worked out. False, with nothing drawn,
 * if that would be too large, or too little of it would show to repay it. */
KV_NOINLINE bool draw_in_blocks(const kv_affine *affine, kvga_rect area, uint8_t *to,
                                ptrdiff_t stride, const kv_paint *paint)
{
    enum { READ_BEYOND = 2, COPY_SIZE = 18 * 1024, COPY_SHARE = 16 }; /* It holds 120 by 120. */
    int margin = kv_blit_kernels.spin_w + 1;
    kv_spin spin = spin_of(affine, area);
    kv_size size = { area.w, area.h };
    int pitch = spin.size.w + margin; /* Rows share the margin between them. */
    int copy_size = pitch * (spin.size.h + 2 * margin) + margin + READ_BEYOND;
    bool recolors = kv_paint_recolors(paint);
    if (copy_size > COPY_SIZE || size.w < kv_blit_kernels.spin_w || size.h < KV_SPIN_BLOCK ||
        size.w * size.h * COPY_SHARE < copy_size || (recolors && size.w * size.h > KV_STAGE_SIZE))
        return false;

    uint8_t copy[COPY_SIZE], *pixels = copy + margin * pitch + margin;
    memset(copy, spin.key, copy_size);
    kv_blit_kernels.blit[KVGA_BLIT_COPY](pixels, pitch, spin.pixels, spin.stride, spin.size, 0);
    spin.pixels = pixels;
    spin.stride = pitch;
    if (!recolors) {
        kv_blit_kernels.spin_blocks(to, stride, size, &spin);
        return true;
    }
    uint8_t stage[KV_STAGE_SIZE];
    memset(stage, spin.key, (size_t)size.w * size.h);
    kv_blit_kernels.spin_blocks(stage, size.w, size, &spin);
    kv_transfer_paint(&(kv_transfer){ to, stage, stride, size.w, size, KVGA_BLIT_KEYED, spin.key },
                      paint);
    return true;
}

static void draw_turned(const kv_affine *affine, kvga_rect tile, uint8_t *to, ptrdiff_t stride,
                        const kv_paint *paint)
{
    kv_run runs[TILE_H];
    kv_affine_runs(affine, tile, runs);
    const kv_affine_source *source = &affine->source;
    if (kv_blit_kernels.spin_runs && can_spin(affine, paint) && !kv_paint_recolors(paint) &&
        labs(source->stride) <= KV_SPIN_MOST) {
        kv_spin spin = spin_of(affine, tile);
        kv_blit_kernels.spin_runs(to, stride, tile.h, &spin, runs);
        return;
    }
    kv_turn turn = {
        .pixels = source->pixels,
        .stride = source->stride,
        .compact = source->stride > 0 && (int64_t)source->h * source->stride <= UINT32_MAX,
        .column = walk_of(&affine->column, affine->anchor, tile),
        .row = walk_of(&affine->row, affine->anchor, tile),
        .runs = runs,
    };
    kvga_blit_flags operation = paint->flags & KV_BLIT_OPERATION;
    if (operation == KVGA_BLIT_COPY && !kv_paint_recolors(paint)) {
        kv_blit_kernels.turn(to, stride, tile.h, &turn);
        return;
    }

    _Alignas(KV_STAGE_ALIGN) uint8_t stage[KV_STAGE_SIZE];
    memset(stage, source->key, (size_t)tile.w * tile.h);
    kv_blit_kernels.turn(stage, tile.w, tile.h, &turn);
    kv_transfer whole = { to, stage, stride, tile.w, { tile.w, tile.h }, operation, source->key };
    if (operation == KVGA_BLIT_KEYED || operation == KVGA_BLIT_BEHIND) {
        kv_transfer_paint(&whole, paint);
        return;
    }
    /* The other operations would draw the key around the picture. */
    for (int y = 0; y < tile.h; y++) {
        if (runs[y].first >= runs[y].end)
            continue;
        kv_transfer run =
            kv_transfer_part(&whole, runs[y].first, y, (kv_size){ runs[y].end - runs[y].first, 1 });
        kv_transfer_paint(&run, paint);
    }
}

/* `to` is the corner of the area, which is inside the picture's bounds. */
static void draw_tiles(const kv_affine *affine, kvga_rect area, uint8_t *to, ptrdiff_t stride,
                       const kv_paint *paint)
{
    kv_size most = { kv_min(area.w, TILE_W), kv_min(area.h, TILE_H) }, tile;
    if (most.w * most.h > KV_STAGE_SIZE)
        most.h = KV_STAGE_SIZE / most.w;
    bool upright = kv_affine_upright(affine);
    if (!upright) {
        int64_t unit = kv_max64(affine->column.unit, affine->row.unit);
        most = (kv_size){ exact_steps(unit, most.w), exact_steps(unit, most.h) };
    }
    for (int y = 0; y < area.h; y += tile.h) {
        tile.h = kv_min(most.h, area.h - y);
        for (int x = 0; x < area.w; x += tile.w) {
            tile.w = kv_min(most.w, area.w - x);
            kvga_rect part = { area.x + x, area.y + y, tile.w, tile.h };
            (upright ? draw_upright : draw_turned)(affine, part, to + y * stride + x, stride,
                                                   paint);
        }
    }
}

/* Draws from a copy of the source with this stride. */
static void draw_from_copy(kv_affine affine, uint8_t *copy, int copy_stride, kvga_rect area,
                           const kv_canvas *canvas, const kv_paint *paint)
{
    kv_affine_source *source = &affine.source;
    kv_blit_kernels.blit[KVGA_BLIT_COPY](copy, copy_stride, source->pixels, source->stride,
                                         (kv_size){ source->w, source->h }, 0);
    source->pixels = copy;
    source->stride = source->w = copy_stride;
    draw_tiles(&affine, area, kv_canvas_at(canvas, area.x, area.y), canvas->stride, paint);
}

void kv_affine_draw(const kv_canvas *canvas, const kv_affine *affine, const kv_paint *paint)
{
    kvga_rect area = { canvas->left, canvas->top, canvas->right - canvas->left,
                       canvas->bottom - canvas->top };
    if (!kv_affine_clip(affine, &area))
        return;

    const kv_affine_source *source = &affine->source;
    uint8_t *to = kv_canvas_at(canvas, area.x, area.y);
    if (kv_blit_kernels.spin_blocks && !kv_affine_upright(affine) && can_spin(affine, paint) &&
        draw_in_blocks(affine, in_whole_blocks(canvas, area), to, canvas->stride, paint))
        return;
    bool overlaps =
        kv_memory_overlaps(to, canvas->stride, (kv_size){ area.w, area.h }, source->pixels,
                           source->stride, (kv_size){ source->w, source->h });
    /* A copy also pads a narrow source to the width that the stretch kernel loads. */
    bool narrow = source->w < KV_WINDOW && area.w >= KV_WINDOW && kv_affine_upright(affine);
    int copy_stride = kv_max(source->w, KV_WINDOW);
    if ((overlaps || narrow) && (int64_t)copy_stride * source->h <= KV_STAGE_SIZE) {
        uint8_t copy[KV_STAGE_SIZE];
        draw_from_copy(*affine, copy, copy_stride, area, canvas, paint);
    } else if (overlaps) {
        uint8_t *copy = calloc(source->h, copy_stride);
        if (copy)
            draw_from_copy(*affine, copy, copy_stride, area, canvas, paint);
        free(copy);
    } else {
        draw_tiles(affine, area, to, canvas->stride, paint);
    }
}

void kv_affine_sample(const kv_affine *affine, kvga_rect area, uint8_t *out, ptrdiff_t stride)
{
    if (area.w <= 0 || area.h <= 0)
        return;
    kv_blit_kernels.fill(out, stride, (kv_size){ area.w, area.h }, affine->source.key);
    kvga_rect shown = area;
    if (!kv_affine_clip(affine, &shown))
        return;
    out += (shown.y - area.y) * stride + (shown.x - area.x);
    draw_tiles(affine, shown, out, stride, &(kv_paint){ .flags = KVGA_BLIT_KEYED });
}

void kvga_blit_transformed(const kvga_surface *target, int x, int y, const kvga_surface *source,
                           kvga_blit_flags flags, const kvga_transform *transform)
{
    kv_canvas canvas = kv_canvas_of(target);
    kv_affine affine = kv_affine_rotated(source, x, y, flags, transform);
    kv_affine_draw(&canvas, &affine, &(kv_paint){ .flags = flags });
}
