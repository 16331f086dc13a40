#include "runtime/scanout/palettes.h"

#include <limits.h>

#include "base/core.h"

static bool same_change(const kvga_raster_change *a, const kvga_raster_change *b)
{
    return a->row == b->row && a->target == b->target && a->index == b->index &&
           a->value == b->value;
}

bool kv_palettes_differ(const kv_palettes *palettes, const kvga_frame *frame)
{
    const kvga_raster *raster = &frame->raster;
    if (raster->count != palettes->last.change_count || raster->count > KV_REMEMBERED_CHANGES ||
        memcmp(&palettes->last.palette, frame->palette, sizeof(kvga_palette)) != 0)
        return true;
    for (size_t i = 0; i < raster->count; i++) {
        if (!same_change(&palettes->last.changes[i], &raster->changes[i]))
            return true;
    }
    return false;
}

void kv_palettes_remember(kv_palettes *palettes, const kvga_frame *frame)
{
    size_t count = frame->raster.count;
    palettes->last.palette = *frame->palette;
    palettes->last.change_count = count;
    if (count > 0 && count <= KV_REMEMBERED_CHANGES)
        memcpy(palettes->last.changes, frame->raster.changes, count * sizeof(kvga_raster_change));
}

static void empty(kv_index_set *set)
{
    set->first = KVGA_COLORS;
    set->last = -1;
}

static void narrow(kv_index_set *set)
{
    while (set->first <= set->last && !set->has[set->first])
        set->first++;
    while (set->first <= set->last && !set->has[set->last])
        set->last--;
    if (set->first > set->last)
        empty(set);
}

static void compare_entry(kv_palettes *palettes, int index)
{
    kv_index_set *set = &palettes->recolored;
    set->has[index] = palettes->now.colors[index] != palettes->before.colors[index];
    set->first = kv_min(set->first, index);
    set->last = kv_max(set->last, index);
}

static void start_tracking(kv_palettes *palettes, const kvga_frame *frame)
{
    kv_index_set *set = &palettes->recolored;
    set->first = 0;
    set->last = KVGA_COLORS - 1;
    palettes->tracks = palettes->last.change_count <= KV_REMEMBERED_CHANGES;
    if (!palettes->tracks) {
        memset(set->has, true, sizeof(set->has));
        return;
    }
    palettes->now = *frame->palette;
    palettes->before = palettes->last.palette;
    palettes->pending_before = (kvga_raster){ palettes->last.changes, palettes->last.change_count };
    for (int i = 0; i < KVGA_COLORS; i++)
        set->has[i] = palettes->now.colors[i] != palettes->before.colors[i];
    narrow(set);
}

void kv_palettes_start_plain(kv_palettes *palettes, bool keeps_indices)
{
    empty(&palettes->recolored);
    palettes->next_row = INT_MAX;
    palettes->tracks = false;
    palettes->pending = palettes->pending_before = (kvga_raster){ 0 };
    for (int i = 0; keeps_indices && i < KVGA_COLORS; i++)
        kv_color_table_set(&palettes->table, i, i);
}

void kv_palettes_start(kv_palettes *palettes, const kvga_frame *frame, bool differ, bool packs)
{
    kv_palettes_start_plain(palettes, false);
    palettes->next_row = 0;
    palettes->pending = frame->raster;
    palettes->packs = packs;
    if (packs)
        kv_color_kernels.load_rgb565_table(&palettes->table, frame->palette->colors);
    else
        kv_color_kernels.load_table(&palettes->table, frame->palette->colors);
    if (differ)
        start_tracking(palettes, frame);
}

/* Returns NULL if no change of colour is due by row y. */
static const kvga_raster_change *take_color(kvga_raster *pending, int y)
{
    while (pending->count && pending->changes->row <= y) {
        const kvga_raster_change *change = pending->changes++;
        pending->count--;
        if (change->target == KVGA_RASTER_COLOR)
            return change;
    }
    return NULL;
}

static int first_row(const kvga_raster *pending)
{
    return pending->count ? pending->changes->row : INT_MAX;
}

void kv_palettes_advance(kv_palettes *palettes, int y)
{
    const kvga_raster_change *change;
    while ((change = take_color(&palettes->pending_before, y))) {
        palettes->before.colors[change->index] = change->value;
        compare_entry(palettes, change->index);
    }
    while ((change = take_color(&palettes->pending, y))) {
        kvga_rgb color = change->value;
        kv_color_table_set(&palettes->table, change->index,
                           palettes->packs ? kv_rgb565_of(color) : color);
        palettes->now.colors[change->index] = color;
        if (palettes->tracks)
            compare_entry(palettes, change->index);
    }
    narrow(&palettes->recolored);
    palettes->next_row =
        kv_min(first_row(&palettes->pending), first_row(&palettes->pending_before));
}
