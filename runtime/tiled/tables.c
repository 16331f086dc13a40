/* The remap and blend tables that show layers' tints, opacities, modes and veils. */
#include "runtime/engine/tileset.h"
#include "runtime/formats/color/color.h"
#include "runtime/tiled/loader.h"

static bool is_veil(const kv_loader *l, const kvga_map_layer *layer, int index)
{
    return kv_look_of(l, layer).half_clear && l->veils->by_index[index];
}

kv_ink kv_ink_of(const kv_loader *l, const kvga_map_layer *layer, int index)
{
    kvga_argb color = l->map->palette.colors[index] | KV_OPAQUE;
    if (is_veil(l, layer, index))
        color = l->veils->by_index[index];
    return (kv_ink){ kv_mode_combine(KV_MODE_MULTIPLY, layer->tint, color),
                     layer->opacity * (int)(color >> 24) / UINT8_MAX, kv_look_of(l, layer).mode };
}

kvga_rgb kv_ink_over(kv_ink ink, kvga_rgb target)
{
    return kvga_rgb_mix(target, kv_mode_combine(ink.mode, ink.color, target), ink.opacity);
}

/* A palette may hold a colour twice, and cycle one of the two: so no change keeps the index. The
 * free entries are the game's, and their colours are unknown: a table leaves them alone. */
static uint8_t recolored(const kvga_map *map, kv_matcher *matcher, int index, kvga_rgb result)
{
    if (index >= map->color_count || result == map->palette.colors[index])
        return index;
    return kv_matcher_find(matcher, result);
}

static const kvga_remap *make_remap(kv_loader *l, kv_matcher *matcher, const kvga_map_layer *layer)
{
    kvga_remap *remap = kv_keep(l, 1, sizeof *remap);
    for (int i = 0; remap && i < KVGA_COLORS; i++)
        remap->to[i] = recolored(l->map, matcher, i, kv_ink_of(l, layer, i).color);
    return remap;
}

/* The tint is part of it, because a remap before it would round to the palette twice. */
static const kvga_blend *make_blend(kv_loader *l, kv_matcher *matcher, const kvga_map_layer *layer)
{
    const kvga_map *map = l->map;
    kvga_blend *blend = kv_keep(l, 1, sizeof *blend);
    for (int i = 0; blend && i < KVGA_COLORS; i++) {
        kvga_remap *row = &blend->source[i];
        kv_ink ink = kv_ink_of(l, layer, i);
        bool covers = ink.opacity == KVGA_FIXED_ONE && ink.mode == KV_MODE_NORMAL;
        if (!is_veil(l, layer, i) && (covers || i >= map->color_count)) {
            memset(row, recolored(map, matcher, i, ink.color), sizeof *row);
            continue;
        }
        for (int target = 0; target < KVGA_COLORS; target++)
            row->to[target] =
                recolored(map, matcher, target, kv_ink_over(ink, map->palette.colors[target]));
    }
    return blend;
}

static bool look_alike(const kv_loader *l, const kvga_map_layer *a, const kvga_map_layer *b)
{
    kv_look one = kv_look_of(l, a), other = kv_look_of(l, b);
    return a->tint == b->tint && a->opacity == b->opacity && one.mode == other.mode &&
           one.half_clear == other.half_clear;
}

static bool has_only_veils(const kv_loader *l, const kvga_map_layer *layer)
{
    return layer->tint == KV_NO_TINT && layer->opacity == KVGA_FIXED_ONE &&
           kv_look_of(l, layer).mode == KV_MODE_NORMAL;
}

bool kv_give_layers_tables(kv_loader *l)
{
    kvga_map *map = l->map;
    kv_matcher matcher;
    kv_init_map_matcher(&matcher, map);
    for (kvga_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (!kv_is_recolored(l, layer))
            continue;
        const kvga_map_layer *first = map->layers;
        while (!look_alike(l, first, layer))
            first++;
        if (first != layer) {
            layer->layer.remap = first->layer.remap;
            layer->layer.blend = first->layer.blend;
        } else if (kv_is_translucent(l, layer)) {
            layer->layer.blend = make_blend(l, &matcher, layer);
        } else {
            layer->layer.remap = make_remap(l, &matcher, layer);
        }
        if (layer->kind == KVGA_MAP_TILES && has_only_veils(l, layer))
            layer->layer.tileset->veil_blend = layer->layer.blend;
    }
    return !l->failed;
}
