/* A page with sprites to draw on it, for the jobs of blit.c, transform.c and text.c. */
#pragma once

#include "tools/bench/art/kinds.h"
#include "tools/bench/workload.h"

/* A job's variant is its blit flags, with any of these. */
enum {
    /* By default, sprites land anywhere. */
    ALIGNED = 1 << 8,   /* Wholly on the page, at a multiple of their width. */
    UNALIGNED = 2 << 8, /* Wholly on the page, at an odd column. */
    CLIPPED = 3 << 8,   /* Each across an edge. */
    PLACEMENT = 3 << 8,

    PREPARED = 1 << 10,
    REKEYED = 1 << 11, /* The key is 255. */
    KIND_SHIFT = 12,
};
#define KIND(kind) (KIND_##kind << KIND_SHIFT)

typedef struct stage_draw {
    int sprite;
    kvga_rect area; /* What it covers, before clipping. */
} stage_draw;

extern struct stage {
    kvga_surface page;
    kvga_surface *sprites;
    kvga_surface *ours; /* What we draw: the same, or prepared copies. */
    int sprite_count;
    kvga_blit_flags flags;
    stage_draw *draws;
    int draw_count;

    const kvga_remap *remap; /* These two are NULL unless the job uses them. */
    const kvga_blend *blend;
} stage;

/* Sprites of the job's kind and size. `size_of` gives what a draw of one covers, and NULL means
 * just the sprite. A size that is the page's is drawn once. */
job_work stage_set_up(const bench_job *job, kvga_point (*size_of)(const kvga_surface *sprite));

/* Defines a function that does something for each draw i: of sprite n, over `area` at (x, y). */
#define EACH_DRAW(name, ...)                                                                       \
    static void name(void)                                                                         \
    {                                                                                              \
        for (int i = 0, count = stage.draw_count; i < count; i++) {                                \
            __attribute__((unused)) kvga_rect area = stage.draws[i].area;                          \
            __attribute__((unused)) int n = stage.draws[i].sprite, x = area.x, y = area.y;         \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    }

/* What shows of an area. */
static inline kvga_rect stage_clip(kvga_rect area)
{
    int left = kv_max(area.x, 0), top = kv_max(area.y, 0);
    return (kvga_rect){ left, top, kv_min(area.x + area.w, PAGE_W) - left,
                        kv_min(area.y + area.h, PAGE_H) - top };
}

static inline uint8_t *stage_at(int x, int y)
{
    return stage.page.pixels + y * PAGE_W + x;
}

/* Draws a packed sprite, by the stage's flags and tables, a byte at a time. */
void stage_plain_blit(const kvga_surface *sprite, int x, int y);

enum { STAGE_ANGLES = 256 };

/* A rotated draw's angle, in STAGE_ANGLES to the turn. They all come, but not in order. */
static inline int stage_angle(int draw)
{
    return draw * 101 % STAGE_ANGLES;
}
