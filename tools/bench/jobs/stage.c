#include "tools/bench/jobs/stage.h"

#include "runtime/dsp/blit.h"

enum { LARGE_DRAWS = 32 };

struct stage stage;

static kvga_point place(int w, int h, int placement, int draw)
{
    if (w == PAGE_W && h == PAGE_H)
        return (kvga_point){ 0, 0 };
    kvga_point anywhere = random_position(&stage.page, w, h);
    if (!placement)
        return anywhere;

    kvga_point inside = { kv_clamp(anywhere.x, 0, PAGE_W - w - 1),
                          kv_clamp(anywhere.y, 0, PAGE_H - h) };
    if (placement == ALIGNED)
        return (kvga_point){ inside.x / w * w, inside.y };
    if (placement == UNALIGNED)
        return (kvga_point){ inside.x | 1, inside.y };

    int cut_w = workload_random(1, w - 1), cut_h = workload_random(1, h - 1);
    const kvga_point edges[] = {
        { -cut_w, inside.y },
        { PAGE_W - cut_w, inside.y },
        { inside.x, -cut_h },
        { inside.x, PAGE_H - cut_h },
    };
    return edges[draw % KV_COUNT(edges)];
}

static void choose_draws(const bench_job *job, kvga_point (*size_of)(const kvga_surface *sprite))
{
    bool whole = job->w == PAGE_W && job->h == PAGE_H;
    bool large = job->w * job->h > PAGE_W * PAGE_H / 2;
    stage.draw_count = whole ? 1 : large ? LARGE_DRAWS : POSITION_COUNT;
    stage.draws = workload_allocate(stage.draw_count * sizeof *stage.draws);
    for (int i = 0; i < stage.draw_count; i++) {
        int n = workload_random(0, stage.sprite_count - 1);
        kvga_point size = { stage.sprites[n].w, stage.sprites[n].h };
        if (size_of)
            size = size_of(&stage.sprites[n]);
        kvga_point corner = place(size.x, size.y, job->variant & PLACEMENT, i);
        stage.draws[i] = (stage_draw){ n, { corner.x, corner.y, size.x, size.y } };
    }
}

static void rekey(kvga_surface *sprite)
{
    for (int i = 0; i < sprite->w * sprite->h; i++)
        if (sprite->pixels[i] == sprite->key)
            sprite->pixels[i] = UINT8_MAX;
    sprite->key = UINT8_MAX;
}

/* What is noted about a sprite depends on the tier. */
static void prepare_sprites(void)
{
    if (stage.ours != stage.sprites)
        kvga_surface_destroy(stage.ours);
    stage.ours = kvga_surface_prepare(stage.sprites, stage.sprite_count, NULL);
    require(stage.ours, "prepared sprites");
}

job_work stage_set_up(const bench_job *job, kvga_point (*size_of)(const kvga_surface *sprite))
{
    sprite_set set = sprites_of_kind(job->variant >> KIND_SHIFT, job->w, job->h);
    for (int n = 0; n < set.count; n++) {
        if (job->variant & REKEYED)
            rekey(&set.sprites[n]);
    }
    stage = (struct stage){ noise_surface(PAGE_W, PAGE_H), set.sprites, set.sprites, set.count,
                            job->variant & KV_BLIT_VARIANT };
    for (int i = 0; i < PAGE_W * PAGE_H; i++)
        stage.page.pixels[i] *= stage.page.pixels[i] % 4 != 0; /* Leaves room to draw behind. */
    choose_draws(job, size_of);

    job_work work = page_work(&stage.page, stage.draw_count);
    work.limit = LIMIT_MEMCPY;
    if (job->variant & PREPARED) {
        work.follow_tier = prepare_sprites;
        prepare_sprites();
    }
    for (int i = 0; i < stage.draw_count; i++) {
        kvga_rect shown = stage_clip(stage.draws[i].area);
        work.pixels += shown.w * shown.h;
    }
    return work;
}

enum { REMAPPED = KV_BLIT_OPERATION + 1, BLENDED };

KV_INLINE void plain_pixel(int operation, uint8_t *to, uint8_t color, uint8_t key)
{
    bool shows = color != key;
    if (operation == KVGA_BLIT_COPY || (operation == KVGA_BLIT_KEYED && shows) ||
        (operation == KVGA_BLIT_BEHIND && shows && !*to))
        *to = color;
    else if (operation == KVGA_BLIT_INVERT)
        *to = ~color;
    else if (operation == KVGA_BLIT_AND)
        *to &= color;
    else if (operation == KVGA_BLIT_OR)
        *to |= color;
    else if (operation == KVGA_BLIT_XOR)
        *to ^= color;
    else if (operation == KVGA_BLIT_MASK)
        *to = shows ? 0 : UINT8_MAX;
    else if (operation == REMAPPED && shows)
        *to = stage.remap->to[color];
    else if (operation == BLENDED && shows)
        *to = stage.blend->source[color].to[*to];
}

KV_INLINE void plain_rows(int operation, kvga_surface sprite, int x, int y, int step)
{
    kvga_rect area = stage_clip((kvga_rect){ x, y, sprite.w, sprite.h });
    int w = sprite.w, first = step < 0 ? w - 1 - (area.x - x) : area.x - x;
    for (int row = area.y; row < area.y + area.h; row++) {
        const uint8_t *from = sprite.pixels + (row - y) * w + first;
        uint8_t *to = stage_at(area.x, row);
        for (int column = 0; column < area.w; column++)
            plain_pixel(operation, to + column, from[column * step], sprite.key);
    }
}

/* Each operation gets a loop of its own, as it would if it were written out. */
void stage_plain_blit(const kvga_surface *sprite, int x, int y)
{
#define CASE(operation)                                                                            \
    case operation:                                                                                \
        if (stage.flags & KVGA_BLIT_MIRROR_X)                                                      \
            plain_rows(operation, *sprite, x, y, -1);                                              \
        else                                                                                       \
            plain_rows(operation, *sprite, x, y, 1);                                               \
        break

    switch (stage.remap ? REMAPPED : stage.blend ? BLENDED : stage.flags & KV_BLIT_OPERATION) {
        CASE(KVGA_BLIT_COPY);
        CASE(KVGA_BLIT_KEYED);
        CASE(KVGA_BLIT_BEHIND);
        CASE(KVGA_BLIT_INVERT);
        CASE(KVGA_BLIT_AND);
        CASE(KVGA_BLIT_OR);
        CASE(KVGA_BLIT_XOR);
        CASE(KVGA_BLIT_MASK);
        CASE(REMAPPED);
        CASE(BLENDED);
    }
}
