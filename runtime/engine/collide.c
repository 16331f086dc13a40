/* One sprite against another, or against a layer's tiles. A pixel-exact test samples a sprite with
 * the code that draws it, so the two cannot disagree. */
#include <kmsvga/collide.h>

#include "runtime/engine/sprite.h"
#include "runtime/engine/terrain.h"

enum { BLOCK_W = 128, BLOCK_H = 32 }; /* The pixels sampled at a time. */

/* A sprite in the world. */
typedef struct figure {
    const kvga_sprite *sprite;
    const kvga_surface *picture;
    kvga_point position;
    kvga_rect bounds; /* Of its picture. */
} figure;

/* As kvga_rect_intersect, but inline, and an empty result may be any empty rectangle. */
KV_INLINE kvga_rect intersect(kvga_rect a, kvga_rect b)
{
    int x = kv_max(a.x, b.x), y = kv_max(a.y, b.y);
    int64_t right = kv_min64(kv_min64((int64_t)a.x + a.w, (int64_t)b.x + b.w), INT_MAX);
    int64_t bottom = kv_min64(kv_min64((int64_t)a.y + a.h, (int64_t)b.y + b.h), INT_MAX);
    return (kvga_rect){ x, y, (int)kv_max64(right - x, 0), (int)kv_max64(bottom - y, 0) };
}

static kv_affine affine_of(figure f)
{
    return kv_affine_rotated(f.picture, f.position.x, f.position.y, kv_sprite_mirrors(f.sprite),
                             &f.sprite->transform);
}

static kvga_rect transformed_bounds(figure f)
{
    kv_affine affine = affine_of(f);
    int x = kv_saturate(affine.left), y = kv_saturate(affine.top);
    return (kvga_rect){ x, y, kv_saturate(affine.right - x), kv_saturate(affine.bottom - y) };
}

KV_INLINE figure figure_of(const kvga_scene *scene, const kvga_sprite *sprite)
{
    const kvga_surface *picture = sprite->animation ? kvga_sprite_picture(sprite) : sprite->image;
    figure f = { sprite, picture, { sprite->x, sprite->y } };
    if (sprite->on_screen)
        f.position = (kvga_point){ kv_saturate((int64_t)sprite->x + scene->camera.x),
                                   kv_saturate((int64_t)sprite->y + scene->camera.y) };
    if (picture && kv_transform_is_set(&sprite->transform))
        f.bounds = transformed_bounds(f);
    else if (picture)
        f.bounds = (kvga_rect){ kv_saturate((int64_t)f.position.x - sprite->transform.pivot.x),
                                kv_saturate((int64_t)f.position.y - sprite->transform.pivot.y),
                                picture->w, picture->h };
    return f;
}

KV_INLINE kvga_rect box_of(const figure *f)
{
    kvga_rect box = f->sprite->hitbox;
    if (!kv_rect_is_set(box))
        return f->bounds;
    return (kvga_rect){ kv_saturate((int64_t)f->position.x + box.x),
                        kv_saturate((int64_t)f->position.y + box.y), box.w, box.h };
}

/* Where the pixels that count can be. */
KV_INLINE kvga_rect solid_area(const figure *f)
{
    return kv_rect_is_set(f->sprite->hitbox) ? intersect(box_of(f), f->bounds) : f->bounds;
}

kvga_rect kv_sprite_box(const kvga_scene *scene, const kvga_sprite *sprite)
{
    figure f = figure_of(scene, sprite);
    return box_of(&f);
}

kvga_rect kvga_sprite_box(const kvga_scene *scene, const kvga_sprite *sprite)
{
    kvga_rect box = kv_sprite_box(scene, sprite);
    return kv_rect_is_set(box) ? box : KV_NO_RECT;
}

/* Draws a block that lies inside the figure's bounds on `scratch`. */
static kv_keyed sample(const figure *f, kvga_rect block, uint8_t *scratch)
{
    if (kv_transform_is_set(&f->sprite->transform)) {
        kv_affine affine = affine_of(*f);
        kv_affine_sample(&affine, block, scratch, BLOCK_W);
    } else {
        kv_canvas canvas = { scratch, BLOCK_W, .right = block.w, .bottom = block.h };
        kv_canvas_blit(&canvas, f->bounds.x - block.x, f->bounds.y - block.y, f->picture,
                       KVGA_BLIT_COPY | kv_sprite_mirrors(f->sprite));
    }
    return (kv_keyed){ scratch, BLOCK_W, f->picture->key };
}

/* The source's columns or rows that lie under an area, which may be none. */
typedef struct stretch {
    int first, last;
} stretch;

static stretch source_under(const kv_source_axis *axis, kvga_point anchor, kvga_rect area)
{
    int64_t corner = kv_source_position(axis, anchor, area.x, area.y);
    int64_t across = (int64_t)axis->per_x * (area.w - 1),
            down = (int64_t)axis->per_y * (area.h - 1);
    int64_t low = kv_max64(corner + kv_min64(across, 0) + kv_min64(down, 0), 0);
    int64_t high = kv_min64(corner + kv_max64(across, 0) + kv_max64(down, 0), axis->end - 1);
    return low > high
               ? (stretch){ 0, -1 }
               : (stretch){ (int)kv_divide(low, axis->unit), (int)kv_divide(high, axis->unit) };
}

/* False if the figure is sure to draw nothing in an area inside its bounds. */
static bool may_show(const figure *f, kvga_rect area)
{
    kv_affine affine = affine_of(*f);
    stretch columns = source_under(&affine.column, affine.anchor, area);
    stretch rows = source_under(&affine.row, affine.anchor, area);
    if (columns.first > columns.last || rows.first > rows.last)
        return false;
    kv_keyed pixels = { kv_row(f->picture, rows.first) + columns.first, kv_stride(f->picture),
                        f->picture->key };
    kv_size size = { columns.last + 1 - columns.first, rows.last + 1 - rows.first };
    return kv_tile_kernels.overlap(&pixels, &pixels, size);
}

/* A magnified sprite can cover the world. So a large area is halved over and over, and the parts
 * where a sprite is clear are passed over whole. False for an area that is small enough. */
static bool halve(kvga_rect area, kvga_rect halves[2])
{
    enum { LARGE = 512 };
    if (area.w <= LARGE && area.h <= LARGE)
        return false;
    int dx = area.w > area.h ? area.w / 2 : 0, dy = dx ? 0 : area.h / 2;
    halves[0] = (kvga_rect){ area.x, area.y, dx ? dx : area.w, dy ? dy : area.h };
    halves[1] = (kvga_rect){ area.x + dx, area.y + dy, area.w - dx, area.h - dy };
    return true;
}

static bool is_clear_in(const figure *f, kvga_rect area)
{
    return kv_transform_is_set(&f->sprite->transform) && !may_show(f, area);
}

/* `area` lies inside the bounds of both. */
static bool samples_meet(figure a, figure b, kvga_rect area)
{
    kvga_rect halves[2];
    if (halve(area, halves))
        return !is_clear_in(&a, area) && !is_clear_in(&b, area) &&
               (samples_meet(a, b, halves[0]) || samples_meet(a, b, halves[1]));

    uint8_t scratch[2][BLOCK_W * BLOCK_H];
    kvga_rect block = area;
    for (; block.y < area.y + area.h; block.y += block.h) {
        block.h = kv_min(BLOCK_H, area.y + area.h - block.y);
        for (block.x = area.x; block.x < area.x + area.w; block.x += block.w) {
            block.w = kv_min(BLOCK_W, area.x + area.w - block.x);
            kv_keyed first = sample(&a, block, scratch[0]), second = sample(&b, block, scratch[1]);
            if (kv_tile_kernels.overlap(&first, &second, (kv_size){ block.w, block.h }))
                return true;
        }
    }
    return false;
}

KV_INLINE bool is_upright(const kvga_sprite *sprite)
{
    return !kv_sprite_mirrors(sprite) && !kv_transform_is_set(&sprite->transform);
}

/* An upright figure's own pixels, from a point inside its bounds. */
KV_INLINE kv_keyed pixels_from(const figure *f, int x, int y)
{
    return (kv_keyed){ kv_row(f->picture, y - f->bounds.y) + (x - f->bounds.x),
                       kv_stride(f->picture), f->picture->key };
}

KV_INLINE bool pixels_meet(const figure *a, const figure *b)
{
    kvga_rect area = intersect(solid_area(a), solid_area(b));
    if (area.w == 0 || area.h == 0)
        return false;
    if (!is_upright(a->sprite) || !is_upright(b->sprite))
        return samples_meet(*a, *b, area);
    kv_keyed first = pixels_from(a, area.x, area.y), second = pixels_from(b, area.x, area.y);
    return kv_tile_kernels.overlap(&first, &second, (kv_size){ area.w, area.h });
}

bool kvga_sprites_collide(const kvga_scene *scene, const kvga_sprite *a, const kvga_sprite *b,
                          kvga_precision precision)
{
    figure first = figure_of(scene, a), second = figure_of(scene, b);
    if (precision == KVGA_BY_BOX)
        return kvga_rect_overlaps(box_of(&first), box_of(&second));
    return first.picture && second.picture && pixels_meet(&first, &second);
}

/* The cell's top left corner is at (x, y) in the world. */
static bool meets_tile(const figure *f, const kvga_tileset *tileset, kvga_cell cell, int64_t x,
                       int64_t y)
{
    kvga_surface image = kv_tileset_slot(tileset, kv_tileset_own_slot(tileset, cell));
    figure tile = { &(kvga_sprite){ 0 }, &image,
                    .bounds = { kv_saturate(x), kv_saturate(y), image.w, image.h } };
    return pixels_meet(f, &tile);
}

static bool meets_tiles(const figure *f, const kvga_layer *layer, kvga_tile_flags flags,
                        kvga_rect area)
{
    if (area.w <= 0 || area.h <= 0 || !(kv_cell_flags(layer, kv_area_of(layer, area)) & flags))
        return false;
    kvga_rect halves[2];
    if (halve(area, halves))
        return !is_clear_in(f, area) &&
               (meets_tiles(f, layer, flags, halves[0]) || meets_tiles(f, layer, flags, halves[1]));

    const kvga_tileset *tileset = layer->tileset;
    int w = tileset->atlas.w, h = tileset->atlas.h;
    int64_t left = (int64_t)area.x + layer->scroll.x, top = (int64_t)area.y + layer->scroll.y;
    for (int64_t row = kv_floor_divide(top, h); row * h < top + area.h; row++) {
        for (int64_t column = kv_floor_divide(left, w); column * w < left + area.w; column++) {
            const kvga_cell *cell = kv_layer_cell(layer, column, row);
            if (cell && tileset->flags[*cell & KVGA_CELL_TILE] & flags &&
                meets_tile(f, tileset, *cell, column * w - layer->scroll.x,
                           row * h - layer->scroll.y))
                return true;
        }
    }
    return false;
}

bool kvga_sprite_hits_tiles(const kvga_scene *scene, const kvga_sprite *sprite,
                            const kvga_layer *layer, kvga_tile_flags flags,
                            kvga_precision precision)
{
    figure f = figure_of(scene, sprite);
    if (precision == KVGA_BY_BOX)
        return kvga_layer_flags(layer, box_of(&f)) & flags;
    if (!kv_layer_exists(layer))
        return false;
    kvga_rect area = solid_area(&f);
    return meets_tiles(&f, layer, flags, intersect(area, area)); /* It ends by INT_MAX. */
}
