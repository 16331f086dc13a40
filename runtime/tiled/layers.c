/* A map's layers, with its groups dissolved. */
#include <math.h>
#include <string.h>

#include "runtime/formats/color/color.h"
#include "runtime/tiled/loader.h"

enum { MAX_PARALLAX = 1 << 14 };

/* What a group hands down. */
typedef struct heritage {
    kvga_point offset;
    double parallax_x, parallax_y, opacity;
    kvga_rgb tint;
    bool hidden;
    const kvga_properties *properties;
    int depth;
} heritage;

/* Groups are counted too, which errs on the safe side. The parsers bound the depth. */
static int count_layers(const kv_node *parent)
{
    int count = 0;
    for (const kv_node *node = kv_first(kv_field(parent, "layers")); node; node = kv_next(node))
        count += 1 + count_layers(node);
    return count;
}

static double parallax(kv_loader *l, const kv_node *node, const char *key, double outer)
{
    double product = outer * kv_number(l, node, key, 1, -MAX_PARALLAX, MAX_PARALLAX);
    return fmax(-MAX_PARALLAX, fmin(product, MAX_PARALLAX));
}

static heritage inherit(kv_loader *l, const kv_node *node, heritage from)
{
    kvga_point offset = kv_point(l, node, "offsetx", "offsety");
    from.offset.x = kv_clamp(from.offset.x + offset.x, -KV_MAX_COORDINATE, KV_MAX_COORDINATE);
    from.offset.y = kv_clamp(from.offset.y + offset.y, -KV_MAX_COORDINATE, KV_MAX_COORDINATE);
    from.parallax_x = parallax(l, node, "parallaxx", from.parallax_x);
    from.parallax_y = parallax(l, node, "parallaxy", from.parallax_y);
    kvga_argb tint = KV_OPAQUE | KV_NO_TINT;
    kv_argb(l, node, "tintcolor", &tint);
    from.tint = kv_mode_combine(KV_MODE_MULTIPLY, tint, from.tint);
    from.opacity *= kv_number(l, node, "opacity", 1, 0, 1) * (tint >> 24) / UINT8_MAX;
    from.hidden |= !kv_flag(l, node, "visible", true);
    return from;
}

static bool read_tile_layer(kv_loader *l, kvga_layer *layer, const kv_node *node)
{
    kvga_rect area;
    if (!kv_read_cells(l, node, layer, &area))
        return false;
    layer->scroll.x -= area.x * l->map->tile_w;
    layer->scroll.y -= area.y * l->map->tile_h;
    layer->right_to_left = l->right_to_left;
    layer->bottom_to_top = l->bottom_to_top;
    l->area = kv_enclose(l->area, area);
    return true;
}

/* It is one cell, whose tile is the picture. */
static bool read_image_layer(kv_loader *l, kvga_map_layer *out, const kv_source *file,
                             const kv_node *node)
{
    kvga_layer *layer = &out->layer;
    l->images[out->slot] = kv_open_picture(l, file, node);
    if (!kv_field(node, "offsetx") && !kv_field(node, "offsety")) { /* As before Tiled 0.15. */
        kvga_point place = kv_point(l, node, "x", "y");
        layer->scroll = (kvga_point){ layer->scroll.x - place.x, layer->scroll.y - place.y };
    }
    layer->cells = kv_keep(l, 1, sizeof *layer->cells);
    layer->columns = layer->rows = 1;
    layer->edge_x = kv_flag(l, node, "repeatx", false) ? KVGA_EDGE_WRAP : KVGA_EDGE_CLEAR;
    layer->edge_y = kv_flag(l, node, "repeaty", false) ? KVGA_EDGE_WRAP : KVGA_EDGE_CLEAR;
    return !l->failed;
}

/* A group is dissolved, so it has no picture for a mode of its own to apply to. */
static kv_mode mode_of(kv_loader *l, const kv_node *node, bool is_group)
{
    const char *name = kv_string(l, node, "mode");
    kv_mode mode = kv_mode_named(name);
    if (mode == KV_MODE_NORMAL || (mode != KV_MODES && !is_group))
        return mode;
    kv_warn(l, "%s \"%.40s\" is drawn without its blend mode, \"%.40s\"",
            is_group ? "group" : "layer", kv_string(l, node, "name"), name);
    return KV_MODE_NORMAL;
}

static bool read_layer(kv_loader *l, const kv_source *file, const kv_node *node, heritage place)
{
    l->looks[l->map->layer_count].mode = mode_of(l, node, false);
    kvga_map_layer *out = &l->map->layers[l->map->layer_count++];
    out->name = kv_keep_text(l, kv_string(l, node, "name"));
    out->type = kv_keep_text(l, kv_string(l, node, "class"));
    out->properties = kv_read_properties(l, node, place.properties);
    out->slot = l->next_slot;
    out->opacity = (kvga_fixed)lround(place.opacity * KVGA_FIXED_ONE);
    out->tint = place.tint;
    if (kv_is_recolored(l, out) && l->recolored_count++ == KVGA_MAP_MAX_RECOLORED)
        return kv_reject(l, node, KVGA_ERROR_LIMIT, "the most tinted and translucent layers is %d",
                         KVGA_MAP_MAX_RECOLORED);
    out->layer = (kvga_layer){
        .hidden = place.hidden || out->opacity == 0,
        .scroll = { -place.offset.x, -place.offset.y },
        .lag_x = (kvga_fixed)lround((1 - place.parallax_x) * KVGA_FIXED_ONE),
        .lag_y = (kvga_fixed)lround((1 - place.parallax_y) * KVGA_FIXED_ONE),
    };

    const char *type = kv_string(l, node, "type");
    if (strcmp(type, "objectgroup") == 0) {
        out->kind = KVGA_MAP_OBJECTS;
        out->objects = kv_read_objects(l, file, node, place.offset, &out->object_count);
        return !l->failed;
    }
    if (l->next_slot++ == KVGA_MAX_LAYERS)
        return kv_reject(l, node, KVGA_ERROR_LIMIT, "the most tile and image layers is %d",
                         KVGA_MAX_LAYERS - 1);
    if (strcmp(type, "tilelayer") == 0)
        return read_tile_layer(l, &out->layer, node);
    out->kind = KVGA_MAP_IMAGE;
    if (strcmp(type, "imagelayer") == 0)
        return read_image_layer(l, out, file, node);
    return kv_reject(l, node, KVGA_ERROR_FORMAT, "\"%s\" is not a type of layer", type);
}

static bool read_group(kv_loader *l, const kv_source *file, const kv_node *group, heritage outer)
{
    if (outer.depth++ > KVGA_MAP_MAX_NESTING)
        return kv_reject(l, group, KVGA_ERROR_LIMIT, "groups are nested more than %d deep",
                         KVGA_MAP_MAX_NESTING);
    const kv_node *nodes = kv_list(l, group, "layers");
    for (const kv_node *node = kv_first(nodes); node; node = kv_next(node)) {
        heritage place = inherit(l, node, outer);
        if (strcmp(kv_string(l, node, "type"), "group") == 0) {
            mode_of(l, node, true);
            place.properties = kv_keep_properties(l, node, outer.properties);
            read_group(l, file, node, place);
        } else {
            read_layer(l, file, node, place);
        }
        if (l->failed)
            return kv_fail_in(l->error, "layer \"%.40s\"", kv_string(l, node, "name"));
    }
    return !l->failed;
}

bool kv_read_layers(kv_loader *l, const kv_source *file)
{
    int most = count_layers(file->root);
    l->map->layers = kv_keep(l, most, sizeof *l->map->layers);
    l->looks = kv_borrow(l, most, sizeof *l->looks);
    l->next_slot = 1;
    heritage plain = { .parallax_x = 1, .parallax_y = 1, .opacity = 1, .tint = KV_NO_TINT };
    return l->map->layers && l->looks && read_group(l, file, file->root, plain);
}

bool kv_give_layers_tiles(kv_loader *l)
{
    for (int i = 0; i < l->map->layer_count; i++) {
        kvga_map_layer *layer = &l->map->layers[i];
        if (layer->kind == KVGA_MAP_TILES)
            layer->layer.tileset = l->looks[i].half_clear ? l->veiled_tileset : l->plain_tileset;
        if (layer->kind != KVGA_MAP_IMAGE || !l->images[layer->slot])
            continue;
        kvga_surface *image = &l->drawn_images[layer->slot];
        *image = *l->images[layer->slot]->pictures;
        if (l->looks[i].half_clear)
            *image = kv_with_veils(l, kv_whole(l->images[layer->slot]));
        kvga_tileset_desc desc = { image->w, image->h, *image, .no_flips = true };
        if (!l->failed && kv_spend(l, (uint64_t)image->w * image->h))
            layer->layer.tileset = kv_keep_tileset(l, &desc);
        if (l->failed)
            return kv_fail_in(l->error, "layer \"%s\"", layer->name);
    }
    return true;
}
