/* Layers with effects. Each row of the screen shows a path across the layer. Rows whose paths make
 * an upright view are drawn as tiles, and the others are sampled. */
#include "runtime/engine/effects.h"

#include "runtime/engine/sample.h"
#include "runtime/engine/sprite.h"
#include "runtime/engine/zoom.h"

enum {
    CHUNK = KV_LONGEST_TRAIL, /* Pixels sampled at a time. */
    MAX_MOSAIC = 4096,        /* These two keep a path's arithmetic within 64 bits. */
    MAX_PIVOT = 1 << 24,
};

/* What every row of a band needs. */
typedef struct effects {
    const kv_band *band;
    kv_sampler sampler;
    /* By the transform: the path of the viewport's first row, and its move with each row down. */
    kv_path first;
    int64_t x_per_row, y_per_row;
} effects;

static int64_t unscale(kvga_fixed length, kvga_fixed scale)
{
    return scale ? kv_divide((int64_t)length * KVGA_FIXED_ONE, scale) : length;
}

/* Each pixel shows what the transform brings under its centre. */
static void apply_transform(effects *e, const kvga_transform *transform)
{
    kvga_fixed sine = kvga_sin(transform->angle), cosine = kvga_cos(transform->angle);
    int64_t pivot_x = kv_clamp(transform->pivot.x, -MAX_PIVOT, MAX_PIVOT);
    int64_t pivot_y = kv_clamp(transform->pivot.y, -MAX_PIVOT, MAX_PIVOT);
    int64_t halves_x = 1 - 2 * pivot_x, halves_y = 1 - 2 * pivot_y;

    kv_path *path = &e->first;
    path->dx = unscale(cosine, transform->scale_x);
    path->dy = unscale(-sine, transform->scale_y);
    e->x_per_row = unscale(sine, transform->scale_x);
    e->y_per_row = unscale(cosine, transform->scale_y);
    path->x = pivot_x * KVGA_FIXED_ONE + ((halves_x * path->dx + halves_y * e->x_per_row) >> 1);
    path->y = pivot_y * KVGA_FIXED_ONE + ((halves_x * path->dy + halves_y * e->y_per_row) >> 1);
}

/* The path that the target shows from (x, y) on. The row must have a line, if the layer has any. */
static kv_path path_from(const effects *e, int64_t x, int64_t y)
{
    const kv_band *band = e->band;
    kv_path path = e->first;
    if (band->layer->lines) {
        kvga_layer_line line = band->layer->lines[y - band->window_y];
        path = (kv_path){ line.x, line.y, line.dx, line.dy };
    } else {
        int64_t row = kv_min64(y - band->viewport.y, MAX_PIVOT);
        path.x += row * e->x_per_row;
        path.y += row * e->y_per_row;
    }
    path.x += (int64_t)band->origin.x * KVGA_FIXED_ONE;
    path.y += (int64_t)band->origin.y * KVGA_FIXED_ONE;
    return kv_path_after(path, kv_min64(x - band->viewport.x, MAX_PIVOT));
}

/* Samples `count` pixels that are `spacing` apart, from (x, y) of the target. */
static void sample_row(uint8_t *out, int count, const effects *e, int64_t x, int64_t y, int spacing)
{
    const kvga_layer *layer = e->band->layer;
    kv_path path = path_from(e, x, y);
    path.dx *= spacing;
    path.dy *= spacing;

    kvga_rect area = layer->offset_area;
    x -= (int64_t)e->band->viewport.x + area.x;
    y -= (int64_t)e->band->viewport.y + area.y;
    if (!layer->offsets || y < 0 || y >= area.h) {
        kv_sample(out, count, &e->sampler, path);
        return;
    }
    int first = kv_clamp(-kv_floor_divide(x, spacing), 0, count);
    int end = kv_clamp(-kv_floor_divide(x - area.w, spacing), first, count);
    kv_sample(out, first, &e->sampler, path);
    if (first < end)
        kv_sample_moved(out + first, end - first, &e->sampler, kv_path_after(path, first),
                        &layer->offsets[y * area.w + x + (int64_t)first * spacing], spacing);
    kv_sample(out + end, count - end, &e->sampler, kv_path_after(path, end));
}

/* Paints one row of pixels on every row of an area. */
static void paint_rows(const kv_band *band, kvga_rect area, const uint8_t *pixels)
{
    kv_transfer transfer = { .to = kv_canvas_at(&band->canvas, area.x, area.y),
                             .from = pixels,
                             .to_stride = band->canvas.stride,
                             .size = { area.w, area.h },
                             .flags = KVGA_BLIT_KEYED };
    kv_transfer_paint(&transfer, &band->paint);
}

static void draw_sampled(const effects *e, const kv_canvas *part)
{
    uint8_t pixels[CHUNK];
    for (int y = part->top; y < part->bottom; y++) {
        for (int x = part->left; x < part->right; x += CHUNK) {
            int count = kv_min(CHUNK, part->right - x);
            sample_row(pixels, count, e, x, y, 1);
            paint_rows(e->band, (kvga_rect){ x, y, count, 1 }, pixels);
        }
    }
}

/* Repeats samples to fill `count` pixels, the first `first_w` times and the others `block` times.
 * It may write a word more. */
static void widen(uint8_t *out, int count, const uint8_t *samples, int first_w, int block)
{
    const uint8_t *end = out + count;
    memset(out, *samples++, kv_min(first_w, count));
    out += kv_min(first_w, count);
    if (block > (int)sizeof(size_t)) {
        for (int w; out < end; out += w) {
            w = kv_min(block, (int)(end - out));
            memset(out, *samples++, w);
        }
        return;
    }
    for (; out < end; out += block) {
        size_t word = SIZE_MAX / UINT8_MAX * *samples++;
        memcpy(out, &word, sizeof word);
    }
}

/* A block shows what its top left pixel would. */
static void draw_mosaic(const effects *e, const kv_canvas *part, int block)
{
    uint8_t samples[CHUNK], pixels[CHUNK + sizeof(size_t)];
    kvga_rect area = { .x = part->left };
    for (; area.x < part->right; area.x += area.w) {
        area.w = kv_min(CHUNK, part->right - area.x);
        int before = (int)kv_floor_modulo(area.x - e->band->window_x, block);
        int above = (int)kv_floor_modulo(part->top - e->band->window_y, block);
        int blocks = (before + area.w - 1) / block + 1;
        for (area.y = part->top; area.y < part->bottom; area.y += area.h, above = 0) {
            area.h = kv_min(block - above, part->bottom - area.y);
            sample_row(samples, blocks, e, area.x - before, area.y - above, block);
            widen(pixels, area.w, samples, block - before, block);
            paint_rows(e->band, area, pixels);
        }
    }
}

/* How many of a part's rows, from its top, go on as they begin: level and evenly spaced, and then
 * `zoom` is their view; or else slanted, and then `zoom` is all zero. */
static int rows_alike(const effects *e, const kv_canvas *part, kv_zoom *zoom)
{
    const kvga_layer *layer = e->band->layer;
    int most = part->bottom - part->top, rows = 1;
    int64_t per_row = e->y_per_row;
    bool level = e->first.dy == 0 && e->x_per_row == 0;
    if (!layer->lines) {
        rows = most;
    } else {
        const kvga_layer_line *line = &layer->lines[part->top - e->band->window_y];
        level = line->dy == 0;
        per_row = KVGA_FIXED_ONE;
        for (; rows < most && (line[rows].dy == 0) == level; rows++) {
            int64_t step = (int64_t)line[rows].y - line[rows - 1].y;
            if (level && (line[rows].x != line->x || line[rows].dx != line->dx ||
                          (rows > 1 && step != per_row)))
                break;
            per_row = step;
        }
    }
    kv_path path = path_from(e, part->left, part->top);
    *zoom = level ? (kv_zoom){ path.x, path.y, path.dx, per_row } : (kv_zoom){ 0 };
    return rows;
}

/* A part of the band that has no offsets. It may be empty. */
static void draw_part(const effects *e, int left, int top, int right, int bottom)
{
    kv_canvas part = { e->band->canvas.pixels, e->band->canvas.stride, left, top, right, bottom };
    for (; left < right && part.top < bottom; part.top = part.bottom) {
        kv_zoom zoom;
        part.bottom = bottom;
        int rows = rows_alike(e, &part, &zoom);
        part.bottom = part.top + rows;
        if (kv_zoom_pays(e->band, zoom, rows))
            kv_zoom_draw(e->band, &part, zoom);
        else
            draw_sampled(e, &part);
    }
}

/* Only the area that has offsets goes pixel by pixel. */
static void draw_around_offsets(const effects *e, const kv_canvas *whole)
{
    const kv_band *band = e->band;
    kvga_rect area = band->layer->offsets ? band->layer->offset_area : (kvga_rect){ 0 };
    int64_t x = (int64_t)band->viewport.x + area.x, y = (int64_t)band->viewport.y + area.y;
    kv_canvas lens = *whole;
    lens.left = kv_clamp(x, whole->left, whole->right);
    lens.top = kv_clamp(y, whole->top, whole->bottom);
    lens.right = kv_clamp(x + area.w, lens.left, whole->right);
    lens.bottom = kv_clamp(y + area.h, lens.top, whole->bottom);

    draw_part(e, whole->left, whole->top, whole->right, lens.top);
    draw_part(e, whole->left, lens.top, lens.left, lens.bottom);
    draw_sampled(e, &lens);
    draw_part(e, lens.right, lens.top, whole->right, lens.bottom);
    draw_part(e, whole->left, lens.bottom, whole->right, whole->bottom);
}

bool kv_layer_has_effects(const kvga_layer *layer)
{
    return layer->lines || layer->column_scroll || layer->offsets || layer->mosaic > 1 ||
           kv_transform_is_set(&layer->transform);
}

void kv_layer_draw_effects(const kv_band *band)
{
    const kvga_layer *layer = band->layer;
    int block = kv_clamp(layer->mosaic, 1, MAX_MOSAIC);
    effects e = { band, kv_sampler_of(layer) };
    kv_canvas whole = band->canvas;
    if (layer->lines) {
        /* The last line's block is drawn whole. */
        int64_t rows = -kv_floor_divide(-(int64_t)layer->line_count, block) * block;
        whole.bottom = kv_clamp(band->window_y + rows, whole.top, whole.bottom);
    } else {
        apply_transform(&e, &layer->transform);
    }
    if (block > 1)
        draw_mosaic(&e, &whole, block);
    else
        draw_around_offsets(&e, &whole);
}
