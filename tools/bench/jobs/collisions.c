/* Collisions: of two sprites by pixel, and of every pair in a crowd. */
#include <stdlib.h>
#include <string.h>

#include "tools/bench/jobs/engine.h"

static bool touching[POSITION_COUNT];

static bool plain_touch(const kvga_sprite *a, const kvga_sprite *b)
{
    int size = a->image->w;
    for (int y = kv_max(a->y, b->y); y < kv_min(a->y, b->y) + size; y++)
        for (int x = kv_max(a->x, b->x); x < kv_min(a->x, b->x) + size; x++)
            if (a->image->pixels[(y - a->y) * size + x - a->x] &&
                b->image->pixels[(y - b->y) * size + x - b->x])
                return true;
    return false;
}

static void plain_touches(void)
{
    for (int i = 0; i < POSITION_COUNT; i++)
        touching[i] = plain_touch(&world.scene->sprites[i], &world.scene->sprites[i + 1]);
}

static void our_touches(void)
{
    for (int i = 0; i < POSITION_COUNT; i++)
        touching[i] = kvga_sprites_collide(world.scene, &world.scene->sprites[i],
                                           &world.scene->sprites[i + 1], KVGA_BY_PIXEL);
}

/* The worst case: each sprite has pixels only on the rows where the next has none. */
static void interlace(int size)
{
    for (int i = 0; i < world.scene->sprite_count; i++)
        world.scene->sprites[i].y &= ~1;
    for (int n = 0; n < world.pictures[LAYERS].count; n++)
        for (int y = n % 2; y < size; y += 2)
            memset(kvga_surface_row(&world.pictures[LAYERS].sprites[n], y), 0, size);
}

/* The sprites are so close that the boxes of every two overlap. */
static job_work pixel_collision(const bench_job *job)
{
    sprite_set images = sprites_of_kind(KIND_REAL, job->w, job->w);
    world_create(&(kvga_surface){ .w = job->w, .h = job->w }, POSITION_COUNT + 1, images);
    if (job->variant)
        interlace(job->w);
    memset(touching, true, sizeof touching);
    return (job_work){ touching,    sizeof touching, NULL,
                       our_touches, plain_touches,   .operations = POSITION_COUNT };
}

enum { CROWD = 40000, SPRITE_SIZE = 16 };

static kvga_sprite *crowd;
static uint64_t pair_sum;

/* Each run has other sprites of the crowd, or the CPU would learn a small queue's branches. */
static void next_sprites(void)
{
    kvga_scene *scene = world.scene;
    scene->sprites = crowd + (scene->sprites - crowd + scene->sprite_count) % CROWD;
}

static void first_sprites(void)
{
    world.scene->sprites = crowd;
}

static void plain_pairs(void)
{
    next_sprites();
    uint64_t sum = 0;
    const kvga_sprite *s = world.scene->sprites;
    for (int a = 0; a < world.scene->sprite_count; a++)
        for (int b = a + 1; b < world.scene->sprite_count; b++)
            if (abs(s[a].x - s[b].x) < SPRITE_SIZE && abs(s[a].y - s[b].y) < SPRITE_SIZE)
                sum += (uint64_t)(a + 1) * b;
    pair_sum = sum;
}

static void our_pairs(void)
{
    next_sprites();
    kvga_pairs found;
    require(kvga_engine_find_pairs(world.engine, 1, 1, KVGA_BY_BOX, &found, NULL), "pairs");
    pair_sum = 0;
    for (size_t i = 0; i < found.count; i++)
        pair_sum += (uint64_t)(found.pairs[i].a + 1) * found.pairs[i].b;
}

/* The job's w is the field's size, for about 1000 pixels a sprite. */
static job_work all_pairs(const bench_job *job)
{
    sprite_set images = sprites_of_kind(KIND_SOLID, SPRITE_SIZE, SPRITE_SIZE);
    world_create(&(kvga_surface){ .w = job->w, .h = job->w }, CROWD, images);
    crowd = world.scene->sprites;
    world.scene->sprite_count = job->variant;
    return (job_work){ &pair_sum, sizeof pair_sum, first_sprites,
                       our_pairs, plain_pairs,     .operations = 1 };
}

const bench_job collision_jobs[] = {
    { "collide32", pixel_collision, 32 },
    { "collide32_miss", pixel_collision, 32, .variant = true },
    { "pairs_1k", all_pairs, 1000, .variant = 1000 },
    { "pairs_10k", all_pairs, 3162, .variant = 10000 },
    { 0 },
};
