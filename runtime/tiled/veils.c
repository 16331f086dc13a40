/* Half-clear pixels. A veil is a colour with an alpha. It takes an index that the pictures leave
 * unused, and means something only as a row of its layer's blend table. So it costs the palette
 * nothing, and a layer that has none is drawn as ever. */
#include <stdlib.h>

#include "runtime/formats/color/color_set.h"
#include "runtime/formats/color/quantize.h"
#include "runtime/tiled/loader.h"

enum { MAX_BANDS = 16, VEILS_PER_BAND = 2, ALPHAS = 256 };

/* The half-clear pixels in one range of alphas. */
typedef struct band {
    kv_histogram *colors;
    uint64_t weight, alpha_sum;
} band;

typedef struct census {
    kv_color_set exact;
    band bands[MAX_BANDS];
    int band_count;
    uint64_t weight;
} census;

static void count_veil(void *user, kvga_argb color, size_t weight)
{
    census *c = user;
    if (!kv_is_half_clear(color))
        return;
    kv_color_set_add(&c->exact, color);
    band *b = &c->bands[(color >> 24) * c->band_count / ALPHAS];
    kv_histogram_add(b->colors, color, weight);
    b->weight += weight;
    b->alpha_sum += (uint64_t)weight * (color >> 24);
    c->weight += weight;
}

/* Each band gets one veil, and its share of the rest of the room. */
static int reduce(const census *c, kvga_argb *veils, int room)
{
    if (c->exact.count <= room) {
        memcpy(veils, c->exact.colors, c->exact.count * sizeof *veils);
        return c->exact.count;
    }
    int count = 0;
    for (const band *b = c->bands; b < c->bands + c->band_count; b++) {
        if (b->weight == 0)
            continue;
        int share = 1 + (int)(b->weight * (room - c->band_count) / c->weight);
        int end = count + kv_histogram_reduce(b->colors, veils + count, share);
        for (; count < end; count++)
            veils[count] |= (kvga_argb)((b->alpha_sum + b->weight / 2) / b->weight) << 24;
    }
    return count;
}

static int find_unused_indices(const kv_loader *l, uint8_t *indices)
{
    bool used[KVGA_COLORS] = { 0 };
    for (const kv_source *source = l->sources; source; source = source->next)
        for (size_t i = 0; source->picture && i < source->picture->pixel_count; i++)
            used[source->picture->pixels[i]] = true;
    int count = 0;
    for (int index = 1; index < KVGA_COLORS; index++)
        if (!used[index])
            indices[count++] = (uint8_t)index;
    return count;
}

static void give_up(kv_loader *l)
{
    kv_warn(l,
            "half-clear pixels are drawn clear or solid, since the pictures use all the palette");
    for (int i = 0; i < l->map->layer_count; i++)
        l->looks[i].half_clear = false;
}

bool kv_choose_veils(kv_loader *l)
{
    if (!kv_any_layer_is_half_clear(l))
        return true;
    uint8_t indices[KVGA_COLORS];
    int room = find_unused_indices(l, indices);
    if (room == 0) {
        give_up(l);
        return true;
    }
    census c = { .band_count = kv_clamp(room / VEILS_PER_BAND, 1, MAX_BANDS) };
    for (int i = 0; i < c.band_count; i++)
        c.bands[i].colors = kv_own(l, &l->temporary, kv_histogram_create(l->error), free);
    l->veils = kv_borrow(l, 1, sizeof *l->veils);
    kvga_argb *by_index = kv_keep(l, KVGA_COLORS, sizeof *by_index);
    if (!l->veils || !by_index)
        return false;
    l->veils->by_index = by_index;
    kv_visit_colors(l, count_veil, &c);
    kvga_argb veils[KVGA_COLORS];
    int count = reduce(&c, veils, room);
    for (int i = 0; i < count; i++)
        l->veils->by_index[indices[i]] = veils[i];
    return true;
}

/* The sum of the errors that one would give for the other over black and over white. */
static int distance(kvga_argb one, kvga_argb other)
{
    int one_alpha = (int)(one >> 24), other_alpha = (int)(other >> 24), sum = 0;
    for (int c = 0; c < KV_CHANNELS; c++) {
        int on_black = (kv_channel(one, c) * one_alpha - kv_channel(other, c) * other_alpha) / 255;
        int on_white = on_black - one_alpha + other_alpha;
        sum += kv_channel_weights[c] * (on_black * on_black + on_white * on_white);
    }
    return sum;
}

static uint8_t nearest_veil(kv_veils *veils, kvga_argb color)
{
    size_t slot = kv_color_hash(color, KV_MATCHER_CACHE_BITS);
    if (veils->recent_colors[slot] == color)
        return veils->recent_indices[slot];
    int best = INT32_MAX;
    for (int i = 0; i < KVGA_COLORS; i++) {
        if (!veils->by_index[i])
            continue;
        int error = veils->by_index[i] == color ? 0 : 1 + distance(veils->by_index[i], color);
        best = kv_min(best, error * KVGA_COLORS + i);
    }
    veils->recent_colors[slot] = color;
    return veils->recent_indices[slot] = best % KVGA_COLORS;
}

kvga_surface kv_with_veils(kv_loader *l, kv_cutout cutout)
{
    kvga_surface image = cutout.area;
    uint8_t *pixels = kv_borrow(l, image.h, image.w);
    if (!pixels)
        return image;
    for (int y = 0; y < image.h; y++) {
        for (int x = 0; x < image.w; x++) {
            kvga_argb color = kv_cutout_color(&cutout, x, y);
            uint8_t *pixel = &pixels[y * image.w + x];
            *pixel = kvga_surface_row(&image, y)[x];
            if (kv_is_half_clear(color))
                *pixel = nearest_veil(l->veils, color);
        }
    }
    return (kvga_surface){ pixels, image.w, image.h };
}
