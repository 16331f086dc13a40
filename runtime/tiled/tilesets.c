/* Tiled's tilesets, and the numbers that their tiles are given. */
#include <stdlib.h>

#include "base/number.h"
#include "runtime/tiled/loader.h"

static kvga_point anchor_of(const char *alignment)
{
    static const char *const names[3][3] = {
        { "topleft", "top", "topright" },
        { "left", "center", "right" },
        { "bottomleft", "bottom", "bottomright" },
    };
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            if (strcmp(alignment, names[y][x]) == 0)
                return (kvga_point){ x, y };
    return (kvga_point){ 0, 2 };
}

/* Before Tiled 1.2, JSON had objects in which the tiles' IDs were the keys. */
static const kv_node *by_tile(kv_loader *l, const kv_node *node, const char *key)
{
    const kv_node *tiles = kv_field(node, key);
    return kv_node_is(tiles, KV_NODE_OBJECT) ? tiles : kv_list(l, node, key);
}

static int id_of(kv_loader *l, const kv_node *tile)
{
    if (!*tile->key)
        return kv_integer(l, tile, "id", -1, 0, KVGA_MAP_MAX_GID);
    int64_t id = kv_digits_value(kv_bytes_of(tile->key), 10);
    if (id >= 0 && id <= KVGA_MAP_MAX_GID)
        return (int)id;
    kv_loader_reject(l, tile, KVGA_ERROR_FORMAT, "\"%.40s\" is not a tile's ID", tile->key);
    return 0;
}

static int end_of_ids(kv_loader *l, const kv_node *tiles)
{
    int end = 0;
    for (const kv_node *tile = kv_first(tiles); tile; tile = kv_next(tile))
        end = kv_max(end, id_of(l, tile) + 1);
    return end;
}

static bool read_tiles(kv_loader *l, kv_set *set, const kv_node *node)
{
    const kv_node *tiles = by_tile(l, node, "tiles");
    const kv_node *old_properties = by_tile(l, node, "tileproperties");
    set->count = set->sheet ? kvga_grid_count(set->sheet->pictures, set->grid) : 0;
    set->count = kv_max(set->count, end_of_ids(l, tiles));
    set->count = kv_max(set->count, end_of_ids(l, old_properties));
    if (set->count > KVGA_MAP_MAX_GID - set->first_gid)
        return kv_reject(l, node, KVGA_ERROR_LIMIT, "its GIDs go past %d", KVGA_MAP_MAX_GID);

    set->tiles = kv_borrow(l, set->count, sizeof *set->tiles);
    if (!set->tiles)
        return false;
    for (const kv_node *tile = kv_first(tiles); tile; tile = kv_next(tile)) {
        int id = id_of(l, tile);
        set->tiles[id] = (kv_set_tile){ tile, kv_open_picture(l, set->file, tile) };
        if (!kv_spend(l, sizeof(kvga_tile)) || l->failed)
            return kv_fail_in(l->error, "tile %d", id);
    }
    for (const kv_node *entries = kv_first(old_properties); entries; entries = kv_next(entries))
        set->tiles[id_of(l, entries)].properties = entries;
    return true;
}

static bool read_set_body(kv_loader *l, kv_set *set, const kv_node *node)
{
    static const char *const sizes[] = { "tile", "grid", NULL };
    static const char *const fill_modes[] = { "stretch", "preserve-aspect-fit", NULL };
    set->name = kv_string(l, node, "name");
    set->sheet = kv_open_picture(l, set->file, node);
    if (set->sheet) {
        set->grid.w = kv_integer(l, node, "tilewidth", 0, 1, KVGA_TILE_MAX_SIZE);
        set->grid.h = kv_integer(l, node, "tileheight", 0, 1, KVGA_TILE_MAX_SIZE);
        set->grid.margin = kv_integer(l, node, "margin", 0, 0, KVGA_TILE_MAX_SIZE);
        set->grid.spacing = kv_integer(l, node, "spacing", 0, 0, KVGA_TILE_MAX_SIZE);
    }
    set->offset = kv_point(l, kv_field(node, "tileoffset"), "x", "y");
    set->anchor = anchor_of(kv_string(l, node, "objectalignment"));
    set->fits_grid = kv_choice(l, node, "tilerendersize", sizes);
    set->keeps_aspect = kv_choice(l, node, "fillmode", fill_modes);
    set->properties = kv_read_properties(l, node, NULL);
    return read_tiles(l, set, node) || kv_fail_in(l->error, "tileset \"%s\"", set->name);
}

static bool read_set(kv_loader *l, kv_set *set, const kv_source *map, const kv_node *node)
{
    int lowest = set > l->sets ? set[-1].first_gid : 1;
    set->first_gid = kv_integer(l, node, "firstgid", 0, lowest, KVGA_MAP_MAX_GID);
    const char *path = kv_string(l, node, "source");
    if (l->failed)
        return kv_fail_in(l->error, "tileset %d", l->set_count + 1);
    set->file = *path ? kv_open_document(l, map, path, "tileset") : map;
    if (!*path)
        return read_set_body(l, set, node);
    return set->file &&
           (read_set_body(l, set, set->file->root) || kv_fail_in(l->error, "%s", set->file->path));
}

static int number_tile(kv_loader *l, uint32_t gid)
{
    if (l->map->tile_count == KVGA_MAX_TILES) {
        kv_loader_reject(l, NULL, KVGA_ERROR_LIMIT, "the map uses more than %d different tiles",
                         KVGA_MAX_TILES - 1);
        return 0;
    }
    l->tiles[l->map->tile_count] = (kvga_map_tile){ .gid = gid, .type = "" };
    l->numbers[gid] = l->map->tile_count;
    return l->map->tile_count++;
}

bool kv_read_sets(kv_loader *l, const kv_source *file)
{
    const kv_node *nodes = kv_list(l, file->root, "tilesets");
    l->sets = kv_keep(l, kv_child_count(nodes), sizeof *l->sets);
    if (!l->sets)
        return false;
    l->gid_count = 1;
    for (const kv_node *node = kv_first(nodes); node; node = kv_next(node)) {
        kv_set *set = &l->sets[l->set_count];
        if (!read_set(l, set, file, node))
            return false;
        /* A sheet that has grown since the map was saved does not take the next set's GIDs. */
        if (l->set_count++ > 0)
            set[-1].count = kv_min(set[-1].count, set->first_gid - set[-1].first_gid);
        l->gid_count = set->first_gid + set->count;
    }

    l->numbers = kv_keep(l, l->gid_count, sizeof *l->numbers);
    l->tiles = kv_keep(l, kv_min(l->gid_count, KVGA_MAX_TILES), sizeof *l->tiles);
    if (!l->tiles)
        return false;
    l->map->tiles = l->tiles;
    for (int gid = 0; gid < (l->gid_count <= KVGA_MAX_TILES ? l->gid_count : 1); gid++)
        number_tile(l, gid);
    return true;
}

static int compare_gid(const void *key, const void *entry)
{
    const kv_set *set = entry;
    int gid = *(const int *)key;
    return gid < set->first_gid ? -1 : gid >= set->first_gid + set->count;
}

kv_set *kv_set_of(const kv_loader *l, uint32_t gid)
{
    int key = (int)kv_without_flips(gid);
    return bsearch(&key, l->sets, l->set_count, sizeof *l->sets, compare_gid);
}

kv_cutout kv_cutout_of(kv_loader *l, const kv_set *set, int id)
{
    const kv_set_tile *tile = id < set->count ? &set->tiles[id] : &(kv_set_tile){ 0 };
    if (!tile->picture && !set->sheet)
        return (kv_cutout){ 0 };
    if (!tile->picture)
        return (kv_cutout){ set->sheet, kvga_grid_cell(set->sheet->pictures, set->grid, id) };
    const kvga_surface *whole = tile->picture->pictures;
    kvga_point corner = kv_point(l, tile->node, "x", "y");
    int w = kv_integer(l, tile->node, "width", whole->w, 0, KVGA_ASSET_MAX_SIZE);
    int h = kv_integer(l, tile->node, "height", whole->h, 0, KVGA_ASSET_MAX_SIZE);
    return (kv_cutout){ tile->picture,
                        kvga_surface_view(whole, (kvga_rect){ corner.x, corner.y, w, h }) };
}

kvga_cell kv_cell_of(kv_loader *l, uint32_t gid)
{
    uint32_t tile = kv_without_flips(gid);
    if (tile >= (uint32_t)l->gid_count)
        l->stray_gid = tile;
    if (tile == 0 || tile >= (uint32_t)l->gid_count)
        return 0;
    int number = l->numbers[tile] ? l->numbers[tile] : number_tile(l, tile);
    return number | (gid >> KV_GID_FLIP_SHIFT & ~KVGA_CELL_TILE);
}
