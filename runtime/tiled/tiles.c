/* The engine tileset that a map's tiles become, and its twin for layers that are half clear. */
#include <inttypes.h>
#include <math.h>

#include "runtime/engine/engine.h"
#include "runtime/engine/tileset.h"
#include "runtime/ticks.h"
#include "runtime/tiled/loader.h"

enum { MAX_FRAME_MS = 1 << 24 };

/* For a tile or one of its shapes. */
static bool has_flag(const kvga_properties *properties, const char *type, const char *name)
{
    return kvga_property_int(properties, name, strcmp(type, name) == 0) != 0;
}

static kvga_tile_flags flags_of(const kv_loader *l, const kvga_properties *properties,
                                const char *type)
{
    kvga_tile_flags flags = (has_flag(properties, type, "solid") ? KVGA_TILE_SOLID : 0) |
                            (has_flag(properties, type, "platform") ? KVGA_TILE_PLATFORM : 0);
    const char *const *name = l->desc.flag_names;
    for (kvga_tile_flags flag = KVGA_TILE_USER; flag && name && *name; flag <<= 1, name++)
        flags |= has_flag(properties, type, *name) ? flag : 0;
    return flags;
}

/* A shape of a class that is no flag, such as "hitbox", is the game's own affair. */
static bool shape_counts(const kv_loader *l, const kvga_map_object *shape)
{
    return !l->desc.ignore_shapes && kv_shape_can_collide(shape) &&
           (!*shape->type || flags_of(l, &shape->properties, shape->type));
}

/* Adds the flags that its shapes give a tile. False if it has none that count. */
static bool flag_by_shapes(const kv_loader *l, kvga_map_tile *tile)
{
    bool any = false;
    for (int i = 0; i < tile->shape_count; i++) {
        const kvga_map_object *shape = &tile->shapes[i];
        if (!shape_counts(l, shape))
            continue;
        any = true;
        tile->flags |= flags_of(l, &shape->properties, shape->type);
    }
    if (any && !tile->flags && !kvga_property_find(&tile->properties, "solid"))
        tile->flags = KVGA_TILE_SOLID;
    return any;
}

/* Makes the animation both for layers and for sprites. It is each frame's end that is rounded to a
 * tick, so that the errors do not add up. */
static void read_animation(kv_loader *l, const kv_set *set, const kv_node *list, kvga_tile *drawn,
                           kvga_animation *animation)
{
    int count = kv_child_count(list);
    kvga_tile_frame *frames = kv_keep(l, count, sizeof *frames);
    kvga_surface *images = kv_keep(l, count, sizeof *images);
    int *ticks_by_frame = kv_keep(l, count, sizeof *ticks_by_frame);
    if (!frames || !images || !ticks_by_frame)
        return;

    int64_t time_ms = 0;
    const kv_node *frame = kv_first(list);
    for (int i = 0; i < count; i++, frame = kv_next(frame)) {
        int id = kv_integer(l, frame, "tileid", -1, 0, KVGA_MAP_MAX_GID);
        int64_t start = kv_ticks_in(time_ms, l->desc.tick_rate_mhz);
        time_ms =
            kv_min64(time_ms + kv_integer(l, frame, "duration", -1, 0, MAX_FRAME_MS), INT32_MAX);
        ticks_by_frame[i] = (int)(kv_ticks_in(time_ms, l->desc.tick_rate_mhz) - start);
        images[i] = kv_cutout_of(l, set, id).area;
        frames[i].tile = id < set->count ? kv_cell_of(l, set->first_gid + id) : 0;
        frames[i].ticks = ticks_by_frame[i];
    }
    drawn->frames = frames;
    drawn->frame_count = count;
    *animation = (kvga_animation){ images, count, .ticks_by_frame = ticks_by_frame };
}

/* The new image is the whole cell, so that flips turn it about the cell's centre. */
static void fit_to_grid(kv_loader *l, const kv_set *set, kvga_tile *tile)
{
    const kvga_surface source = tile->image;
    int w = l->map->tile_w, h = l->map->tile_h;
    if (source.w <= 0 || source.h <= 0 || (source.w == w && source.h == h))
        return;
    kvga_surface cell = { kv_borrow(l, h, w), w, h };
    if (!cell.pixels)
        return;

    double scale_x = (double)w / source.w, scale_y = (double)h / source.h;
    if (set->keeps_aspect)
        scale_x = scale_y = fmin(scale_x, scale_y);
    kvga_rect area = { .w = kv_max((int)lround(source.w * scale_x), 1),
                       .h = kv_max((int)lround(source.h * scale_y), 1) };
    area.x = (w - area.w) / 2;
    area.y = (h - area.h) / 2;
    kvga_blit_scaled(&cell, area, &source, KVGA_BLIT_KEYED);
    tile->image = cell;
    tile->offset.x = kv_saturate(llround(tile->offset.x * scale_x));
    tile->offset.y = kv_saturate(llround(tile->offset.y * scale_y));
}

/* The tiles of a set that is only for sprites are cut to size. Whole, they would count against the
 * tileset's limits, and widen every layer's search for tiles that overhang. */
static kvga_tile drawn_tile(kv_loader *l, const kv_set *set, const kvga_map_tile *tile,
                            kvga_surface image)
{
    kvga_tile drawn = { image, set->offset, tile->flags,
                        .in_front = has_flag(&tile->properties, tile->type, "in_front") };
    if (set->fits_grid)
        fit_to_grid(l, set, &drawn);
    if (!set->in_layers && l->has_cells) {
        kvga_rect cell = { 0, drawn.image.h - l->map->tile_h, l->map->tile_w, l->map->tile_h };
        drawn.image = kvga_surface_view(&drawn.image, cell);
        drawn.offset = (kvga_point){ 0 };
    }
    return drawn;
}

/* The pixels inside a tile's shapes, scaled and cut as its image is. NULL after a failure. */
static const kvga_surface *draw_shapes(kv_loader *l, const kv_set *set, const kvga_map_tile *tile)
{
    kvga_surface *kept = kv_borrow(l, 1, sizeof *kept);
    kvga_surface mask = { .w = kv_max(tile->image.w, 1), .h = kv_max(tile->image.h, 1) };
    mask.pixels = kv_borrow(l, mask.h, mask.w);
    if (!kept || !mask.pixels)
        return NULL;
    for (int i = 0; i < tile->shape_count; i++)
        if (shape_counts(l, &tile->shapes[i]))
            kv_draw_shape(l, &mask, &tile->shapes[i]);
    *kept = drawn_tile(l, set, tile, mask).image;
    return kept;
}

static bool describe(kv_loader *l, kvga_map_tile *tile, kvga_tile *drawn)
{
    const kv_set *set = kv_set_of(l, tile->gid);
    if (!set)
        return true;
    int id = (int)tile->gid - set->first_gid;
    const kv_node *node = set->tiles[id].node;

    tile->type = kv_keep_text(l, kv_class(l, node));
    tile->image = kv_cutout_of(l, set, id).area;
    tile->properties = kv_read_properties(l, node, &set->properties);
    if (set->tiles[id].properties)
        tile->properties = kv_read_entries(l, set->tiles[id].properties, &set->properties);
    tile->flags = flags_of(l, &tile->properties, tile->type);
    if (kv_field(node, "objectgroup"))
        tile->shapes = kv_read_objects(l, set->file, kv_field(node, "objectgroup"),
                                       (kvga_point){ 0 }, &tile->shape_count);
    bool shaped = !l->failed && flag_by_shapes(l, tile);
    *drawn = drawn_tile(l, set, tile, tile->image);
    if (shaped && tile->flags)
        drawn->shape = draw_shapes(l, set, tile);
    const kv_node *frames = kv_list(l, node, "animation");
    if (frames)
        read_animation(l, set, frames, drawn, &tile->animation);
    return !l->failed ||
           kv_fail_in(l->error, "tileset \"%s\" in %s: tile %d", set->name, set->file->path, id);
}

static void release_tileset(void *tileset)
{
    kvga_tileset_destroy(tileset);
}

kvga_tileset *kv_keep_tileset(kv_loader *l, const kvga_tileset_desc *desc)
{
    return kv_own(l, &l->kept, kvga_tileset_create(desc, l->error), release_tileset);
}

static void find_sets_in_layers(kv_loader *l)
{
    uint32_t used[KVGA_MAX_TILES] = { 0 };
    for (int i = 0; i < l->map->layer_count; i++)
        kv_count_cells(used, &l->map->layers[i].layer);
    for (int number = 1; number < l->map->tile_count; number++) {
        kv_set *set = used[number] ? kv_set_of(l, l->tiles[number].gid) : NULL;
        if (set)
            set->in_layers = l->has_cells = true;
        else if (used[number])
            l->stray_gid = l->tiles[number].gid;
    }
    if (l->stray_gid)
        kv_warn(l, "tile %" PRIu32 " is in no tileset, so nothing is drawn for it", l->stray_gid);
}

/* So that a game can find them where not all tiles have numbers. Half is left for animations. */
static void number_tiles_with_classes(kv_loader *l)
{
    for (const kv_set *set = l->sets; set < l->sets + l->set_count; set++)
        for (int id = 0; id < set->count && l->map->tile_count < KVGA_MAX_TILES / 2; id++)
            if (*kv_class(l, set->tiles[id].node))
                kv_cell_of(l, set->first_gid + id);
}

static kvga_tileset *keep_drawn_tiles(kv_loader *l)
{
    return kv_keep_tileset(
        l, &(kvga_tileset_desc){ l->map->tile_w, l->map->tile_h, .tiles = l->drawn,
                                 .tile_count = l->map->tile_count, .no_flips = l->desc.no_flips });
}

static bool build_veiled_tileset(kv_loader *l)
{
    bool *veiled = kv_keep(l, l->map->tile_count, sizeof *veiled);
    for (int number = 1; number < l->map->tile_count && !l->failed; number++) {
        const kvga_map_tile *tile = &l->tiles[number];
        const kv_set *set = kv_set_of(l, tile->gid);
        if (!set || !set->in_layers)
            continue;
        kv_cutout cutout = kv_cutout_of(l, set, (int)tile->gid - set->first_gid);
        veiled[number] = kv_has_half_clear(cutout);
        if (veiled[number])
            l->drawn[number].image = drawn_tile(l, set, tile, kv_with_veils(l, cutout)).image;
    }
    if (!l->failed)
        l->veiled_tileset = keep_drawn_tiles(l);
    if (l->veiled_tileset)
        l->veiled_tileset->veiled = veiled;
    return !l->failed;
}

bool kv_build_tilesets(kv_loader *l)
{
    find_sets_in_layers(l);
    number_tiles_with_classes(l);
    l->drawn = kv_borrow(l, kv_min(l->gid_count, KVGA_MAX_TILES), sizeof *l->drawn);
    if (!l->drawn)
        return false;
    /* An animation may number more tiles as this goes. */
    for (int number = 1; number < l->map->tile_count; number++)
        if (!describe(l, &l->tiles[number], &l->drawn[number]))
            return false;
    l->plain_tileset = keep_drawn_tiles(l);
    if (!l->plain_tileset)
        return false;
    for (int i = 0; i < l->map->layer_count; i++)
        if (l->looks[i].half_clear && l->map->layers[i].kind == KVGA_MAP_TILES)
            return build_veiled_tileset(l);
    return true;
}
