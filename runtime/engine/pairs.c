/* All collisions between two groups, through a hashed hierarchy of grids.
 *
 * A box is filed once: in the finest grid whose squares are as large as it is, under the square
 * that holds its top left corner. It looks for partners in that grid and the coarser ones, in at
 * most nine squares of each, and is found in turn by boxes from the finer ones. */
#include <kmsvga/collide.h>

#include <string.h>

#include "base/error.h"
#include "runtime/engine/engine.h"
#include "runtime/engine/sprite.h"

enum { SIDE_A, SIDE_B, SIDES, LEVELS = 32, BUCKETS_PER_BODY = 4 };

/* A sprite, as a member of one side. */
typedef struct kv_body {
    kvga_rect box;
    int sprite;
    int row; /* Of its grid. */
    uint32_t bucket;
    uint8_t side;
    uint8_t level; /* Its grid's squares are 1 << level each way. */
    bool on_both_sides;
} body;

typedef struct search {
    kvga_engine *engine;
    uint32_t groups[SIDES];
    body *bodies; /* In the queue's order. */
    body *filed;  /* The same by bucket. */
    int body_count;
    int *starts; /* Of each bucket in `filed`, and the end of the last. */
    int bucket_bits;
    uint32_t levels[SIDES]; /* A bit for each grid that has a body. */
    size_t pair_count;
} search;

/* Rounds up. */
static int log2_of(uint32_t value)
{
    return value <= 1 ? 0 : 32 - __builtin_clz(value - 1);
}

/* Rows are scattered by Fibonacci hashing. Neighbours in a row get neighbouring buckets. */
static uint32_t bucket_of(const search *s, int side, int level, int64_t column, int64_t row)
{
    const uint32_t golden = 0x9e3779b1;
    uint32_t hash = (((uint32_t)row * LEVELS + level) * SIDES + side) * golden;
    hash = (hash ^ hash >> 15) * golden;
    return ((hash >> (32 - s->bucket_bits)) + (uint32_t)column) & ((1u << s->bucket_bits) - 1);
}

static bool collect_bodies(search *s)
{
    const kvga_scene *scene = &s->engine->scene;
    size_t most = (size_t)kv_max(scene->sprite_count, 1) * SIDES;
    if (!kv_array_reserve(&s->engine->bodies, 2 * most))
        return false;
    s->bodies = s->engine->bodies.items;
    s->filed = s->bodies + most;

    const kvga_sprite *sprite = scene->sprites;
    for (int i = 0; i < scene->sprite_count; i++, sprite++) {
        bool member[SIDES] = { sprite->groups & s->groups[SIDE_A],
                               sprite->groups & s->groups[SIDE_B] };
        if (!member[SIDE_A] && !member[SIDE_B])
            continue;
        kvga_rect box = kv_sprite_box(scene, sprite);
        if (box.w <= 0 || box.h <= 0)
            continue;
        int level = log2_of(kv_max(box.w, box.h));
        for (int side = 0; side < SIDES; side++) {
            if (!member[side])
                continue;
            s->bodies[s->body_count++] = (body){
                box, i, box.y >> level, .side = side, .level = level, .on_both_sides = member[!side]
            };
            s->levels[side] |= 1u << level;
        }
    }
    return true;
}

/* A counting sort. */
static bool file_bodies(search *s)
{
    s->bucket_bits = log2_of((uint32_t)kv_max(s->body_count, 1) * BUCKETS_PER_BODY);
    size_t count = ((size_t)1 << s->bucket_bits) + 1;
    if (!kv_array_reserve(&s->engine->buckets, count))
        return false;
    int *starts = s->starts = memset(s->engine->buckets.items, 0, count * sizeof(int));

    body *end = s->bodies + s->body_count;
    for (body *b = s->bodies; b < end; b++) {
        b->bucket = bucket_of(s, b->side, b->level, b->box.x >> b->level, b->row);
        starts[b->bucket]++;
    }
    int sum = 0;
    for (size_t i = 0; i < count; i++)
        starts[i] = sum += starts[i];
    for (const body *b = s->bodies; b < end; b++)
        s->filed[--starts[b->bucket]] = *b;
    return true;
}

/* kvga_rect_overlaps for boxes that are not empty, with no branch to mispredict. */
static bool boxes_overlap(kvga_rect a, kvga_rect b)
{
    int64_t dx = (int64_t)a.x - b.x, dy = (int64_t)a.y - b.y;
    return (dx < b.w) & (-dx < a.w) & (dy < b.h) & (-dy < a.h);
}

/* Notes the seeker's partners among the bodies of one row of a grid, in buckets `first` to just
 * before `end`. */
static inline bool search_buckets(search *s, const body *seeker, int level, int64_t row,
                                  uint32_t first, uint32_t end)
{
    const body *other = s->filed + s->starts[first], *last = s->filed + s->starts[end];
    if (!kv_array_reserve(&s->engine->pairs, s->pair_count + (last - other)))
        return false;
    kvga_pair *pairs = s->engine->pairs.items;
    for (; other < last; other++) {
        kvga_pair pair = seeker->side == SIDE_A ? (kvga_pair){ seeker->sprite, other->sprite }
                                                : (kvga_pair){ other->sprite, seeker->sprite };
        bool belongs =
            (other->side != seeker->side) & (other->level == level) & (other->row == row);
        bool repeats = seeker->on_both_sides & other->on_both_sides & (pair.a >= pair.b);
        pairs[s->pair_count] = pair;
        s->pair_count += belongs & !repeats & boxes_overlap(seeker->box, other->box);
    }
    return true;
}

static bool search_grid(search *s, const body *seeker, int level)
{
    kvga_rect box = seeker->box;
    int64_t reach = ((int64_t)1 << level) - 1;
    int64_t left = (box.x - reach) >> level, right = ((int64_t)box.x + box.w - 1) >> level;
    int64_t top = (box.y - reach) >> level, bottom = ((int64_t)box.y + box.h - 1) >> level;
    uint32_t count = 1u << s->bucket_bits;
    for (int64_t row = top; row <= bottom; row++) {
        uint32_t first = bucket_of(s, !seeker->side, level, left, row);
        uint32_t end = first + (uint32_t)(right - left) + 1;
        if (!search_buckets(s, seeker, level, row, first, end < count ? end : count) ||
            (end > count && !search_buckets(s, seeker, level, row, 0, end - count)))
            return false;
    }
    return true;
}

/* Where both are in grids of one level, it is side A that looks. */
static bool search_from(search *s, const body *seeker)
{
    int finest = seeker->level + (seeker->side == SIDE_B);
    for (uint64_t levels = (uint64_t)s->levels[!seeker->side] >> finest << finest; levels;
         levels &= levels - 1)
        if (!search_grid(s, seeker, __builtin_ctzll(levels)))
            return false;
    return true;
}

/* Returns how many are left. */
static size_t keep_touching(const kvga_scene *scene, kvga_pair *pairs, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kvga_sprites_collide(scene, &scene->sprites[pairs[i].a], &scene->sprites[pairs[i].b],
                                 KVGA_BY_PIXEL))
            pairs[kept++] = pairs[i];
    return kept;
}

bool kvga_engine_find_pairs(kvga_engine *engine, uint32_t groups_a, uint32_t groups_b,
                            kvga_precision precision, kvga_pairs *found, kvga_error *error)
{
    search s = { engine, { groups_a, groups_b } };
    *found = (kvga_pairs){ 0 };
    if (!collect_bodies(&s) || !file_bodies(&s))
        return kv_fail_memory(error);
    for (int i = 0; i < s.body_count; i++)
        if (!search_from(&s, &s.bodies[i]))
            return kv_fail_memory(error);
    if (precision == KVGA_BY_PIXEL)
        s.pair_count = keep_touching(&engine->scene, engine->pairs.items, s.pair_count);
    *found = (kvga_pairs){ engine->pairs.items, s.pair_count };
    return true;
}
