/* Scaled and rotated sprites. */
#include "tools/bench/jobs/stage.h"

static void plain_scale(kvga_surface sprite, kvga_rect whole)
{
    kvga_rect area = stage_clip(whole);
    int columns[PAGE_W];
    for (int i = 0; i < area.w; i++)
        columns[i] = (2 * (area.x - whole.x + i) + 1) * sprite.w / (2 * whole.w);
    for (int row = area.y; row < area.y + area.h; row++) {
        const uint8_t *from =
            kvga_surface_row(&sprite, (2 * (row - whole.y) + 1) * sprite.h / (2 * whole.h));
        uint8_t *to = stage_at(area.x, row);
        for (int i = 0; i < area.w; i++)
            if (from[columns[i]] != sprite.key)
                to[i] = from[columns[i]];
    }
}

EACH_DRAW(plain_scales, plain_scale(stage.sprites[n], area))
EACH_DRAW(our_scales, kvga_blit_scaled(&stage.page, area, &stage.sprites[n], KVGA_BLIT_KEYED))

static int least_percent, most_percent;

static kvga_point scaled_size(const kvga_surface *sprite)
{
    int percent = workload_random(least_percent, most_percent);
    return (kvga_point){ kv_max(sprite->w * percent / 100, 1),
                         kv_max(sprite->h * percent / 100, 1) };
}

#define PERCENT(least, most) ((least) << 16 | (most))

/* The variant is the range of scales. */
static job_work scales(const bench_job *job)
{
    least_percent = job->variant >> 16;
    most_percent = job->variant & UINT16_MAX;
    bench_job sprites = { .w = job->w, .h = job->h, .variant = KVGA_BLIT_KEYED };
    job_work work = stage_set_up(&sprites, scaled_size);
    work.plain = plain_scales;
    work.ours = our_scales;
    return work;
}

static kvga_transform turn_of(const kvga_surface *sprite, int draw)
{
    return (kvga_transform){ { sprite->w / 2, sprite->h / 2 },
                             stage_angle(draw) * (4 * KVGA_QUARTER_TURN / STAGE_ANGLES) };
}

static void plain_rotate(kvga_surface sprite, kvga_rect square, int draw)
{
    kvga_transform turn = turn_of(&sprite, draw);
    int sine = kvga_sin(turn.angle), cosine = kvga_cos(turn.angle);
    kvga_point centre = { square.x + square.w / 2, square.y + square.h / 2 };
    kvga_rect area = stage_clip(square);
    for (int row = area.y; row < area.y + area.h; row++) {
        uint8_t *to = stage_at(0, row);
        for (int column = area.x; column < area.x + area.w; column++) {
            int dx = 2 * (column - centre.x) + 1, dy = 2 * (row - centre.y) + 1;
            int u = turn.pivot.x + ((dx * cosine + dy * sine) >> 17);
            int v = turn.pivot.y + ((dy * cosine - dx * sine) >> 17);
            if (u >= 0 && u < sprite.w && v >= 0 && v < sprite.h &&
                sprite.pixels[v * sprite.w + u] != sprite.key)
                to[column] = sprite.pixels[v * sprite.w + u];
        }
    }
}

static void our_rotate(const kvga_surface *sprite, kvga_rect square, int draw)
{
    kvga_transform turn = turn_of(sprite, draw);
    kvga_blit_transformed(&stage.page, square.x + square.w / 2, square.y + square.h / 2, sprite,
                          KVGA_BLIT_KEYED, &turn);
}

EACH_DRAW(plain_rotations, plain_rotate(stage.sprites[n], area, i))
EACH_DRAW(our_rotations, our_rotate(&stage.sprites[n], area, i))

/* It holds the sprite at any angle. */
static kvga_point square_round(const kvga_surface *sprite)
{
    int across = kv_max(sprite->w, sprite->h) * 3 / 2 + 2;
    return (kvga_point){ across, across };
}

static job_work rotations(const bench_job *job)
{
    stage_set_up(job, square_round);
    job_work work = page_work(&stage.page, stage.draw_count);
    work.plain = plain_rotations;
    work.ours = our_rotations;
    return work;
}

const bench_job transform_jobs[] = {
    { "shrink", scales, 0, 0, PERCENT(15, 49), OWN_SPRITES },
    { "reduce", scales, 0, 0, PERCENT(50, 99), OWN_SPRITES },
    { "enlarge", scales, 0, 0, PERCENT(101, 250), OWN_SPRITES },
    { "rotate", rotations, 0, 0, KVGA_BLIT_KEYED, OWN_SPRITES },
    { "scale77", scales, 32, 32, PERCENT(241, 241) },
    { "scale13x27_up", scales, 13, 27, PERCENT(308, 308) },
    { "scale100x60_down", scales, 100, 60, PERCENT(65, 65) },
    { "scale100x60_small", scales, 100, 60, PERCENT(25, 25) },
    { "rotate13x27", rotations, 13, 27, KVGA_BLIT_KEYED },
    { "rotate32", rotations, 32, 32, KVGA_BLIT_KEYED },
    { "rotate100x60", rotations, 100, 60, KVGA_BLIT_KEYED },
    { 0 },
};
