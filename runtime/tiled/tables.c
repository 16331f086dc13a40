/* Gives layers the remap and blend tables that show their tints, opacities, modes and veils. */
#include "runtime/engine/tileset.h"
#include "runtime/tiled/loader.h"

kv_dye kv_dye_of(const kv_loader *l, const kvga_map_layer *layer)
{
    kv_look look = kv_look_of(l, layer);
    return (kv_dye){ layer->tint, layer->opacity, look.mode,
                     look.half_clear ? l->veils->by_index : NULL };
}

static void add_table(kv_loader *l, kvga_map_layer *layer)
{
    kv_ink_table *table = kv_keep(l, 1, sizeof *table);
    if (!table)
        return;
    *table = (kv_ink_table){ l->tables, kv_dye_of(l, layer) };
    l->tables = table;
    if (kv_is_translucent(l, layer))
        table->blend = kv_keep(l, 1, sizeof *table->blend);
    else
        table->remap = kv_keep(l, 1, sizeof *table->remap);
    layer->layer.blend = table->blend;
    layer->layer.remap = table->remap;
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
    for (kvga_map_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        if (!kv_is_recolored(l, layer))
            continue;
        const kvga_map_layer *first = map->layers;
        while (!look_alike(l, first, layer))
            first++;
        if (first != layer) {
            layer->layer.remap = first->layer.remap;
            layer->layer.blend = first->layer.blend;
        } else {
            add_table(l, layer);
        }
        if (layer->kind == KVGA_MAP_TILES && has_only_veils(l, layer))
            layer->layer.tileset->veil_blend = layer->layer.blend;
    }
    if (l->failed)
        return false;
    kv_ink_tables_extend(l->tables, map);
    return true;
}
