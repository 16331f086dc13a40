#include "runtime/tiled/ink.h"

#include <string.h>

#include "runtime/formats/color/color.h"

static bool is_veil(const kv_dye *dye, int index)
{
    return dye->veils && dye->veils[index];
}

kv_ink kv_ink_of(const kvga_map *map, const kv_dye *dye, int index)
{
    kvga_argb color = map->palette.colors[index] | KV_OPAQUE;
    if (is_veil(dye, index))
        color = dye->veils[index];
    return (kv_ink){ kv_mode_combine(KV_MODE_MULTIPLY, dye->tint, color),
                     dye->opacity * (int)(color >> 24) / UINT8_MAX, dye->mode };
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

static void extend_remap(const kv_ink_table *table, const kvga_map *map, kv_matcher *matcher)
{
    for (int i = table->color_count; i < KVGA_COLORS; i++)
        table->remap->to[i] = recolored(map, matcher, i, kv_ink_of(map, &table->dye, i).color);
}

/* The tint is part of it, because a remap before it would round to the palette twice. */
static void extend_blend(const kv_ink_table *table, const kvga_map *map, kv_matcher *matcher)
{
    const kv_dye *dye = &table->dye;
    for (int i = 0; i < KVGA_COLORS; i++) {
        kvga_remap *row = &table->blend->source[i];
        kv_ink ink = kv_ink_of(map, dye, i);
        bool covers = ink.opacity == KVGA_FIXED_ONE && ink.mode == KV_MODE_NORMAL;
        bool is_known = i < table->color_count || is_veil(dye, i);
        if (is_veil(dye, i) || (!covers && i < map->color_count)) {
            for (int target = is_known ? table->color_count : 0; target < KVGA_COLORS; target++)
                row->to[target] =
                    recolored(map, matcher, target, kv_ink_over(ink, map->palette.colors[target]));
        } else if (!is_known) {
            memset(row, recolored(map, matcher, i, ink.color), sizeof *row);
        }
    }
}

void kv_ink_tables_extend(kv_ink_table *tables, const kvga_map *map)
{
    if (!tables || tables->color_count >= map->color_count)
        return;
    kv_matcher matcher;
    kv_init_map_matcher(&matcher, map);
    for (kv_ink_table *table = tables; table; table = table->next) {
        if (table->blend)
            extend_blend(table, map, &matcher);
        else
            extend_remap(table, map, &matcher);
        table->color_count = map->color_count;
    }
}
