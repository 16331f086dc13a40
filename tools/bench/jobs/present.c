/* Presentation: a frame to a display buffer. */
#include "tools/bench/jobs/present.h"

#include "app/config/config.h"
#include "backends/console/kms/chain.h"
#include "backends/console/survey.h"
#include "tools/bench/jobs/plain_present.h"

/* A job's variant is a screen height, or 0 for the frame's own size, with any of these. */
enum {
    SCREEN_H = 0xffff,
    SHARP = 1 << 16,
    ROTATED = 1 << 17,
    COPPER = 1 << 18,  /* A palette change on every line. */
    SCANOUT = 1 << 19, /* The buffer is the display's own memory. */
    FORMAT_BITS = 3,
    TO_SHIFT = 20,
    FROM_SHIFT = 22,
    UPSIDE_DOWN = 1 << 24,
    SCANLINES = 1 << 25,
    TRIPLED = 1 << 26, /* Three times the frame each way, as for a plane that scales smoothly. */
};
#define TO(format) (KVGA_BUFFER_##format << TO_SHIFT)
#define FROM(format) (KVGA_PIXEL_##format << FROM_SHIFT)

struct show show;

static int columns[KVGA_FRAME_MAX_SIZE]; /* The frame's column under each of the buffer's. */

kvga_buffer show_make_buffer(int w, int h, kvga_buffer_format format)
{
    ptrdiff_t stride = w * plain_buffer_bytes(format);
    return (kvga_buffer){ workload_allocate(stride * h), w, h, stride, format };
}

/* A frame buffer on the card that a game would use. It is never shown, so it needs no console. */
static kvga_buffer make_scanout_buffer(int w, int h)
{
    static kv_config config;
    kvga_error error;
    kv_display_survey *survey = kv_config_load(&config, &(kv_config_desc){ 0 }, &error)
                                    ? kv_display_survey_create(&config.display, &error)
                                    : NULL;
    if (!survey || survey->problem.code)
        job_skip(survey ? survey->problem.message : error.message);

    survey->output.format = KVGA_BUFFER_XRGB8888;
    kv_chain *chain = kv_chain_create(&survey->output, &(kv_plan){ w, h }, 1, &error);
    if (!chain)
        job_skip(error.message);
    return (kvga_buffer){ chain->buffers[0].memory, w, h, w * (ptrdiff_t)sizeof(uint32_t) };
}

static kvga_buffer make_target(const bench_job *job)
{
    int h = job->variant & SCREEN_H;
    int w = job->variant & ROTATED ? h * 3 / 4 : h * 4 / 3;
    if (h == 0) {
        w = job->variant & ROTATED ? job->h : job->w;
        h = job->variant & ROTATED ? job->w : job->h;
    }
    if (job->variant & TRIPLED) {
        w *= 3;
        h *= 3;
    }
    if (job->variant & SCANOUT)
        return make_scanout_buffer(w, h);
    return show_make_buffer(w, h, job->variant >> TO_SHIFT & FORMAT_BITS);
}

static kvga_raster copper_bars(int h)
{
    kvga_raster_change *changes = workload_allocate(h * sizeof(*changes));
    for (int y = 0; y < h; y++)
        changes[y] =
            (kvga_raster_change){ y, KVGA_RASTER_COLOR, y / PATCH, y * 0x010203 & 0xffffff };
    return (kvga_raster){ changes, h };
}

static kvga_frame make_frame(const bench_job *job)
{
    kvga_pixel_format format = job->variant >> FROM_SHIFT & FORMAT_BITS;
    kvga_surface bytes = blank_surface(job->w * plain_frame_bytes(format), job->h);
    for (int y = 0; y < bytes.h; y += PATCH)
        for (int x = 0; x < bytes.w; x += PATCH)
            kvga_fill_rect(&bytes, (kvga_rect){ x, y, PATCH, PATCH },
                           workload_random(0, UINT8_MAX));

    kvga_frame frame = { bytes.pixels, job->w, job->h, 0, format, workload_palette() };
    if (job->variant & COPPER)
        frame.raster = copper_bars(job->h);
    return frame;
}

static void restart(void)
{
    show.turn = 0;
    kvga_scaler_invalidate(show.scaler);
}

void show_present(void)
{
    require(kvga_scaler_draw(show.scaler, show_next_frame(), NULL, NULL), "a frame");
}

static void present_by_definition(void)
{
    plain_present(&show.buffer, &show.layout, show_next_frame());
}

static void plain_expand(void)
{
    const kvga_frame *frame = show_next_frame();
    const kvga_rgb *colors = frame->palette->colors;
    const uint8_t *from = frame->pixels;
    uint32_t *to = show.buffer.pixels;
    for (int i = 0, count = frame->w * frame->h; i < count; i++)
        to[i] = colors[from[i]];
}

static void plain_nearest(void)
{
    const kvga_frame *frame = show_next_frame();
    const kvga_rgb *colors = frame->palette->colors;
    int w = show.buffer.w, h = show.buffer.h;
    uint32_t *to = show.buffer.pixels;
    for (int y = 0; y < h; y++, to += w) {
        const uint8_t *from =
            (const uint8_t *)frame->pixels + (2 * y + 1) * frame->h / (2 * h) * frame->w;
        for (int x = 0; x < w; x++)
            to[x] = colors[from[columns[x]]];
    }
}

static job_work present(const bench_job *job)
{
    for (size_t i = 0; i < KV_COUNT(show.frames); i++)
        show.frames[i] = make_frame(job);
    show.layout = (kvga_layout){
        .fit = KVGA_FIT_STRETCH,
        .filter = job->variant & SHARP ? KVGA_FILTER_SHARP : KVGA_FILTER_NEAREST,
        .rotation = job->variant & ROTATED       ? KVGA_ROTATE_90
                    : job->variant & UPSIDE_DOWN ? KVGA_ROTATE_180
                                                 : KVGA_ROTATE_0,
        .scanlines = job->variant & SCANLINES,
    };
    kvga_buffer buffer = show.buffer = make_target(job);
    show.scaler = kvga_scaler_create(&buffer, &show.layout, NULL);
    require(show.scaler, "a scaler");
    for (int x = 0; x < buffer.w; x++)
        columns[x] = (2 * x + 1) * job->w / (2 * buffer.w);

    bool simple = (job->variant & ~(SCREEN_H | SCANOUT)) == 0;
    void (*plain)(void) = job->variant & SCREEN_H ? plain_nearest : plain_expand;
    return (job_work){
        .output = buffer.pixels,
        .output_size = buffer.stride * buffer.h,
        .reset = restart,
        .ours = show_present,
        .plain = simple ? plain : NULL,
        .definition = present_by_definition,
        .operations = 1,
        .pixels = buffer.w * buffer.h,
        .limit = LIMIT_MEMSET,
        .pixel_bytes = plain_buffer_bytes(buffer.format),
    };
}

static void plain_turned(void)
{
    const kvga_frame *frame = show_next_frame();
    const kvga_rgb *colors = frame->palette->colors;
    const uint8_t *from = frame->pixels;
    uint32_t *to = show.buffer.pixels;
    for (int x = 0, w = frame->w, h = frame->h; x < w; x++)
        for (int y = h - 1; y >= 0; y--)
            *to++ = colors[from[y * w + x]];
}

static job_work turned(const bench_job *job)
{
    job_work work = present(job);
    work.plain = plain_turned;
    return work;
}

static void present_again(void)
{
    require(kvga_scaler_draw(show.scaler, &show.frames[1], NULL, NULL), "a frame");
}

static job_work unchanged(const bench_job *job)
{
    job_work work = present(job);
    work.ours = present_again;
    work.plain = NULL;
    work.pixels = 0;
    work.limit = NO_LIMIT;
    return work;
}

const bench_job present_jobs[] = {
    { "expand_xrgb", present, 320, 200 },
    { "expand_from_8888", present, 320, 200, FROM(XRGB8888) },
    { "expand_from_565", present, 320, 200, FROM(RGB565) },
    { "expand_from_1555", present, 320, 200, FROM(XRGB1555) },
    { "expand_565", present, 320, 200, TO(RGB565) },
    { "expand_565_to_565", present, 320, 200, FROM(RGB565) | TO(RGB565) },
    { "turned", turned, 320, 240, SHARP | ROTATED },
    { "plane", present, 320, 240, TRIPLED },
    { "plane_from_8888", present, 256, 224, TRIPLED | FROM(XRGB8888) },
    { "plane_565_to_565", present, 256, 224, TRIPLED | FROM(RGB565) | TO(RGB565) },
    { "present_xrgb", present, 320, 200, 1080 },
    { "present_565", present, 320, 200, 1080 | TO(RGB565) },
    { "present_888", present, 320, 200, 720 | TO(RGB888) },
    { "present_indexed", present, 320, 200, 720 | TO(INDEXED) },
    { "present_sharp", present, 320, 200, 1080 | SHARP },
    { "present_sharp_565", present, 320, 200, 1080 | SHARP | TO(RGB565) },
    { "present_unchanged", unchanged, 320, 200, 1080 },
    { "present_copper", present, 320, 200, 1080 | COPPER },
    { "present_rotated", present, 320, 200, 1080 | ROTATED },
    { "present_rotated_sharp", present, 320, 200, 1080 | SHARP | ROTATED },
    { "present_upside_down", present, 320, 200, 1080 | SHARP | UPSIDE_DOWN },
    { "present_scanlines", present, 320, 200, 1080 | SHARP | SCANLINES },
    { "present_from_565", present, 256, 224, 1080 | SHARP | FROM(RGB565) },
    { "present_from_8888", present, 256, 224, 1080 | SHARP | FROM(XRGB8888) },
    { "present_565_to_565", present, 256, 224, 480 | FROM(RGB565) | TO(RGB565) },
    { "present_480p", present, 320, 240, 480 },
    { "present_720p", present, 320, 200, 720 },
    { "present_4k", present, 320, 200, 2160 },
    { "present_4k_sharp", present, 320, 200, 2160 | SHARP },
    { "present_360x480", present, 360, 480, 1080 },
    { "present_640x400", present, 640, 400, 1080 },
    { "present_640x400_sharp", present, 640, 400, 720 | SHARP },
    { "present_reduced", present, 640, 400, 240 | TO(RGB565) },
    { "scanout_expand", present, 320, 200, SCANOUT },
    { "scanout_480p", present, 320, 240, 480 | SCANOUT },
    { "scanout_xrgb", present, 320, 200, 1080 | SCANOUT },
    { "scanout_sharp", present, 320, 200, 1080 | SHARP | SCANOUT },
    { 0 },
};
