#include "runtime/formats/color/recolor.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/formats/color/changes.h"
#include "runtime/formats/color/color_set.h"
#include "runtime/formats/color/quantize.h"
#include "runtime/formats/tags.h"
#include "runtime/palette/matcher.h"

typedef void color_visitor(void *context, kvga_argb color, size_t pixels);

/* Reports every pixel's colour, many pixels at a time. */
static void visit_colors(const kvga_asset *asset, color_visitor *visit, void *context)
{
    const kvga_argb *colors = asset->true_colors;
    if (colors) {
        for (size_t start = 0, end = 0; start < asset->pixel_count; start = end) {
            while (end < asset->pixel_count && colors[end] == colors[start])
                end++;
            visit(context, colors[start], end - start);
        }
        return;
    }
    size_t uses[KVGA_COLORS] = { 0 };
    for (size_t i = 0; i < asset->pixel_count; i++)
        uses[asset->pixels[i]]++;
    for (int i = 0; i < KVGA_COLORS; i++) {
        if (uses[i])
            visit(context, kv_entry_color(asset, i), uses[i]);
    }
}

static void set_key(kvga_asset *asset, int key)
{
    for (int i = 0; i < asset->count; i++)
        asset->pictures[i].key = (uint8_t)key;
    kv_tags_refresh(asset);
}

static void remap_pixels(kvga_asset *asset, const kvga_remap *remap)
{
    uint8_t *pixels = asset->pixels;
    for (size_t i = 0, count = asset->pixel_count; i < count; i++)
        pixels[i] = remap->to[pixels[i]];
}

/* Gives the pictures another palette, in which entry `key` is clear and the matcher finds the
 * others. A negative key is for pictures that are opaque and leave no entry free. */
static void change_palette(kvga_asset *asset, const kvga_palette *palette, int color_count,
                           kv_matcher *matcher, int key)
{
    if (asset->true_colors) {
        for (size_t i = 0; i < asset->pixel_count; i++) {
            kvga_argb color = asset->true_colors[i];
            asset->pixels[i] = kv_is_clear(color) ? key : kv_matcher_find(matcher, color);
        }
    } else {
        kvga_remap remap;
        for (int i = 0; i < KVGA_COLORS; i++) {
            kvga_argb color = kv_entry_color(asset, i);
            remap.to[i] = kv_is_clear(color) ? key : kv_matcher_find(matcher, color);
        }
        remap_pixels(asset, &remap);
    }
    asset->palette = *palette;
    asset->color_count = color_count;
    asset->cycle_count = 0;
    memset(asset->transparency, 0, sizeof asset->transparency);
    if (key >= 0)
        asset->transparency[key] = KV_CLEAR_ENTRY;
    set_key(asset, kv_max(key, 0));
}

static void count_if_opaque(void *histogram, kvga_argb color, size_t pixels)
{
    if (!kv_is_clear(color))
        kv_histogram_add(histogram, color, pixels);
}

bool kvga_asset_merge(kvga_asset *const *assets, size_t count, kvga_error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!kv_palettes_dissolve(assets[i], error))
            return false;
    }
    kv_histogram *histogram = kv_histogram_create(error);
    if (!histogram)
        return false;
    for (size_t i = 0; i < count; i++)
        visit_colors(assets[i], count_if_opaque, histogram);
    kvga_palette palette = { 0 };
    int color_count = 1 + kv_histogram_reduce(histogram, palette.colors + 1, KVGA_COLORS - 1);
    free(histogram);

    kv_matcher matcher;
    kv_matcher_init(&matcher, palette.colors, 1, kv_max(color_count, 2));
    for (size_t i = 0; i < count; i++)
        change_palette(assets[i], &palette, color_count, &matcher, 0);
    return true;
}

/* The colours that pictures have and a palette lacks. */
typedef struct missing_colors {
    kv_color_set present;
    kv_histogram *histogram;
} missing_colors;

static void count_if_missing(void *context, kvga_argb color, size_t pixels)
{
    missing_colors *missing = context;
    if (!kv_color_set_has(&missing->present, color & ~KV_OPAQUE))
        count_if_opaque(missing->histogram, color, pixels);
}

bool kvga_asset_share(kvga_asset *asset, kvga_palette *palette, int *color_count, kvga_error *error)
{
    if (!kv_palettes_dissolve(asset, error))
        return false;
    missing_colors missing = { .histogram = kv_histogram_create(error) };
    if (!missing.histogram)
        return false;
    int count = kv_clamp(*color_count, 1, KVGA_COLORS);
    for (int i = 1; i < count; i++)
        kv_color_set_add(&missing.present, palette->colors[i]);
    visit_colors(asset, count_if_missing, &missing);
    if (count < KVGA_COLORS)
        count +=
            kv_histogram_reduce(missing.histogram, palette->colors + count, KVGA_COLORS - count);
    free(missing.histogram);

    kv_matcher matcher;
    kv_matcher_init(&matcher, palette->colors, 1, kv_max(count, 2));
    change_palette(asset, palette, count, &matcher, 0);
    *color_count = count;
    return true;
}

/* What pictures need of a palette that they are to be mapped to. */
typedef struct palette_needs {
    kv_matcher matcher;
    bool entries[KVGA_COLORS];
    bool key;
} palette_needs;

static void note_need(void *context, kvga_argb color, size_t pixels)
{
    (void)pixels;
    palette_needs *needs = context;
    if (kv_is_clear(color))
        needs->key = true;
    else
        needs->entries[kv_matcher_find(&needs->matcher, color)] = true;
}

static bool repeats_first_color(const kvga_palette *palette, int color_count)
{
    for (int i = 1; i < color_count; i++) {
        if (palette->colors[i] == palette->colors[0])
            return true;
    }
    return false;
}

static void map_to_palette(kvga_asset *asset, const kvga_palette *palette, int color_count,
                           bool reserve_zero)
{
    palette_needs needs = { 0 };
    int key = 0;
    if (!reserve_zero && !repeats_first_color(palette, color_count)) {
        kv_matcher_init(&needs.matcher, palette->colors, 0, color_count);
        visit_colors(asset, note_need, &needs);
        while (key < KVGA_COLORS && needs.entries[key])
            key++;
        if (key == KVGA_COLORS)
            key = needs.key ? 0 : -1;
    }
    if (key == 0)
        kv_matcher_init(&needs.matcher, palette->colors, 1, kv_max(color_count, 2));
    change_palette(asset, palette, color_count, &needs.matcher, key);
}

static bool index_exactly(kvga_asset *asset, kv_alpha_use alpha, bool reserve_zero)
{
    kv_color_set set = { 0 };
    if (reserve_zero)
        kv_color_set_add(&set, 0);
    if (!kv_color_set_index(&set, asset->pixels, asset->true_colors, asset->pixel_count, alpha))
        return false;

    asset->color_count = set.count;
    asset->cycle_count = 0;
    asset->palette = (kvga_palette){ 0 };
    for (int i = 0; i < set.count; i++)
        kv_set_entry_color(asset, i, set.colors[i]);
    return true;
}

static bool index_true_colors(kvga_asset *asset, bool as_stored, kvga_error *error)
{
    return (as_stored && index_exactly(asset, KV_ALPHA_KEPT, false)) ||
           index_exactly(asset, KV_ALPHA_ROUNDED, true) ||
           index_exactly(asset, KV_ALPHA_ROUNDED, false) || kvga_asset_merge(&asset, 1, error);
}

static void make_clear(kvga_asset *asset, kvga_rgb color)
{
    if (asset->true_colors) {
        for (size_t i = 0; i < asset->pixel_count; i++) {
            if ((asset->true_colors[i] & ~KV_OPAQUE) == color)
                asset->true_colors[i] = color;
        }
        return;
    }
    for (int i = 0; i < (asset->color_count ? asset->color_count : KVGA_COLORS); i++) {
        if (asset->palette.colors[i] == color)
            asset->transparency[i] = KV_CLEAR_ENTRY;
    }
}

/* The first clear entry, or -1. With `gather`, the pixels of the others are given to it. */
static int find_clear_entry(kvga_asset *asset, bool gather)
{
    int first = -1, count = 0;
    kvga_remap remap;
    for (int i = 0; i < KVGA_COLORS; i++) {
        bool clear = kv_is_clear(kv_entry_color(asset, i));
        if (clear && count++ == 0)
            first = i;
        remap.to[i] = (uint8_t)(clear ? first : i);
    }
    if (gather && count > 1)
        remap_pixels(asset, &remap);
    return first;
}

static int find_unused_entry(const kvga_asset *asset)
{
    for (int i = 0; i < KVGA_COLORS; i++) {
        if (!memchr(asset->pixels, i, asset->pixel_count))
            return i;
    }
    return 0;
}

/* Whether the indices mean the same in the descriptor's palette as they do now. */
static bool can_adopt(const kvga_asset *asset, const kvga_asset_desc *desc, int color_count)
{
    return !asset->true_colors && asset->color_count <= color_count &&
           memcmp(&asset->palette, desc->palette, asset->color_count * sizeof(kvga_rgb)) == 0;
}

bool kv_recolor(kvga_asset *asset, const kvga_asset_desc *desc, bool zero_is_key, kvga_error *error)
{
    kv_palettes_unite(asset);
    bool keeps_palettes = desc->as_stored && !desc->palette && !desc->has_clear_color;
    if (!keeps_palettes && !kv_palettes_dissolve(asset, error))
        return false;

    int color_count = desc->color_count ? desc->color_count : KVGA_COLORS;
    bool adopts = desc->palette && can_adopt(asset, desc, color_count);
    if (adopts) {
        asset->palette = *desc->palette;
        asset->color_count = color_count;
    }
    if (desc->has_clear_color)
        make_clear(asset, desc->clear_color);

    if (desc->palette && (!adopts || desc->reserve_zero)) {
        map_to_palette(asset, desc->palette, color_count, desc->reserve_zero);
        return true;
    }
    if (asset->true_colors && !index_true_colors(asset, desc->as_stored, error))
        return false;

    int key = find_clear_entry(asset, !desc->as_stored);
    if (key < 0)
        key = zero_is_key && !asset->true_colors ? 0 : find_unused_entry(asset);
    set_key(asset, key);
    return true;
}
