#include "tests/engine/reference.h"

#include <stdlib.h>

#include "base/core.h"

static int64_t modulo(int64_t value, int64_t divisor)
{
    return (value % divisor + divisor) % divisor;
}

static int64_t divide(int64_t value, int64_t divisor)
{
    return (value - modulo(value, divisor)) / divisor;
}

static bool contains(kvga_rect r, int x, int y)
{
    return x >= r.x && x < r.x + r.w && y >= r.y && y < r.y + r.h;
}

/* A rectangle that is all zero covers everything. */
static bool covers(kvga_rect r, int x, int y)
{
    return !(r.x || r.y || r.w || r.h) || contains(r, x, y);
}

static int color_of(const kvga_surface *image, int64_t x, int64_t y, bool mirror_x, bool mirror_y)
{
    if (x < 0 || x >= image->w || y < 0 || y >= image->h)
        return CLEAR;
    const uint8_t *row = kvga_surface_row(image, mirror_y ? image->h - 1 - y : y);
    int color = row[mirror_x ? image->w - 1 - x : x];
    return color == image->key ? CLEAR : color;
}

static uint8_t paint(uint8_t under, int color, uint8_t offset, const kvga_remap *remap,
                     const kvga_blend *blend)
{
    if (color == CLEAR)
        return under;
    color = (color + offset) % KVGA_COLORS;
    color = remap ? remap->to[color] : color;
    return blend ? blend->source[color].to[under] : color;
}

/* Sprites. */

static const kvga_surface *picture_of(const kvga_sprite *sprite)
{
    const kvga_animation *a = sprite->animation;
    if (!a || a->count == 0)
        return sprite->image;
    for (int rest = (int)sprite->age, before = -1; rest != before;) {
        before = rest;
        for (int frame = 0; frame < a->count; frame++) {
            rest -= a->ticks_by_frame ? a->ticks_by_frame[frame] : kv_max(a->frame_ticks, 1);
            if (rest < 0)
                return &a->frames[frame];
        }
        if (a->once)
            break;
    }
    return &a->frames[a->count - 1];
}

/* `along` is twice the distance from the pivot along one of the picture's axes, in 16.16. */
static int64_t unscale(int64_t along, int pivot, kvga_fixed scale)
{
    return pivot + divide(scale < 0 ? -along : along, 2 * (scale ? labs(scale) : KVGA_FIXED_ONE));
}

int reference_sprite_color(const kvga_scene *scene, const kvga_sprite *sprite, int x, int y)
{
    const kvga_surface *picture = picture_of(sprite);
    if (!picture)
        return CLEAR;
    const kvga_transform *t = &sprite->transform;
    int64_t dx = 2 * (x - sprite->x - (sprite->on_screen ? scene->camera.x : 0)) + 1;
    int64_t dy = 2 * (y - sprite->y - (sprite->on_screen ? scene->camera.y : 0)) + 1;
    int64_t sine = t->angle ? kvga_sin(t->angle) : 0;
    int64_t cosine = t->angle ? kvga_cos(t->angle) : KVGA_FIXED_ONE;
    return color_of(picture, unscale(dx * cosine + dy * sine, t->pivot.x, t->scale_x),
                    unscale(dy * cosine - dx * sine, t->pivot.y, t->scale_y), sprite->mirror_x,
                    sprite->mirror_y);
}

/* Layers. */

static int table_index(kvga_edge edge, int64_t index, int count)
{
    if (edge == KVGA_EDGE_WRAP)
        return (int)modulo(index, count);
    int nearest = kv_clamp(index, 0, count - 1);
    return edge == KVGA_EDGE_CLAMP || nearest == index ? nearest : -1;
}

/* A place with no cell has a number that is no tile's. */
static kvga_cell cell_at(const kvga_layer *layer, int64_t column, int64_t row)
{
    int x = table_index(layer->edge_x, column, layer->columns);
    int y = table_index(layer->edge_y, row, layer->rows);
    return x < 0 || y < 0 ? KVGA_CELL_TILE : layer->cells[y * layer->columns + x];
}

static bool is_in_front(const layer_parts *parts, kvga_cell cell)
{
    return (cell & KVGA_CELL_TILE) < SCENE_TILES && parts->tiles[cell & KVGA_CELL_TILE].in_front;
}

static kvga_cell animated(const layer_parts *parts, kvga_cell cell, uint32_t ticks)
{
    int number = cell & KVGA_CELL_TILE, length = 0;
    const kvga_tile *tile = number < SCENE_TILES ? &parts->tiles[number] : &(kvga_tile){ 0 };
    for (int i = 0; i < tile->frame_count; i++)
        length += tile->frames[i].ticks;
    for (int i = 0, end = 0; length > 0; i++) {
        end += tile->frames[i].ticks;
        if ((int)(ticks % length) < end)
            return cell - number + tile->frames[i].tile;
    }
    return cell;
}

/* (x, y) counts from the cell's top left corner, and may be outside it. */
static int tile_color(const layer_parts *parts, kvga_cell cell, int64_t x, int64_t y)
{
    if ((cell & KVGA_CELL_TILE) >= SCENE_TILES)
        return CLEAR;
    const kvga_tile *tile = &parts->tiles[cell & KVGA_CELL_TILE];
    kvga_cell flips = parts->desc.no_flips ? 0 : cell;
    bool mirror_x = flips & KVGA_CELL_MIRROR_X, mirror_y = flips & KVGA_CELL_MIRROR_Y;
    x -= tile->offset.x;
    y -= tile->offset.y + parts->desc.tile_h;
    int color = flips & KVGA_CELL_TRANSPOSE
                    ? color_of(&tile->image, y + tile->image.w, x, mirror_y, mirror_x)
                    : color_of(&tile->image, x, y + tile->image.h, mirror_x, mirror_y);
    return color == 0 ? CLEAR : color;
}

kvga_tile_flags reference_flags(const test_scene *t, int layer, int x, int y, bool opaque_only)
{
    const kvga_layer *l = &t->scene->layers[layer];
    const layer_parts *parts = &t->layers[layer];
    int w = parts->desc.tile_w, h = parts->desc.tile_h;
    x += l->scroll.x;
    y += l->scroll.y;
    kvga_cell cell = cell_at(l, divide(x, w), divide(y, h));
    if ((cell & KVGA_CELL_TILE) >= SCENE_TILES ||
        (opaque_only && tile_color(parts, cell, modulo(x, w), modulo(y, h)) == CLEAR))
        return 0;
    return parts->tiles[cell & KVGA_CELL_TILE].flags;
}

static bool is_unit(kvga_fixed scale)
{
    return scale == 0 || scale == KVGA_FIXED_ONE;
}

static bool has_effects(const kvga_layer *l)
{
    return l->lines || l->column_scroll || l->offsets || l->mosaic > 1 || l->transform.angle ||
           !is_unit(l->transform.scale_x) || !is_unit(l->transform.scale_y);
}

/* One coordinate, in a transformed layer, of a pixel's centre that is (dx, dy) halves of a pixel
 * from the pivot. */
static int turn(int64_t dx, int64_t per_x, int64_t dy, int64_t per_y, int pivot, kvga_fixed scale)
{
    scale = scale ? scale : KVGA_FIXED_ONE;
    int64_t sum = dx * (per_x * KVGA_FIXED_ONE / scale) + dy * (per_y * KVGA_FIXED_ONE / scale);
    return pivot + (int)divide(sum, 2 * KVGA_FIXED_ONE);
}

/* By the layer's lines or its transform. */
static bool project(const kvga_layer *l, int *x, int *y)
{
    if (l->lines) {
        if (*y - l->window.y >= l->line_count)
            return false;
        kvga_layer_line line = l->lines[*y - l->window.y];
        *y = (int)divide(line.y + (int64_t)*x * line.dy, KVGA_FIXED_ONE);
        *x = (int)divide(line.x + (int64_t)*x * line.dx, KVGA_FIXED_ONE);
        return true;
    }
    const kvga_transform *t = &l->transform;
    int dx = 2 * (*x - t->pivot.x) + 1, dy = 2 * (*y - t->pivot.y) + 1;
    *x = turn(dx, kvga_cos(t->angle), dy, kvga_sin(t->angle), t->pivot.x, t->scale_x);
    *y = turn(dx, -kvga_sin(t->angle), dy, kvga_cos(t->angle), t->pivot.y, t->scale_y);
    return true;
}

/* Takes a pixel of the viewport to the one that a layer's effects show there. False for none. */
static bool distort(const kvga_layer *l, int *x, int *y)
{
    *x -= (*x - l->window.x) % kv_max(l->mosaic, 1);
    *y -= (*y - l->window.y) % kv_max(l->mosaic, 1);
    kvga_rect area = l->offset_area;
    kvga_pixel_offset offset = { 0 };
    if (l->offsets && contains(area, *x, *y))
        offset = l->offsets[(*y - area.y) * area.w + *x - area.x];
    bool shows = project(l, x, y);
    *x += offset.dx;
    *y += offset.dy;
    return shows;
}

/* The layer's pixel at the viewport's corner, for a row of the target. */
static kvga_point origin_at(const test_scene *t, int index, int row)
{
    const kvga_layer *l = &t->scene->layers[index];
    kvga_point origin = l->scroll;
    for (size_t i = 0; i < t->raster.count && t->changes[i].row <= row; i++) {
        if (t->changes[i].index == index && t->changes[i].target == KVGA_RASTER_LAYER_X)
            origin.x = t->changes[i].value;
        if (t->changes[i].index == index && t->changes[i].target == KVGA_RASTER_LAYER_Y)
            origin.y = t->changes[i].value;
    }
    origin.x += (int)divide(t->scene->camera.x * (KVGA_FIXED_ONE - l->lag_x), KVGA_FIXED_ONE);
    origin.y += (int)divide(t->scene->camera.y * (KVGA_FIXED_ONE - l->lag_y), KVGA_FIXED_ONE);
    return origin;
}

/* (x, y) is a pixel of the viewport. */
static uint8_t paint_layer(const test_scene *t, int index, bool in_front, int x, int y,
                           uint8_t pixel)
{
    const kvga_layer *l = &t->scene->layers[index];
    const layer_parts *parts = &t->layers[index];
    if (!l->tileset || l->hidden || !covers(l->window, x, y))
        return pixel;
    kvga_point origin = origin_at(t, index, y + t->scene->viewport.y);
    if (has_effects(l) && !distort(l, &x, &y))
        return pixel;
    x += origin.x;
    y += origin.y;

    int w = parts->desc.tile_w, h = parts->desc.tile_h;
    int64_t column = divide(x, w);
    if (l->column_scroll && table_index(l->edge_x, column, l->columns) >= 0)
        y += l->column_scroll[table_index(l->edge_x, column, l->columns)];
    int64_t row = divide(y, h);
    int reach = parts->overhangs && !has_effects(l) ? SCENE_REACH : 0;
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            int64_t i = l->right_to_left ? column - across : column + across;
            int64_t j = l->bottom_to_top ? row - down : row + down;
            if (is_in_front(parts, cell_at(l, i, j)) != in_front)
                continue;
            kvga_cell cell = animated(parts, cell_at(l, i, j), t->scene->ticks);
            pixel =
                paint(pixel, tile_color(parts, cell, x - i * w, y - j * h), 0, l->remap, l->blend);
        }
    }
    return pixel;
}

/* The sprites that lie behind layers `first` to `last` and in front of the one before those. */
static uint8_t paint_sprites(const kvga_scene *scene, int first, int last, int x, int y,
                             uint8_t pixel)
{
    for (int i = 0; i < scene->sprite_count; i++) {
        const kvga_sprite *s = &scene->sprites[i];
        int behind = s->behind ? s->behind : KVGA_MAX_LAYERS;
        if (s->hidden || behind < first || behind > last ||
            (s->masked && contains(scene->sprite_mask, x, y)))
            continue;
        int color = reference_sprite_color(scene, s, x + scene->camera.x, y + scene->camera.y);
        pixel = paint(pixel, color, s->color_offset, s->remap, s->blend);
    }
    return pixel;
}

uint8_t reference_pixel(const test_scene *t, int x, int y, uint8_t under)
{
    const kvga_scene *scene = t->scene;
    if (!covers(scene->viewport, x, y))
        return under;
    x -= scene->viewport.x;
    y -= scene->viewport.y;

    uint8_t pixel = scene->backdrop ? scene->backdrop : under;
    for (int i = 0; i < SCENE_LAYERS; i++)
        pixel = paint_sprites(scene, i + 1, i + 1, x, y, paint_layer(t, i, false, x, y, pixel));
    pixel = paint_sprites(scene, KVGA_MAX_LAYERS, KVGA_SPRITE_TOPMOST - 1, x, y, pixel);
    for (int i = 0; i < SCENE_LAYERS; i++)
        pixel = paint_layer(t, i, true, x, y, pixel);
    return paint_sprites(scene, KVGA_SPRITE_TOPMOST, KVGA_SPRITE_TOPMOST, x, y, pixel);
}
