/* The one palette of a map's pictures. Where layers make new colours it leaves room for them, at
 * the cost of the parts of the pictures that the map does not draw. */
#include <stdlib.h>

#include "runtime/formats/color/quantize.h"
#include "runtime/formats/color/recolor.h"
#include "runtime/tiled/loader.h"

enum {
    DRAWN_WEIGHT = 15, /* More, and the largest map's histogram would overflow. */
    MOST_KEPT = 207,   /* Pictures with more colours than this are reduced, */
    REDUCED = 159,     /* to this many. */
};

typedef enum tile_look { UNSEEN, SOLID, HALF_CLEAR } tile_look;

/* By tile number. */
typedef struct survey {
    uint32_t cells[KVGA_MAX_TILES];
    uint8_t own[KVGA_MAX_TILES], animated[KVGA_MAX_TILES];
} survey;

static tile_look note_drawn(kv_loader *l, kv_cutout cutout)
{
    if (!cutout.picture || !kv_spend(l, (uint64_t)cutout.area.w * cutout.area.h))
        return SOLID;
    l->cutouts[l->cutout_count++] = cutout;
    return kv_has_half_clear(cutout) ? HALF_CLEAR : SOLID;
}

static tile_look look_at_picture(kv_loader *l, survey *s, int number)
{
    int gid = (int)l->tiles[number].gid;
    const kv_set *set = kv_set_of(l, gid);
    if (set && s->own[number] == UNSEEN)
        s->own[number] = note_drawn(l, kv_cutout_of(l, set, gid - set->first_gid));
    return s->own[number];
}

static tile_look look_at_tile(kv_loader *l, survey *s, int number)
{
    int gid = (int)l->tiles[number].gid;
    const kv_set *set = kv_set_of(l, gid);
    if (!set || s->animated[number] != UNSEEN)
        return s->animated[number];
    int look = look_at_picture(l, s, number);
    const kv_node *frames = kv_list(l, set->tiles[gid - set->first_gid].node, "animation");
    for (const kv_node *frame = kv_first(frames); frame; frame = kv_next(frame)) {
        int id = kv_integer(l, frame, "tileid", -1, 0, KVGA_MAP_MAX_GID);
        if (id < set->count)
            look = kv_max(look, look_at_picture(l, s, kv_cell_of(l, set->first_gid + id)));
    }
    return s->animated[number] = look;
}

/* Objects become the game's sprites, whose pictures are not half clear. */
static bool shows_half_clear(kv_loader *l, survey *s, const kvga_map_layer *layer)
{
    for (int i = 0; i < layer->object_count; i++)
        look_at_tile(l, s, layer->objects[i].cell & KVGA_CELL_TILE);
    if (layer->kind == KVGA_MAP_OBJECTS)
        return false;
    if (layer->kind == KVGA_MAP_IMAGE)
        return note_drawn(l, kv_whole(l->images[layer->slot])) == HALF_CLEAR;

    memset(s->cells, 0, sizeof s->cells);
    kv_count_cells(s->cells, &layer->layer);
    bool found = false;
    for (int number = 1; number < l->map->tile_count; number++)
        found |= s->cells[number] && look_at_tile(l, s, number) == HALF_CLEAR;
    return found;
}

static bool survey_layers(kv_loader *l)
{
    survey *s = kv_borrow(l, 1, sizeof *s);
    int most = kv_min(l->gid_count, KVGA_MAX_TILES) + KVGA_MAX_LAYERS;
    l->cutouts = kv_borrow(l, most, sizeof *l->cutouts);
    if (!s || !l->cutouts)
        return false;
    for (int i = 0; i < l->map->layer_count; i++) {
        const kvga_map_layer *layer = &l->map->layers[i];
        l->looks[i].half_clear = layer->opacity > 0 && shows_half_clear(l, s, layer);
    }
    return !l->failed;
}

static void visit_cutout(kv_cutout cutout, int weight, kv_color_visitor *visit, void *user)
{
    for (int y = 0; y < cutout.area.h; y++) {
        for (int start = 0, end = 0; start < cutout.area.w; start = end) {
            kvga_argb color = kv_cutout_color(&cutout, start, y);
            while (end < cutout.area.w && kv_cutout_color(&cutout, end, y) == color)
                end++;
            visit(user, color, (size_t)(end - start) * weight);
        }
    }
}

void kv_visit_colors(const kv_loader *l, kv_color_visitor *visit, void *user)
{
    for (const kv_source *source = l->sources; source; source = source->next)
        visit_cutout(kv_whole(source->picture), 1, visit, user);
    for (int i = 0; i < l->cutout_count; i++)
        visit_cutout(l->cutouts[i], DRAWN_WEIGHT, visit, user);
}

static void count_if_opaque(void *histogram, kvga_argb color, size_t weight)
{
    if (!kv_is_clear(color))
        kv_histogram_add(histogram, color, weight);
}

static bool choose_with_room(kv_loader *l)
{
    kvga_map *map = l->map;
    kv_histogram *histogram = kv_histogram_create(l->error);
    if (!kv_succeeded(l, histogram))
        return false;
    kv_visit_colors(l, count_if_opaque, histogram);
    int count = kv_histogram_reduce(histogram, map->palette.colors + 1, MOST_KEPT + 1);
    if (count > MOST_KEPT) {
        map->palette = (kvga_palette){ 0 };
        count = kv_histogram_reduce(histogram, map->palette.colors + 1, REDUCED);
    }
    free(histogram);
    map->color_count = 1 + count;

    kvga_asset_desc desc = { .palette = &map->palette, map->color_count, .reserve_zero = true };
    for (const kv_source *source = l->sources; source; source = source->next) {
        if (!source->picture)
            continue;
        source->picture->color_count = KVGA_COLORS; /* One with no palette keeps the VGA's. */
        if (!kv_succeeded(l, kv_recolor(source->picture, &desc, false, l->error)))
            return false;
    }
    return true;
}

static bool merge(kv_loader *l)
{
    kvga_map *map = l->map;
    kvga_asset **pictures = kv_borrow(l, l->source_count, sizeof(kvga_asset *));
    if (!pictures)
        return false;
    size_t count = 0;
    for (const kv_source *source = l->sources; source; source = source->next)
        if (source->picture)
            pictures[count++] = source->picture;
    map->color_count = 1;
    if (count == 0)
        return true;
    if (!kv_succeeded(l, kvga_asset_merge(pictures, count, l->error)))
        return false;
    map->palette = pictures[0]->palette;
    map->palette.colors[0] = 0;
    map->color_count = pictures[0]->color_count;
    return true;
}

bool kv_settle_palette(kv_loader *l)
{
    if ((l->has_half_clear || l->recolored_count > 0) && !survey_layers(l))
        return false;
    bool needs_room = kv_any_layer_is_half_clear(l) || kv_count_visible(l, kv_is_recolored) > 0;
    if (!l->desc.palette)
        return needs_room ? choose_with_room(l) : merge(l);
    l->map->palette = *l->desc.palette;
    l->map->color_count = KVGA_COLORS;
    return true;
}
