/* Tiles are turned every way once, here, so that drawing a cell is a plain copy. */
#include "runtime/engine/tileset.h"

#include <stdlib.h>
#include <string.h>

#include "base/divide.h"
#include "base/error.h"
#include "runtime/draw/prepared.h"
#include "runtime/surface.h"

enum { DEFAULT_TILE_SIZE = 16, ORIENTATIONS = 8, LEAST_PREPARED_PIXELS = 48 * 48 };

static bool is_empty(const kvga_surface *image)
{
    return image->w <= 0 || image->h <= 0;
}

static int64_t sheet_tiles(const kvga_tileset_desc *desc)
{
    if (is_empty(&desc->sheet))
        return 0;
    return (int64_t)(desc->sheet.w / desc->tile_w) * (desc->sheet.h / desc->tile_h);
}

/* A tile's details, with its image taken from the sheet if need be. */
static kvga_tile describe(const kvga_tileset_desc *desc, int number)
{
    kvga_tile tile = number < desc->tile_count ? desc->tiles[number] : (kvga_tile){ 0 };
    if (is_empty(&tile.image) && number < sheet_tiles(desc)) {
        int columns = desc->sheet.w / desc->tile_w;
        kvga_rect area = { number % columns * desc->tile_w, number / columns * desc->tile_h,
                           desc->tile_w, desc->tile_h };
        tile.image = kvga_surface_view(&desc->sheet, area);
    }
    return tile;
}

static bool within_size_limit(int length)
{
    return length >= -KVGA_TILE_MAX_SIZE && length <= KVGA_TILE_MAX_SIZE;
}

static bool check_tile(const kvga_tile *tile, int count, kvga_error *error)
{
    const kvga_surface *shape = tile->shape ? tile->shape : &tile->image;
    if (!within_size_limit(shape->w) || !within_size_limit(shape->h) ||
        !within_size_limit(tile->image.w) || !within_size_limit(tile->image.h) ||
        !within_size_limit(tile->offset.x) || !within_size_limit(tile->offset.y))
        return kv_fail(error, KVGA_ERROR_LIMIT, "its size or offset is over %d pixels",
                       KVGA_TILE_MAX_SIZE);
    for (int i = 0; i < tile->frame_count; i++) {
        kvga_tile_frame frame = tile->frames[i];
        if (frame.tile < 0 || frame.tile >= count || frame.ticks < 0)
            return kv_fail(error, KVGA_ERROR_ARGUMENT,
                           "frame %d shows tile %d for %d ticks, in a set of %d tiles", i,
                           frame.tile, frame.ticks, count);
    }
    return true;
}

static bool check(const kvga_tileset_desc *desc, int *count, kvga_error *error)
{
    if (kv_min(desc->tile_w, desc->tile_h) < 1 ||
        kv_max(desc->tile_w, desc->tile_h) > KVGA_TILE_MAX_SIZE)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "tiles are %dx%d, and must be 1 to %d each way",
                       desc->tile_w, desc->tile_h, KVGA_TILE_MAX_SIZE);
    int64_t tiles = kv_max64(desc->tile_count, sheet_tiles(desc));
    if (tiles > KVGA_MAX_TILES)
        return kv_fail(error, KVGA_ERROR_LIMIT, "a tileset has %lld tiles, and the most is %d",
                       (long long)tiles, KVGA_MAX_TILES);
    *count = (int)tiles;

    int64_t pixels = 0;
    for (int number = 0; number < *count; number++) {
        kvga_tile tile = describe(desc, number);
        if (!check_tile(&tile, *count, error))
            return kv_fail_in(error, "tile %d", number);
        int own =
            kv_max(tile.image.w * tile.image.h, tile.shape ? tile.shape->w * tile.shape->h : 0);
        pixels += kv_max(own, desc->tile_w * desc->tile_h);
    }
    if (pixels > KVGA_TILESET_MAX_PIXELS)
        return kv_fail(error, KVGA_ERROR_LIMIT, "a tileset has %lld pixels, and the most is %d",
                       (long long)pixels, KVGA_TILESET_MAX_PIXELS);
    return true;
}

static int whole_count(const kvga_tileset *tileset)
{
    return tileset->orientations > 1 ? 2 : 1;
}

/* Makes packed copies of an image, upright and transposed, in one block at the first's pixels. */
static bool copy_both_ways(kvga_surface copies[2], const kvga_tileset *tileset,
                           const kvga_surface *image, kvga_error *error)
{
    int w = image->w, h = image->h;
    uint8_t *upright = kv_allocate(whole_count(tileset), (size_t)w * h, error);
    if (!upright)
        return false;
    uint8_t *transposed = upright + w * h;
    copies[0] = (kvga_surface){ upright, w, h };
    copies[1] = (kvga_surface){ transposed, h, w };
    kvga_blit(&copies[0], 0, 0, image, KVGA_BLIT_KEYED);
    for (int y = 0; whole_count(tileset) > 1 && y < h; y++)
        for (int x = 0; x < w; x++)
            transposed[x * h + y] = upright[y * w + x];
    return true;
}

static bool keep_whole(kv_whole_tile *kept, const kvga_tileset *tileset, kv_whole_tile copies,
                       kvga_error *error)
{
    kept->images = kvga_surface_prepare(copies.images, whole_count(tileset), error);
    kept->offset = copies.offset;
    return kept->images != NULL;
}

static kv_tile_pose pose(const kvga_tileset *tileset, const kv_whole_tile *whole, kvga_cell flips)
{
    if (!whole->images)
        return (kv_tile_pose){ 0 };
    flips &= tileset->atlas.cell_bits;
    const kvga_surface *image = &whole->images[(flips & KVGA_CELL_TRANSPOSE) != 0];
    return (kv_tile_pose){
        .image = image,
        .x = whole->offset.x,
        .y = whole->offset.y + tileset->atlas.h - image->h,
        .flags = KVGA_BLIT_KEYED | (flips & KVGA_CELL_MIRROR_X ? KVGA_BLIT_MIRROR_X : 0) |
                 (flips & KVGA_CELL_MIRROR_Y ? KVGA_BLIT_MIRROR_Y : 0),
    };
}

kv_tile_pose kv_tileset_picture(const kvga_tileset *tileset, kvga_cell cell)
{
    return pose(tileset, &tileset->pictures[tileset->shown[cell & KVGA_CELL_TILE]], cell);
}

kv_tile_pose kv_tileset_shape(const kvga_tileset *tileset, kvga_cell cell)
{
    return pose(tileset, &tileset->shapes[cell & KVGA_CELL_TILE], cell);
}

/* Widens `reach` to take in so many pixels. Returns whether there are any. */
static bool reach_out(int *reach, int pixels, int cell_size)
{
    *reach = kv_max(*reach, (pixels + cell_size - 1) / cell_size);
    return pixels > 0;
}

static kv_coverage fill_slot(kvga_tileset *tileset, kv_slot slot, kv_tile_pose tile)
{
    kvga_surface cell = kv_tileset_slot(tileset, slot);
    kvga_blit(&cell, tile.x, tile.y, tile.image, tile.flags);

    bool overhangs = reach_out(&tileset->reach.left, -tile.x, cell.w);
    overhangs |= reach_out(&tileset->reach.up, -tile.y, cell.h);
    overhangs |= reach_out(&tileset->reach.right, tile.x + tile.image->w - cell.w, cell.w);
    overhangs |= reach_out(&tileset->reach.down, tile.y + tile.image->h - cell.h, cell.h);
    if (overhangs)
        return KV_COVERS_MORE;

    size_t area = (size_t)cell.w * cell.h;
    if (!memchr(cell.pixels, 0, area))
        return KV_COVERS_ALL;
    kv_keyed pixels = { cell.pixels, cell.w, 0 };
    bool any = kv_tile_kernels.overlap(&pixels, &pixels, (kv_size){ cell.w, cell.h });
    return any ? KV_COVERS_PART : KV_COVERS_NONE;
}

static bool add_slots(kvga_tileset *tileset, int number, kv_whole_tile copies, kvga_error *error)
{
    bool overhangs = false;
    size_t area = (size_t)tileset->atlas.w * tileset->atlas.h;
    for (int i = 0; i < tileset->orientations; i++) {
        int index = i * tileset->count + number;
        kv_slot slot = (1 + index) * area << KV_COVERAGE_BITS;
        kv_coverage coverage = fill_slot(tileset, slot, pose(tileset, &copies, i * KVGA_MAX_TILES));
        tileset->own_slots[index] = slot | coverage;
        overhangs |= coverage == KV_COVERS_MORE;
    }
    /* Smaller tiles are quicker in the kernel, a row of them at a time. */
    bool may_gain = area >= LEAST_PREPARED_PIXELS &&
                    kv_slot_coverage(tileset->own_slots[number]) == KV_COVERS_PART;
    if (!overhangs && !may_gain)
        return true;
    kv_whole_tile *kept = &tileset->pictures[number];
    if (!keep_whole(kept, tileset, copies, error))
        return false;
    bool gains = may_gain && kv_is_prepared(kept->images, KV_INK_PLAIN);
    tileset->has_prepared |= gains;
    if (!overhangs && !gains) {
        kvga_surface_destroy(kept->images);
        kept->images = NULL;
    }
    return true;
}

static bool add_picture(kvga_tileset *tileset, int number, const kvga_tile *tile, kvga_error *error)
{
    if (is_empty(&tile->image))
        return true;
    kvga_surface copies[2];
    if (!copy_both_ways(copies, tileset, &tile->image, error))
        return false;
    bool ok = add_slots(tileset, number, (kv_whole_tile){ copies, tile->offset }, error);
    free(copies[0].pixels);
    return ok;
}

static bool fills_cell(const kvga_tileset *tileset, const kvga_tile *tile)
{
    const kvga_surface *shape = tile->shape;
    bool full = shape->w == tileset->atlas.w && shape->h == tileset->atlas.h &&
                tile->offset.x == 0 && tile->offset.y == 0;
    for (int y = 0; full && y < shape->h; y++)
        full = !memchr(kv_row(shape, y), shape->key, shape->w) &&
               !memchr(kv_row(shape, y), 0, shape->w);
    return full;
}

static bool add_shape(kvga_tileset *tileset, int number, const kvga_tile *tile, kvga_error *error)
{
    if (!tile->shape || is_empty(tile->shape) || fills_cell(tileset, tile))
        return true;
    if (!tileset->shapes)
        tileset->shapes = kv_allocate(tileset->count, sizeof *tileset->shapes, error);
    kvga_surface copies[2];
    if (!tileset->shapes || !copy_both_ways(copies, tileset, tile->shape, error))
        return false;
    kv_whole_tile whole = { copies, tile->offset };
    int w = tileset->atlas.w, h = tileset->atlas.h;
    for (int i = 0; i < whole_count(tileset); i++) {
        kv_tile_pose at = pose(tileset, &whole, i * KVGA_CELL_TRANSPOSE);
        reach_out(&tileset->shape_reach.x, kv_max(-at.x, at.x + copies[i].w - w), w);
        reach_out(&tileset->shape_reach.y, kv_max(-at.y, at.y + copies[i].h - h), h);
    }
    bool ok = keep_whole(&tileset->shapes[number], tileset, whole, error);
    free(copies[0].pixels);
    return ok;
}

static kv_plane plane_of(const kvga_tile *tile)
{
    return tile->in_front ? KV_PLANE_FRONT : KV_PLANE_USUAL;
}

/* Makes the cells of one tile show the picture of another, or its own. */
static void show_as(kvga_tileset *tileset, kv_plane plane, int tile, int picture)
{
    tileset->shown[tile] = picture;
    for (int i = 0; i < tileset->orientations; i++)
        tileset->slots[plane][i * KVGA_MAX_TILES + tile] =
            tileset->own_slots[i * tileset->count + picture];
}

static bool add_loop(kvga_tileset *tileset, int number, const kvga_tile *tile, kvga_error *error)
{
    int64_t ticks = 0;
    for (int i = 0; i < tile->frame_count; i++)
        ticks += tile->frames[i].ticks;
    if (ticks == 0)
        return true;

    kvga_tile_frame *frames = kv_allocate(tile->frame_count, sizeof *frames, error);
    if (!frames)
        return false;
    memcpy(frames, tile->frames, tile->frame_count * sizeof *frames);
    tileset->loops[tileset->loop_count++] = (kv_tile_loop){ number, plane_of(tile), frames, ticks };
    return true;
}

static bool shows_overhang(const kvga_tileset *tileset, const kvga_tile *tile, kvga_cell cell)
{
    bool found = kv_slot_coverage(kv_tileset_own_slot(tileset, cell)) == KV_COVERS_MORE;
    for (int i = 0; i < tile->frame_count; i++) {
        kvga_cell frame = (cell & ~KVGA_CELL_TILE) | tile->frames[i].tile;
        found |= kv_slot_coverage(kv_tileset_own_slot(tileset, frame)) == KV_COVERS_MORE;
    }
    return found;
}

static bool mark_overhangs(kvga_tileset *tileset, const kvga_tileset_desc *desc, kvga_error *error)
{
    if (!(tileset->reach.left || tileset->reach.up || tileset->reach.right || tileset->reach.down))
        return true;
    bool *marks = tileset->may_overhang = kv_allocate(KV_CELL_SHAPE + 1, sizeof *marks, error);
    for (int number = 0; marks && number < tileset->count; number++) {
        kvga_tile tile = describe(desc, number);
        kvga_cell transposed = number | KVGA_CELL_TRANSPOSE;
        marks[number] = shows_overhang(tileset, &tile, number);
        marks[transposed] = shows_overhang(tileset, &tile, transposed);
    }
    return marks != NULL;
}

static bool need_plane(kvga_tileset *tileset, kv_plane plane, kvga_error *error)
{
    if (!tileset->slots[plane])
        tileset->slots[plane] = kv_allocate(tileset->atlas.cell_bits + 1, sizeof(kv_slot), error);
    return tileset->slots[plane] != NULL;
}

static bool allocate(kvga_tileset *tileset, kvga_error *error)
{
    kv_atlas *atlas = &tileset->atlas;
    size_t tiles = tileset->count + 1; /* An allocation may not be empty. */
    size_t slots = 1 + (size_t)tileset->count * tileset->orientations;
    atlas->pixels = kv_allocate(slots, (size_t)atlas->w * atlas->h, error);
    tileset->own_slots = kv_allocate(slots, sizeof *tileset->own_slots, error);
    tileset->shown = kv_allocate(tiles, sizeof *tileset->shown, error);
    tileset->pictures = kv_allocate(tiles, sizeof *tileset->pictures, error);
    tileset->loops = kv_allocate(tiles, sizeof *tileset->loops, error);
    return atlas->pixels && tileset->own_slots && tileset->shown && tileset->pictures &&
           tileset->loops && need_plane(tileset, KV_PLANE_USUAL, error);
}

static bool fill(kvga_tileset *tileset, const kvga_tileset_desc *desc, kvga_error *error)
{
    tileset->orientations = desc->no_flips ? 1 : ORIENTATIONS;
    tileset->atlas = (kv_atlas){ desc->tile_w, desc->tile_h,
                                 .cell_bits = tileset->orientations * KVGA_MAX_TILES - 1 };
    if (!allocate(tileset, error))
        return false;
    for (int number = 0; number < tileset->count; number++) {
        kvga_tile tile = describe(desc, number);
        tileset->flags[number] = tile.flags;
        if (!need_plane(tileset, plane_of(&tile), error) ||
            !add_picture(tileset, number, &tile, error) ||
            !add_shape(tileset, number, &tile, error) || !add_loop(tileset, number, &tile, error))
            return false;
        show_as(tileset, plane_of(&tile), number, number);
    }
    return mark_overhangs(tileset, desc, error);
}

kvga_tileset *kvga_tileset_create(const kvga_tileset_desc *desc, kvga_error *error)
{
    kvga_tileset_desc resolved = *desc;
    resolved.tile_w = desc->tile_w ? desc->tile_w : DEFAULT_TILE_SIZE;
    resolved.tile_h = desc->tile_h ? desc->tile_h : DEFAULT_TILE_SIZE;
    int count;
    if (!check(&resolved, &count, error))
        return NULL;

    kvga_tileset *tileset = kv_allocate(1, sizeof *tileset, error);
    if (!tileset)
        return NULL;
    tileset->count = count;
    if (fill(tileset, &resolved, error))
        return tileset;
    kvga_tileset_destroy(tileset);
    return NULL;
}

static void free_whole_tiles(kv_whole_tile *tiles, int count)
{
    for (int i = 0; tiles && i < count; i++)
        kvga_surface_destroy(tiles[i].images);
    free(tiles);
}

void kvga_tileset_destroy(kvga_tileset *tileset)
{
    if (!tileset)
        return;
    free_whole_tiles(tileset->pictures, tileset->count);
    free_whole_tiles(tileset->shapes, tileset->count);
    for (int i = 0; tileset->loops && i < tileset->loop_count; i++)
        free(tileset->loops[i].frames);
    free(tileset->may_overhang);
    free(tileset->loops);
    free(tileset->atlas.pixels);
    free(tileset->own_slots);
    free(tileset->shown);
    for (kv_plane plane = 0; plane < KV_PLANES; plane++)
        free(tileset->slots[plane]);
    free(tileset);
}

void kv_tileset_show(kvga_tileset *tileset, kv_plane plane, uint32_t ticks)
{
    tileset->atlas.slots = tileset->slots[plane];
    for (int i = 0; i < tileset->loop_count; i++) {
        const kv_tile_loop *loop = &tileset->loops[i];
        const kvga_tile_frame *frame = loop->frames;
        int64_t rest = kv_floor_modulo(ticks, loop->ticks);
        for (; rest >= frame->ticks; frame++)
            rest -= frame->ticks;
        if (tileset->shown[loop->tile] != frame->tile)
            show_as(tileset, loop->plane, loop->tile, frame->tile);
    }
}
