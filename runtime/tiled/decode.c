/* Decodes a map: its header here, and the rest step by step. */
#include <stdlib.h>
#include <string.h>

#include "runtime/tiled/loader.h"

static void read_render_order(kv_loader *l, const kv_node *root)
{
    enum { LEFT = 1, UP = 2 };
    static const char *const orders[] = { "right-down", "left-down", "right-up", "left-up", NULL };
    int order = kv_choice(l, root, "renderorder", orders);
    l->right_to_left = order & LEFT;
    l->bottom_to_top = order & UP;
}

static bool read_header(kv_loader *l, const kv_source *file)
{
    kvga_map *map = l->map;
    const kv_node *root = file->root;
    const char *orientation = kv_string(l, root, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0)
        return kv_reject(l, root, KVGA_ERROR_UNSUPPORTED,
                         "%s maps are not supported, only orthogonal ones", orientation);

    read_render_order(l, root);
    l->infinite = kv_flag(l, root, "infinite", false);
    map->columns = kv_integer(l, root, "width", 0, !l->infinite, KVGA_MAP_MAX_SIZE);
    map->rows = kv_integer(l, root, "height", 0, !l->infinite, KVGA_MAP_MAX_SIZE);
    map->tile_w = kv_integer(l, root, "tilewidth", 0, 1, KVGA_TILE_MAX_SIZE);
    map->tile_h = kv_integer(l, root, "tileheight", 0, 1, KVGA_TILE_MAX_SIZE);
    map->parallax_origin = kv_point(l, root, "parallaxoriginx", "parallaxoriginy");
    map->background = kv_max(kv_color(l, root, "backgroundcolor"), 0);
    map->properties = kv_read_properties(l, root, NULL);
    return !l->failed;
}

static void set_bounds(kv_loader *l)
{
    kvga_map *map = l->map;
    kvga_rect area = { 0, 0, map->columns, map->rows };
    if (l->infinite && l->area.w > 0)
        area = l->area;
    map->columns = area.w;
    map->rows = area.h;
    map->bounds = (kvga_rect){ area.x * map->tile_w, area.y * map->tile_h, area.w * map->tile_w,
                               area.h * map->tile_h };
}

static bool read_map(kv_loader *l, const kv_source *file)
{
    if (!read_header(l, file) || !kv_read_sets(l, file) || !kv_read_layers(l, file) ||
        !kv_settle_palette(l) || !kv_choose_veils(l))
        return false;
    set_bounds(l);
    return kv_build_tilesets(l) && kv_give_layers_tiles(l) && kv_extend_palette(l) &&
           kv_give_layers_tables(l) && kv_prepare_sprites(l);
}

kvga_map *kv_map_decode(const char *path, kvga_map_reader *read, void *user,
                        const kvga_map_desc *desc, const kv_map_codecs *codecs, kvga_error *error)
{
    kv_map *map = kv_allocate(1, sizeof *map, error);
    if (!map)
        return NULL;
    kv_loader loader = {
        read, user, *desc, error, .codecs = codecs, .map_path = path, .map = &map->public
    };

    const kv_source *file = kv_open_document(&loader, NULL, path, "map");
    bool loaded = file && (read_map(&loader, file) || kv_fail_in(error, "%s", path));
    kv_owned_release(loader.temporary);
    free(loader.path.data);
    map->owned = loader.kept;
    map->tables = loader.tables;
    if (loaded)
        return &map->public;
    kvga_map_destroy(&map->public);
    return NULL;
}
