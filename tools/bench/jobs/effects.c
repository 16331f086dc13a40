/* One layer of 8x8 tiles with each of the engine's effects. It is drawn and then expanded to XRGB,
 * since that is what other tile engines draw. */
#include "runtime/dsp/tier.h"
#include "tools/bench/jobs/engine.h"
#include "tools/bench/jobs/present.h"

enum { TILE = 8, LAYER_SIZE = SMALL_MAP * TILE, BLOCK = 4, LENS_SIZE = 64 };

typedef enum effect {
    SCROLL,
    LINE_SCROLL,
    COLUMN_SCROLL,
    MOSAIC,
    TRANSFORM,
    FLOOR,
    OFFSETS,
    REMAP,
    BLEND,
} effect;

static kvga_layer *layer;
static kvga_raster raster;
static kvga_frame frame;
static kvga_layer_line lines[PAGE_H]; /* What each row shows, for the plain loop. */

static void our_frame(void)
{
    world_scroll();
    kvga_engine_draw(world.engine, &world.page, raster);
    kvga_scaler_invalidate(show.scaler); /* Or it would skip the plain parts of the sky. */
    require(kvga_scaler_draw(show.scaler, &frame, NULL, NULL), "a frame");
}

KV_INLINE uint8_t plain_pixel(effect kind, const kvga_layer *of, int x, int y)
{
    if (kind == MOSAIC) {
        x &= -BLOCK;
        y &= -BLOCK;
    }
    unsigned u = x, v = y;
    if (kind == LINE_SCROLL || kind == TRANSFORM || kind == FLOOR) {
        u = (lines[y].x + x * lines[y].dx) >> 16;
        v = (lines[y].y + x * lines[y].dy) >> 16;
    }
    kvga_rect lens = of->offset_area;
    if (kind == OFFSETS && u - lens.x < (unsigned)lens.w && v - lens.y < (unsigned)lens.h) {
        kvga_pixel_offset offset = of->offsets[(y - lens.y) * lens.w + x - lens.x];
        u += offset.dx;
        v += offset.dy;
    }
    u = (u + (kind == LINE_SCROLL ? 0 : of->scroll.x)) % LAYER_SIZE;
    v = (v + of->scroll.y + (kind == COLUMN_SCROLL ? of->column_scroll[u / TILE] : 0)) % LAYER_SIZE;

    kvga_cell cell = of->cells[v / TILE * SMALL_MAP + u / TILE];
    uint8_t color = world.pictures[0].sprites[cell].pixels[v % TILE * TILE + u % TILE];
    if (kind == BLEND)
        return of->blend->source[color].to[world.scene->backdrop];
    return kind == REMAP ? of->remap->to[color] : color;
}

KV_INLINE void plain_rows(effect kind)
{
    world_scroll();
    const kvga_layer copy = *layer;
    const kvga_rgb *colors = frame.palette->colors;
    uint32_t *restrict to = show.buffer.pixels;
    for (int y = 0; y < PAGE_H; y++)
        for (int x = 0; x < PAGE_W; x++)
            *to++ = colors[plain_pixel(kind, &copy, x, y)];
}

static job_work set_up(void (*plain)(void))
{
    world.page = blank_surface(PAGE_W, PAGE_H);
    world.tile_size = TILE;
    world_create(&world.page, 0, (sprite_set){ 0 });
    world_add_layer(0, SMALL_MAP);
    layer = &world.scene->layers[0];

    frame = (kvga_frame){ world.page.pixels, PAGE_W, PAGE_H, .palette = workload_palette() };
    show.buffer = show_make_buffer(PAGE_W, PAGE_H, KVGA_BUFFER_XRGB8888);
    show.scaler = kvga_scaler_create(&show.buffer, &(kvga_layout){ KVGA_FIT_STRETCH }, NULL);
    require(show.scaler, "a scaler");
    return (job_work){
        .output = show.buffer.pixels,
        .output_size = show.buffer.stride * PAGE_H,
        .reset = world_rewind,
        .ours = our_frame,
        .plain = plain,
        .operations = 1,
        .pixels = PAGE_W * PAGE_H,
        .limit = LIMIT_MEMSET,
        .pixel_bytes = sizeof(uint32_t),
    };
}

/* Defines a job's set-up: with a plain loop of its own, and `name##_effect` to set the layer. */
#define EFFECT(name, kind)                                                                         \
    static void name##_plain(void)                                                                 \
    {                                                                                              \
        plain_rows(kind);                                                                          \
    }                                                                                              \
    static void name##_effect(__attribute__((unused)) const bench_job *job);                       \
    static job_work name(const bench_job *job)                                                     \
    {                                                                                              \
        job_work work = set_up(name##_plain);                                                      \
        name##_effect(job);                                                                        \
        return work;                                                                               \
    }                                                                                              \
    static void name##_effect(__attribute__((unused)) const bench_job *job)

/* Up to 32 pixels each way. */
static int wave(int at)
{
    return kvga_sin(at * 999) / 2048;
}

EFFECT(scrolled, SCROLL)
{
}

EFFECT(line_scroll, LINE_SCROLL)
{
    static kvga_raster_change changes[PAGE_H];
    for (int y = 0; y < PAGE_H; y++) {
        changes[y] = (kvga_raster_change){ y, KVGA_RASTER_LAYER_X, 0, wave(y) };
        lines[y] =
            (kvga_layer_line){ wave(y) * KVGA_FIXED_ONE, y * KVGA_FIXED_ONE, KVGA_FIXED_ONE };
    }
    raster = (kvga_raster){ changes, PAGE_H };
}

EFFECT(column_scroll, COLUMN_SCROLL)
{
    static int offsets[SMALL_MAP];
    for (int column = 0; column < SMALL_MAP; column++)
        offsets[column] = wave(3 * column);
    layer->column_scroll = offsets;
}

EFFECT(mosaic, MOSAIC)
{
    layer->mosaic = BLOCK;
}

/* The job's w is a scale in percent, and its variant an angle. The pivot is the corner. */
EFFECT(transformed, TRANSFORM)
{
    kvga_fixed scale = job->w * KVGA_FIXED_ONE / 100;
    layer->transform = (kvga_transform){ { 0, 0 }, job->variant, scale, scale };
    int sine = (int)((int64_t)kvga_sin(job->variant) * KVGA_FIXED_ONE / scale);
    int cosine = (int)((int64_t)kvga_cos(job->variant) * KVGA_FIXED_ONE / scale);
    for (int y = 0; y < PAGE_H; y++)
        lines[y] = (kvga_layer_line){ (cosine + (2 * y + 1) * sine) >> 1,
                                      ((2 * y + 1) * cosine - sine) >> 1, cosine, -sine };
}

EFFECT(mode7, FLOOR)
{
    kvga_perspective eye = { .height = 40 * KVGA_FIXED_ONE, 5000, PAGE_W / 2, .horizon = 8 };
    kvga_perspective_lines(lines, PAGE_H, &eye);
    layer->lines = lines;
    layer->line_count = PAGE_H;
}

/* The job's size is that of an area in the middle. */
EFFECT(displaced, OFFSETS)
{
    kvga_pixel_offset *offsets = workload_allocate((size_t)job->w * job->h * sizeof *offsets);
    for (int y = 0; y < job->h; y++)
        for (int x = 0; x < job->w; x++)
            offsets[y * job->w + x] = (kvga_pixel_offset){ wave(x + y) / 4, wave(x - y) / 4 };
    layer->offsets = offsets;
    layer->offset_area =
        (kvga_rect){ (PAGE_W - job->w) / 2, (PAGE_H - job->h) / 2, job->w, job->h };
}

EFFECT(remapped, REMAP)
{
    layer->remap = (const kvga_remap *)noise_surface(KVGA_COLORS, 1).pixels;
}

EFFECT(blended, BLEND)
{
    world.scene->backdrop = 1;
    layer->blend = (const kvga_blend *)noise_surface(KVGA_COLORS, KVGA_COLORS).pixels;
}

const bench_job effect_jobs[] = {
    { "layer", scrolled },
    { "line_scroll", line_scroll },
    { "column_scroll", column_scroll },
    { "mosaic", mosaic },
    { "zoom_layer", transformed, 150 },
    { "zoom_out_layer", transformed, 70 },
    { "rotated_layer", transformed, 120, .variant = 5000 },
    { "mode7", mode7 },
    { "lens", displaced, LENS_SIZE, LENS_SIZE },
    { "ripple", displaced, PAGE_W, PAGE_H },
    { "remapped_layer", remapped },
    { "blended_layer", blended },
    { 0 },
};
