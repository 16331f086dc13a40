/* What layers do to colours, and the remap and blend tables that show it. It outlasts the loading,
 * since a game may add colours to a map's palette. */
#pragma once

#include <kmsvga/asset.h>
#include <kmsvga/map.h>

#include "runtime/palette/matcher.h"
#include "runtime/palette/modes.h"

/* What one index of a layer does to the colour under it. */
typedef struct kv_ink {
    kvga_rgb color;
    kvga_fixed opacity;
    kv_mode mode;
} kv_ink;

/* What decides the ink of each of a layer's indices. */
typedef struct kv_dye {
    kvga_rgb tint;
    kvga_fixed opacity;
    kv_mode mode;
    const kvga_argb *veils; /* By index, and 0 for one that is no veil. NULL if it has none. */
} kv_dye;

kv_ink kv_ink_of(const kvga_map *map, const kv_dye *dye, int index);
kvga_rgb kv_ink_over(kv_ink ink, kvga_rgb target);

/* A remap or a blend, and what it is made from. */
typedef struct kv_ink_table {
    struct kv_ink_table *next;
    kv_dye dye;
    kvga_remap *remap;
    kvga_blend *blend;
    int color_count; /* The entries of the palette that it knows; 0 at first. */
} kv_ink_table;

/* Brings a list of tables up to the map's `color_count`. What they did before stays the same. */
void kv_ink_tables_extend(kv_ink_table *tables, const kvga_map *map);

/* It finds neither the clear entry nor a free one, unless the map has no colours. */
static inline void kv_init_map_matcher(kv_matcher *matcher, const kvga_map *map)
{
    kv_matcher_init(matcher, map->palette.colors, 1, kv_clamp(map->color_count, 2, KVGA_COLORS));
}
