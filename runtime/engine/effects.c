/* Layers that are turned, scaled or distorted: each row of the screen samples a path across one. */
#include <stdlib.h>

#include "runtime/engine/effects.h"
#include "runtime/engine/sprite.h"

enum {
    CHUNK = KV_LONGEST_TRAIL, /* Pixels sampled at a time. */
    MAX_MOSAIC = 4096,        /* These two keep a path's arithmetic within 64 bits. */
    MAX_PIVOT = 1 << 24,
};

/* A kvga_layer_line with room for any position. */
typedef struct path {
    int64_t x, y, dx, dy;
} path;

static uint8_t pixel_of(const kv_atlas *atlas, kvga_cell cell, size_t x, size_t y)
{
    return kv_atlas_pixels(atlas, kv_atlas_slot(atlas, cell))[y * atlas->w + x];
}

static path advanced(path line, int64_t steps)
{
    return (path){ line.x + steps * line.dx, line.y + steps * line.dy, line.dx, line.dy };
}

static bool is_power_of_two(int number)
{
    return (number & (number - 1)) == 0;
}

static uint8_t sample_anywhere(const kvga_layer *layer, int64_t x, int64_t y)
{
    const kv_atlas *atlas = &layer->tileset->atlas;
    int column = kv_edge_resolve(layer->edge_x, kv_floor_divide(x, atlas->w), layer->columns);
    if (column < 0)
        return 0;
    if (layer->column_scroll)
        y += layer->column_scroll[column];
    int row = kv_edge_resolve(layer->edge_y, kv_floor_divide(y, atlas->h), layer->rows);
    if (row < 0)
        return 0;
    return pixel_of(atlas, kv_layer_row(layer, row)[column], kv_floor_modulo(x, atlas->w),
                    kv_floor_modulo(y, atlas->h));
}

/* One axis of a layer's table, in 16.16. */
typedef struct extent {
    int64_t size;
    kvga_edge edge;
} extent;

static extent extent_of(int cells, int cell_size, kvga_edge edge)
{
    return (extent){ (int64_t)cells * cell_size * KVGA_FIXED_ONE, edge };
}

/* Brings a coordinate onto the table if that wraps, and tells how many of the next `most` pixels
 * stay on it. */
KV_INLINE int steps_inside(int64_t *at, int64_t step, extent table, int most)
{
    if (*at < 0 || *at >= table.size) {
        if (table.edge != KVGA_EDGE_WRAP)
            return 0;
        *at = kv_floor_modulo(*at, table.size);
    }
    int64_t room = step < 0 ? *at : table.size - 1 - *at;
    return llabs(step) * most <= room ? most : (int)kv_min64(room / llabs(step) + 1, most);
}

/* Whether a chunk of the path can be a kv_trail. */
static bool suits_kernel(const kvga_layer *layer, path line)
{
    enum { LONGEST_STEP = (1 << 30) / CHUNK };
    const kv_atlas *atlas = &layer->tileset->atlas;
    return atlas->w == atlas->h && is_power_of_two(atlas->w) && llabs(line.dx) <= LONGEST_STEP &&
           llabs(line.dy) <= LONGEST_STEP && (int64_t)layer->columns * layer->rows <= INT32_MAX;
}

/* For a stretch of path that stays on the table. */
static void sample_inside(uint8_t *out, int count, const kvga_layer *layer, path line)
{
    const kv_atlas atlas = layer->tileset->atlas;
    if (suits_kernel(layer, line)) {
        int shift = 16 + __builtin_ctz(atlas.w), mask = (1 << shift) - 1;
        kv_trail trail = { kv_layer_row(layer, line.y >> shift) + (line.x >> shift),
                           layer->columns,
                           line.x & mask,
                           line.y & mask,
                           line.dx,
                           line.dy };
        kv_tile_kernels.sample(out, count, &atlas, &trail);
        return;
    }
    const kvga_cell *cells = layer->cells;
    size_t columns = layer->columns, w = atlas.w, h = atlas.h;
    for (const uint8_t *end = out + count; out < end; line.x += line.dx, line.y += line.dy) {
        size_t x = (uint64_t)line.x >> 16, y = (uint64_t)line.y >> 16;
        *out++ = pixel_of(&atlas, cells[y / h * columns + x / w], x % w, y % h);
    }
}

static void sample(uint8_t *out, int count, const kvga_layer *layer, path line)
{
    extent across = extent_of(layer->columns, layer->tileset->atlas.w, layer->edge_x);
    extent down = extent_of(layer->rows, layer->tileset->atlas.h, layer->edge_y);
    while (count > 0) {
        int run = layer->column_scroll ? 0 : steps_inside(&line.x, line.dx, across, count);
        run = run ? steps_inside(&line.y, line.dy, down, run) : 0;
        if (run) {
            sample_inside(out, run, layer, line);
        } else {
            *out = sample_anywhere(layer, line.x >> 16, line.y >> 16);
            run = 1;
        }
        out += run;
        count -= run;
        line = advanced(line, run);
    }
}

/* One axis of a table, for finding a pixel with no division. */
typedef struct shortcut {
    uint64_t wrap; /* A mask, after which a coordinate below `size` is on the table. */
    uint64_t size; /* 0 if there is no shortcut. */
    int shift;     /* From pixels to cells. */
} shortcut;

static shortcut shortcut_of(int cells, int cell_size, kvga_edge edge)
{
    uint64_t size = is_power_of_two(cell_size) ? (uint64_t)cells * cell_size : 0;
    return (shortcut){ edge == KVGA_EDGE_WRAP && is_power_of_two(cells) ? size - 1 : UINT64_MAX,
                       size, __builtin_ctz(cell_size) };
}

/* Each sample is moved by an offset, of which there are `spacing` to a sample. */
static void sample_moved(uint8_t *out, int count, const kvga_layer *layer, path line,
                         const kvga_pixel_offset *offsets, ptrdiff_t spacing)
{
    const kv_atlas atlas = layer->tileset->atlas;
    const kvga_cell *cells = layer->cells;
    size_t columns = layer->columns;
    shortcut across = shortcut_of(layer->columns, atlas.w, layer->edge_x);
    shortcut down =
        layer->column_scroll ? (shortcut){ 0 } : shortcut_of(layer->rows, atlas.h, layer->edge_y);
    for (int i = 0; i < count; i++, line = advanced(line, 1)) {
        int64_t x = (line.x >> 16) + offsets[i * spacing].dx;
        int64_t y = (line.y >> 16) + offsets[i * spacing].dy;
        uint64_t u = x & across.wrap, v = y & down.wrap;
        if (KV_LIKELY(u < across.size && v < down.size))
            out[i] = pixel_of(&atlas, cells[(v >> down.shift) * columns + (u >> across.shift)],
                              u & (atlas.w - 1), v & (atlas.h - 1));
        else
            out[i] = sample_anywhere(layer, x, y);
    }
}

/* The samples are `spacing` pixels apart, from (x, y) of the viewport. */
static void sample_with_offsets(uint8_t *out, int count, const kvga_layer *layer, path line,
                                int64_t x, int64_t y, int spacing)
{
    kvga_rect area = layer->offset_area;
    x -= area.x;
    y -= area.y;
    bool in_rows = y >= 0 && y < area.h;
    int first = in_rows ? kv_clamp(-kv_floor_divide(x, spacing), 0, count) : count;
    int end = kv_clamp(-kv_floor_divide(x - area.w, spacing), first, count);

    sample(out, first, layer, line);
    if (first < end)
        sample_moved(out + first, end - first, layer, advanced(line, first),
                     &layer->offsets[y * area.w + x + (int64_t)first * spacing], spacing);
    sample(out + end, count - end, layer, advanced(line, end));
}

static int64_t unscale(kvga_fixed length, kvga_fixed scale)
{
    return scale ? (int64_t)length * KVGA_FIXED_ONE / scale : length;
}

/* Each pixel shows what the transform brings under its centre. */
static path transformed_path(const kvga_transform *transform, int64_t row)
{
    kvga_fixed sine = kvga_sin(transform->angle), cosine = kvga_cos(transform->angle);
    int64_t pivot_x = kv_clamp(transform->pivot.x, -MAX_PIVOT, MAX_PIVOT);
    int64_t pivot_y = kv_clamp(transform->pivot.y, -MAX_PIVOT, MAX_PIVOT);
    int64_t halves_x = 1 - 2 * pivot_x;
    int64_t halves_y = 1 + 2 * (kv_min64(row, MAX_PIVOT) - pivot_y);

    path line = { .dx = unscale(cosine, transform->scale_x),
                  .dy = unscale(-sine, transform->scale_y) };
    line.x = pivot_x * KVGA_FIXED_ONE +
             ((halves_x * line.dx + halves_y * unscale(sine, transform->scale_x)) >> 1);
    line.y = pivot_y * KVGA_FIXED_ONE +
             ((halves_x * line.dy + halves_y * unscale(cosine, transform->scale_y)) >> 1);
    return line;
}

/* The path that row y of the target shows, from the viewport's first column. False for none. */
static bool find_path(path *line, const kv_band *band, int64_t y)
{
    const kvga_layer *layer = band->layer;
    if (!layer->lines) {
        *line = transformed_path(&layer->transform, y - band->viewport.y);
    } else if (y - band->window_y < layer->line_count) {
        kvga_layer_line given = layer->lines[y - band->window_y];
        *line = (path){ given.x, given.y, given.dx, given.dy };
    } else {
        return false;
    }
    line->x += (int64_t)band->origin.x * KVGA_FIXED_ONE;
    line->y += (int64_t)band->origin.y * KVGA_FIXED_ONE;
    return true;
}

/* Samples `count` pixels from (x, y) of the target. A block shows what its first pixel does. */
static void sample_blocks(uint8_t *out, int count, const kv_band *band, path line, int x, int64_t y,
                          int block)
{
    int phase = (int)((x - band->window_x) % block);
    int blocks = (phase + count - 1) / block + 1;
    int64_t column = (int64_t)x - phase - band->viewport.x;
    line = advanced(line, kv_min64(column, MAX_PIVOT));
    line.dx *= block;
    line.dy *= block;
    if (band->layer->offsets)
        sample_with_offsets(out, blocks, band->layer, line, column, y - band->viewport.y, block);
    else
        sample(out, blocks, band->layer, line);
    if (block > 1)
        for (int i = count - 1; i > 0; i--)
            out[i] = out[(phase + i) / block];
}

bool kv_layer_has_effects(const kvga_layer *layer)
{
    return layer->lines || layer->column_scroll || layer->offsets || layer->mosaic > 1 ||
           kv_transform_is_set(&layer->transform);
}

void kv_layer_draw_effects(const kv_band *band)
{
    const kv_canvas *canvas = &band->canvas;
    int block = kv_clamp(band->layer->mosaic, 1, MAX_MOSAIC);
    uint8_t pixels[CHUNK];
    kvga_surface row = { pixels, .h = 1 };

    for (int y = canvas->top; y < canvas->bottom; y++) {
        path line;
        int64_t block_top = y - (y - band->window_y) % block;
        if (!find_path(&line, band, block_top))
            return;
        for (int x = canvas->left; x < canvas->right; x += CHUNK) {
            row.w = kv_min(CHUNK, canvas->right - x);
            sample_blocks(pixels, row.w, band, line, x, block_top, block);
            kv_canvas_paint(canvas, x, y, &row, &band->paint);
        }
    }
}

void kvga_perspective_lines(kvga_layer_line *lines, int count, const kvga_perspective *eye)
{
    int64_t sine = kvga_sin(eye->heading), cosine = kvga_cos(eye->heading);
    int64_t focal_length = eye->focal_length ? eye->focal_length : eye->center;

    for (int i = 0; i < count; i++) {
        /* By similar triangles, the ground that a pixel spans is the height over the rows from the
         * horizon to the pixel's centre. */
        int64_t half_rows = kv_max64(2 * ((int64_t)eye->horizon + i) + 1, 1);
        int64_t span = kv_saturate(2 * (int64_t)eye->height / half_rows);
        int64_t ahead = kv_saturate(span * focal_length);
        int64_t left = kv_saturate(span * eye->center - span / 2);
        lines[i] = (kvga_layer_line){
            .x = kv_saturate(eye->x + ((ahead * cosine + left * sine) >> 16)),
            .y = kv_saturate(eye->y + ((ahead * sine - left * cosine) >> 16)),
            .dx = kv_saturate(-span * sine >> 16),
            .dy = kv_saturate(span * cosine >> 16),
        };
    }
}
