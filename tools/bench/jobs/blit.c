/* Sprites, scrolls and fills. */
#include "tools/bench/jobs/stage.h"

EACH_DRAW(plain_blits, stage_plain_blit(&stage.sprites[n], x, y))
EACH_DRAW(our_blits, kvga_blit(&stage.page, x, y, &stage.ours[n], stage.flags))
EACH_DRAW(our_remaps,
          kvga_blit_remapped(&stage.page, x, y, &stage.ours[n], stage.flags, stage.remap))
EACH_DRAW(our_blends,
          kvga_blit_blended(&stage.page, x, y, &stage.ours[n], stage.flags, stage.blend))

static job_work blits(const bench_job *job)
{
    job_work work = stage_set_up(job, NULL);
    work.plain = plain_blits;
    work.ours = our_blits;
    return work;
}

static job_work remaps(const bench_job *job)
{
    job_work work = blits(job);
    stage.remap = (const kvga_remap *)noise_surface(KVGA_COLORS, 1).pixels;
    work.ours = our_remaps;
    return work;
}

static job_work blends(const bench_job *job)
{
    job_work work = blits(job);
    stage.blend = (const kvga_blend *)noise_surface(KVGA_COLORS, KVGA_COLORS).pixels;
    work.ours = our_blends;
    return work;
}

static void plain_scroll(void)
{
    kvga_rect area = stage.draws->area;
    uint8_t *from = stage_at(0, 0), *to = stage_at(area.x, area.y);
    for (int y = area.h - 1; y >= 0; y--)
        for (int x = area.w - 1; x >= 0; x--)
            to[y * PAGE_W + x] = from[y * PAGE_W + x];
}

/* The page moves onto itself, by the job's w to the right and h down. */
static job_work scroll(const bench_job *job)
{
    job_work work = blits(&(bench_job){ .w = 1, .h = 1, .variant = KIND(SOLID) });
    int w = PAGE_W - job->w, h = PAGE_H - job->h;
    stage.sprites[0] = kvga_surface_view(&stage.page, (kvga_rect){ 0, 0, w, h });
    stage.draws[0] = (stage_draw){ 0, { job->w, job->h, w, h } };
    stage.draw_count = work.operations = 1;
    work.pixels = w * h;
    work.plain = plain_scroll;
    return work;
}

static void plain_fill(kvga_rect area, uint8_t color)
{
    uint8_t *row = stage_at(area.x, area.y);
    for (int y = 0; y < area.h; y++)
        for (int x = 0; x < area.w; x++)
            row[y * PAGE_W + x] = color;
}

EACH_DRAW(plain_fills, plain_fill(stage_clip(area), n))
EACH_DRAW(our_fills, kvga_fill_rect(&stage.page, area, n))

static job_work fills(const bench_job *job)
{
    bench_job areas = { .w = job->w, .h = job->h, .variant = job->variant | KIND(SOLID) };
    job_work work = stage_set_up(&areas, NULL);
    work.plain = plain_fills;
    work.ours = our_fills;
    work.limit = LIMIT_MEMSET;
    return work;
}

enum {
    KEYED = KVGA_BLIT_KEYED,
    COPY = KVGA_BLIT_COPY | KIND(SOLID),
    AND = KVGA_BLIT_AND | KIND(SOLID), /* Colour 0 would soon clear the whole page. */
    MIRROR = KVGA_BLIT_MIRROR_X,
};

/* With no size, the sprites keep their own, and so sizes are mixed on the page. */
const bench_job blit_jobs[] = {
    { "sprites", blits, 0, 0, KEYED, OWN_SPRITES },
    { "sprites_prepared", blits, 0, 0, KEYED | PREPARED, OWN_SPRITES },
    { "sprites_mirrored", blits, 0, 0, KEYED | MIRROR, OWN_SPRITES },
    { "mirrored_prepared", blits, 0, 0, KEYED | MIRROR | PREPARED, OWN_SPRITES },
    { "sprites_key255", blits, 0, 0, KEYED | REKEYED },
    { "remap", remaps, 0, 0, KEYED, OWN_SPRITES },
    { "remap_prepared", remaps, 0, 0, KEYED | PREPARED, OWN_SPRITES },
    { "blend", blends, 0, 0, KEYED, OWN_SPRITES },
    { "blend_prepared", blends, 0, 0, KEYED | PREPARED, OWN_SPRITES },
    { "blend_thin", blends, 0, 0, KEYED | KIND(THIN) | PREPARED },
    { "blend_rings", blends, 64, 64, KEYED | KIND(RINGS) | PREPARED },
    { "blend_rings_unprepared", blends, 64, 64, KEYED | KIND(RINGS) },
    { "overlay", blits, PAGE_W, PAGE_H, KEYED | KIND(OVERLAY) | PREPARED },
    { "overlay_unprepared", blits, PAGE_W, PAGE_H, KEYED | KIND(OVERLAY) },
    { "sparse_thin", blits, 0, 0, KEYED | KIND(THIN) | PREPARED },
    { "sparse_rings", blits, 64, 64, KEYED | KIND(RINGS) | PREPARED },
    { "solid16", blits, 16, 16, KEYED | KIND(SOLID) },
    { "solid64", blits, 64, 64, KEYED | KIND(SOLID) },
    { "solid64_prepared", blits, 64, 64, KEYED | KIND(SOLID) | PREPARED },
    { "holed16", blits, 16, 16, KEYED | KIND(HOLED) },
    { "holed64", blits, 64, 64, KEYED | KIND(HOLED) },
    { "keyed1x1", blits, 1, 1, KEYED },
    { "keyed3x5", blits, 3, 5, KEYED },
    { "keyed8", blits, 8, 8, KEYED },
    { "keyed16", blits, 16, 16, KEYED },
    { "keyed16_aligned", blits, 16, 16, KEYED | ALIGNED },
    { "keyed16_unaligned", blits, 16, 16, KEYED | UNALIGNED },
    { "keyed16_clipped", blits, 16, 16, KEYED | CLIPPED },
    { "keyed13x27", blits, 13, 27, KEYED },
    { "keyed32", blits, 32, 32, KEYED },
    { "keyed64", blits, 64, 64, KEYED },
    { "keyed64_aligned", blits, 64, 64, KEYED | ALIGNED },
    { "keyed64_unaligned", blits, 64, 64, KEYED | UNALIGNED },
    { "keyed64_clipped", blits, 64, 64, KEYED | CLIPPED },
    { "keyed100x60", blits, 100, 60, KEYED },
    { "keyed319x199", blits, 319, 199, KEYED },
    { "keyed100x60_prepared", blits, 100, 60, KEYED | PREPARED },
    { "keyed319x199_prepared", blits, 319, 199, KEYED | PREPARED },
    { "mirror16", blits, 16, 16, KEYED | MIRROR },
    { "mirror13x27", blits, 13, 27, KEYED | MIRROR },
    { "mirror64", blits, 64, 64, KEYED | MIRROR },
    { "opaque3x5", blits, 3, 5, COPY },
    { "opaque16", blits, 16, 16, COPY },
    { "opaque13x27", blits, 13, 27, COPY },
    { "opaque64_aligned", blits, 64, 64, COPY | ALIGNED },
    { "opaque64_unaligned", blits, 64, 64, COPY | UNALIGNED },
    { "opaque64_clipped", blits, 64, 64, COPY | CLIPPED },
    { "opaque100x60", blits, 100, 60, COPY },
    { "opaque319x199", blits, 319, 199, COPY },
    { "opaque32_mirrored", blits, 32, 32, COPY | MIRROR },
    { "page_copy", blits, PAGE_W, PAGE_H, COPY },
    { "behind32", blits, 32, 32, KVGA_BLIT_BEHIND },
    { "behind32_mirrored", blits, 32, 32, KVGA_BLIT_BEHIND | MIRROR },
    { "invert32", blits, 32, 32, KVGA_BLIT_INVERT },
    { "invert32_mirrored", blits, 32, 32, KVGA_BLIT_INVERT | MIRROR },
    { "and32", blits, 32, 32, AND },
    { "and32_mirrored", blits, 32, 32, AND | MIRROR },
    { "or32", blits, 32, 32, KVGA_BLIT_OR },
    { "or32_mirrored", blits, 32, 32, KVGA_BLIT_OR | MIRROR },
    { "xor32", blits, 32, 32, KVGA_BLIT_XOR },
    { "xor32_mirrored", blits, 32, 32, KVGA_BLIT_XOR | MIRROR },
    { "mask32", blits, 32, 32, KVGA_BLIT_MASK },
    { "mask32_mirrored", blits, 32, 32, KVGA_BLIT_MASK | MIRROR },
    { "remap3x5", remaps, 3, 5, KEYED },
    { "remap32", remaps, 32, 32, KEYED },
    { "remap100x60", remaps, 100, 60, KEYED },
    { "remap100x60_prepared", remaps, 100, 60, KEYED | PREPARED },
    { "blend3x5", blends, 3, 5, KEYED },
    { "blend32", blends, 32, 32, KEYED },
    { "blend100x60", blends, 100, 60, KEYED },
    { "blend100x60_prepared", blends, 100, 60, KEYED | PREPARED },
    { "scroll_right", scroll, 3, 0 },
    { "scroll_down", scroll, 0, 3 },
    { "fill1x1", fills, 1, 1 },
    { "fill16", fills, 16, 16 },
    { "fill13x27", fills, 13, 27 },
    { "fill64_aligned", fills, 64, 64, ALIGNED },
    { "fill64_unaligned", fills, 64, 64, UNALIGNED },
    { "fill64_clipped", fills, 64, 64, CLIPPED },
    { "fill100x60", fills, 100, 60 },
    { "fill319x199", fills, 319, 199 },
    { "page_fill", fills, PAGE_W, PAGE_H },
    { 0 },
};
