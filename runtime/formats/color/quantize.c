/* Splits the colours into clusters, each time where that removes the most squared error, and then
 * settles the clusters with a few rounds of k-means. */
#include "runtime/formats/color/quantize.h"

#include <string.h>

#include "base/error.h"
#include "runtime/palette/matcher.h"

enum { SLOT_BITS = 15, MAX_CELLS = 1 << (SLOT_BITS - 1), SETTLING_ROUNDS = 6, LEVELS = 256 };

/* Some pixels, as their number and the sums of their channels. */
typedef struct color_mass {
    int64_t pixels;
    int64_t sums[KV_CHANNELS];
} color_mass;

typedef struct cell {
    kvga_rgb color; /* Its lowest while counting, and its mean afterwards. */
    color_mass mass;
} cell;

/* A cell starts as one colour. Whenever there are too many, each channel loses a bit. */
struct kv_histogram {
    kvga_rgb mask;
    int count;
    uint16_t slots[1 << SLOT_BITS]; /* A cell's number plus one, or 0 for none. */
    cell cells[MAX_CELLS];
};

/* A run of cells, and the best place to cut it: after `level` in `channel`. */
typedef struct cell_cluster {
    int first, end;
    color_mass mass;
    int channel, level;
    int64_t gain;
} cell_cluster;

static void add_mass(color_mass *total, const color_mass *part)
{
    total->pixels += part->pixels;
    for (int c = 0; c < KV_CHANNELS; c++)
        total->sums[c] += part->sums[c];
}

static kvga_rgb mean_color(const color_mass *mass)
{
    kvga_rgb color = 0;
    for (int c = 0; mass->pixels && c < KV_CHANNELS; c++)
        color = color << 8 | (kvga_rgb)((mass->sums[c] + mass->pixels / 2) / mass->pixels);
    return color;
}

kv_histogram *kv_histogram_create(kvga_error *error)
{
    kv_histogram *histogram = kv_allocate(1, sizeof *histogram, error);
    if (histogram)
        histogram->mask = ~KV_OPAQUE;
    return histogram;
}

static void add_to_cell(kv_histogram *histogram, cell added)
{
    added.color &= histogram->mask;
    size_t slot = kv_color_hash(added.color, SLOT_BITS);
    for (; histogram->slots[slot]; slot = (slot + 1) % KV_COUNT(histogram->slots)) {
        cell *found = &histogram->cells[histogram->slots[slot] - 1];
        if (found->color == added.color) {
            add_mass(&found->mass, &added.mass);
            return;
        }
    }
    histogram->cells[histogram->count++] = added;
    histogram->slots[slot] = (uint16_t)histogram->count;
}

static void coarsen(kv_histogram *histogram)
{
    int count = histogram->count;
    histogram->mask = histogram->mask << 1 & 0xfefefe;
    histogram->count = 0;
    memset(histogram->slots, 0, sizeof histogram->slots);
    for (int i = 0; i < count; i++)
        add_to_cell(histogram, histogram->cells[i]);
}

void kv_histogram_add(kv_histogram *histogram, kvga_rgb color, size_t pixels)
{
    cell added = { .color = color, .mass.pixels = (int64_t)pixels };
    for (int c = 0; c < KV_CHANNELS; c++)
        added.mass.sums[c] = added.mass.pixels * kv_channel(color, c);
    add_to_cell(histogram, added);
    while (histogram->count == MAX_CELLS)
        coarsen(histogram);
}

/* The squared error that goes when `part` is cut from `whole`: the product of the two sizes over
 * their sum, times the squared distance between the two means. */
static int64_t gain_of_cut(const color_mass *whole, const color_mass *part)
{
    enum { PRECISION = 16 };
    int64_t rest = whole->pixels - part->pixels;
    int64_t distance = 0;
    for (int c = 0; c < KV_CHANNELS; c++) {
        int64_t difference = part->sums[c] * PRECISION / part->pixels -
                             (whole->sums[c] - part->sums[c]) * PRECISION / rest;
        distance += kv_channel_weights[c] * difference * difference;
    }
    return (part->pixels * rest / whole->pixels + 1) * distance;
}

static void try_channel(cell_cluster *cluster, const cell *cells, int channel)
{
    color_mass levels[LEVELS] = { 0 };
    for (int i = cluster->first; i < cluster->end; i++)
        add_mass(&levels[kv_channel(cells[i].color, channel)], &cells[i].mass);

    color_mass below = { 0 };
    for (int level = 0; level < LEVELS; level++) {
        if (levels[level].pixels == 0)
            continue;
        add_mass(&below, &levels[level]);
        if (below.pixels == cluster->mass.pixels)
            break;
        int64_t gain = gain_of_cut(&cluster->mass, &below);
        if (gain > cluster->gain) {
            cluster->gain = gain;
            cluster->channel = channel;
            cluster->level = level;
        }
    }
}

static cell_cluster make_cluster(const cell *cells, int first, int end)
{
    cell_cluster made = { .first = first, .end = end };
    for (int i = first; i < end; i++)
        add_mass(&made.mass, &cells[i].mass);
    for (int channel = 0; channel < KV_CHANNELS; channel++)
        try_channel(&made, cells, channel);
    return made;
}

/* Moves the cells below the cut to the front, and returns where the others begin. */
static int partition(cell *cells, const cell_cluster *cluster)
{
    int middle = cluster->first;
    for (int i = cluster->first; i < cluster->end; i++) {
        if (kv_channel(cells[i].color, cluster->channel) <= cluster->level) {
            cell moved = cells[i];
            cells[i] = cells[middle];
            cells[middle++] = moved;
        }
    }
    return middle;
}

static int split(kv_histogram *histogram, kvga_rgb *colors, int limit)
{
    cell_cluster clusters[KVGA_COLORS] = { make_cluster(histogram->cells, 0, histogram->count) };
    int count = 1;
    while (count < limit) {
        cell_cluster *best = clusters;
        for (int i = 1; i < count; i++)
            best = clusters[i].gain > best->gain ? &clusters[i] : best;
        if (best->gain == 0)
            break;
        int middle = partition(histogram->cells, best);
        clusters[count++] = make_cluster(histogram->cells, middle, best->end);
        *best = make_cluster(histogram->cells, best->first, middle);
    }
    for (int i = 0; i < count; i++)
        colors[i] = mean_color(&clusters[i].mass);
    return count;
}

/* Moves each colour to the mean of the cells that are nearest to it. */
static void settle(const kv_histogram *histogram, kvga_rgb *colors, int count)
{
    kv_matcher matcher;
    kv_matcher_init(&matcher, colors, 0, count);
    color_mass masses[KVGA_COLORS] = { 0 };
    for (int i = 0; i < histogram->count; i++) {
        const cell *member = &histogram->cells[i];
        add_mass(&masses[kv_matcher_find(&matcher, member->color)], &member->mass);
    }
    for (int i = 0; i < count; i++) {
        if (masses[i].pixels)
            colors[i] = mean_color(&masses[i]);
    }
}

int kv_histogram_reduce(kv_histogram *histogram, kvga_rgb *colors, int limit)
{
    for (int i = 0; i < histogram->count; i++)
        histogram->cells[i].color = mean_color(&histogram->cells[i].mass);

    if (histogram->count <= limit) {
        for (int i = 0; i < histogram->count; i++)
            colors[i] = histogram->cells[i].color;
        return histogram->count;
    }
    int count = split(histogram, colors, limit);
    for (int round = 0; round < SETTLING_ROUNDS; round++)
        settle(histogram, colors, count);
    return count;
}
