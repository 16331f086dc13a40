/* Adds to a map's palette the colours that its tinted and translucent layers make.
 *
 * Parallax and sprites can bring any colour of a layer over any colour behind it. So each such pair
 * counts, by how common its two colours are, and a palette with too little room favours the common.
 */
#include <stdlib.h>

#include "runtime/formats/color/quantize.h"
#include "runtime/tiled/loader.h"

enum {
    WHOLE = 1 << 12, /* What the weights of one layer add up to, before they are rounded up. */
    END_OF_ROOM = KVGA_COLORS - KVGA_MAP_SPARE_COLORS,
};

/* How much there is of each palette entry. */
typedef struct usage {
    uint64_t weights[KVGA_COLORS];
} usage;

typedef struct shade {
    kvga_rgb color;
    uint32_t weight;
} shade;

/* Working memory. */
typedef struct survey {
    usage behind; /* All that the layers so far can show. */
    shade shades[KVGA_COLORS * KVGA_COLORS];
    int shade_count;
    uint32_t cells_by_tile[KVGA_MAX_TILES];
    uint32_t pixels_by_tile[][KVGA_COLORS];
} survey;

static void count_pixels(uint32_t *pixels, const kvga_surface *image)
{
    for (int y = 0; y < image->h; y++) {
        const uint8_t *row = kvga_surface_row(image, y);
        for (int x = 0; x < image->w; x++)
            pixels[row[x]] += row[x] != 0;
    }
}

/* An animated tile has the colours of all its frames. */
static void survey_tiles(survey *s, const kvga_tile *tiles, int count)
{
    for (int number = 0; number < count; number++)
        count_pixels(s->pixels_by_tile[number], &tiles[number].image);
    for (int number = 0; number < count; number++) {
        uint32_t *pixels = s->pixels_by_tile[number];
        for (int i = 0; i < tiles[number].frame_count; i++) {
            const uint32_t *shown = s->pixels_by_tile[tiles[number].frames[i].tile];
            for (int color = 0; color < KVGA_COLORS; color++)
                pixels[color] = pixels[color] ? pixels[color] : shown[color];
        }
    }
}

static void add_usage(usage *total, const uint32_t *pixels, uint64_t times)
{
    for (int color = 0; times && color < KVGA_COLORS; color++)
        total->weights[color] += pixels[color] * times;
}

/* No colour that is in use drops to nothing. */
static usage normalized(usage u)
{
    uint64_t sum = 0;
    for (int color = 0; color < KVGA_COLORS; color++)
        sum += u.weights[color];
    for (int color = 0; sum && color < KVGA_COLORS; color++)
        u.weights[color] = (u.weights[color] * WHOLE + sum - 1) / sum;
    return u;
}

static usage usage_of(const kv_loader *l, survey *s, const kvga_map_layer *layer)
{
    usage total = { 0 };
    for (int i = 0; i < layer->object_count; i++)
        add_usage(&total, s->pixels_by_tile[layer->objects[i].cell & KVGA_CELL_TILE], 1);
    if (layer->kind == KVGA_MAP_IMAGE) {
        uint32_t pixels[KVGA_COLORS] = { 0 };
        count_pixels(pixels, &l->drawn_images[layer->slot]);
        add_usage(&total, pixels, 1);
    }
    if (layer->kind == KVGA_MAP_TILES) {
        memset(s->cells_by_tile, 0, sizeof s->cells_by_tile);
        kv_count_cells(s->cells_by_tile, &layer->layer);
        for (int number = 0; number < l->map->tile_count; number++)
            add_usage(&total, s->pixels_by_tile[number], s->cells_by_tile[number]);
    }
    return normalized(total);
}

static void list_shades(const kv_loader *l, survey *s, const kvga_map_layer *layer,
                        const usage *own)
{
    /* What is behind makes no difference to an opaque layer, so one colour stands for it all. */
    usage behind = kv_is_translucent(l, layer) ? normalized(s->behind) : (usage){ { WHOLE } };
    kv_dye dye = kv_dye_of(l, layer);
    s->shade_count = 0;
    for (int source = 0; source < KVGA_COLORS; source++) {
        kv_ink ink = kv_ink_of(l->map, &dye, source);
        for (int target = 0; own->weights[source] && target < KVGA_COLORS; target++)
            if (behind.weights[target])
                s->shades[s->shade_count++] =
                    (shade){ kv_ink_over(ink, l->map->palette.colors[target]),
                             own->weights[source] * behind.weights[target] };
    }
}

/* Adds the shades that the palette lacks, or else `room` colours that stand for them. */
static bool add_shades(kv_loader *l, const survey *s, int room)
{
    kvga_map *map = l->map;
    kv_histogram *lacking = kv_histogram_create(l->error);
    if (!kv_succeeded(l, lacking))
        return false;
    kv_matcher matcher;
    kv_init_map_matcher(&matcher, map);
    for (int i = 0; i < s->shade_count; i++)
        if (map->palette.colors[kv_matcher_find(&matcher, s->shades[i].color)] !=
            s->shades[i].color)
            kv_histogram_add(lacking, s->shades[i].color, s->shades[i].weight);
    map->color_count += kv_histogram_reduce(lacking, map->palette.colors + map->color_count, room);
    free(lacking);
    return true;
}

static usage usage_of_shades(const survey *s, const kvga_map *map)
{
    kv_matcher matcher;
    kv_init_map_matcher(&matcher, map);
    usage total = { 0 };
    for (int i = 0; i < s->shade_count; i++)
        total.weights[kv_matcher_find(&matcher, s->shades[i].color)] += s->shades[i].weight;
    return normalized(total);
}

/* A blend knows the background only by an entry of the palette. */
static void choose_backdrop(kvga_map *map)
{
    uint8_t nearest = kvga_palette_nearest(&map->palette, map->background);
    if (map->palette.colors[nearest] != map->background && map->color_count < END_OF_ROOM) {
        nearest = map->color_count++;
        map->palette.colors[nearest] = map->background;
    }
    map->backdrop = nearest;
}

bool kv_extend_palette(kv_loader *l)
{
    kvga_map *map = l->map;
    if (kv_count_visible(l, kv_is_translucent))
        choose_backdrop(map);
    int waiting = kv_count_visible(l, kv_is_recolored);
    if (waiting == 0 || map->color_count >= END_OF_ROOM)
        return true;

    survey *s = kv_borrow(l, 1, sizeof *s + map->tile_count * sizeof *s->pixels_by_tile);
    if (!s)
        return false;
    survey_tiles(s, l->drawn, map->tile_count);
    s->behind.weights[0] = s->behind.weights[map->backdrop] = WHOLE / 2;

    for (const kvga_map_layer *layer = map->layers; waiting > 0; layer++) {
        if (layer->layer.hidden)
            continue;
        usage shown = usage_of(l, s, layer);
        if (kv_is_recolored(l, layer)) {
            list_shades(l, s, layer, &shown);
            int room = (END_OF_ROOM - map->color_count) / waiting--;
            if (room > 0 && !add_shades(l, s, room))
                return false;
            shown = usage_of_shades(s, map);
        }
        for (int color = 0; color < KVGA_COLORS; color++)
            s->behind.weights[color] += shown.weights[color];
    }
    return true;
}
