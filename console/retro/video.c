#include "console/retro/video.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/overlay.h"

enum { NOTICE_TICKS = 120, SIGHT_TICKS = 300 };

static const kvga_pixel_format formats[] = {
    [RETRO_PIXEL_FORMAT_0RGB1555] = KVGA_PIXEL_XRGB1555,
    [RETRO_PIXEL_FORMAT_XRGB8888] = KVGA_PIXEL_XRGB8888,
    [RETRO_PIXEL_FORMAT_RGB565] = KVGA_PIXEL_RGB565,
};

static int pixel_size(kvga_pixel_format format)
{
    return format == KVGA_PIXEL_XRGB8888 ? sizeof(uint32_t) : sizeof(uint16_t);
}

static bool reserve(pixel_buffer *buffer, size_t size, kvga_error *error)
{
    return kv_array_reserve(buffer, size) || kv_fail_memory(error);
}

void video_finish(retro_video *video)
{
    free(video->clean.items);
    free(video->captioned.items);
}

/* Where the upright picture's first pixel is in the core's, and the steps from it, in bytes. */
typedef struct walk {
    ptrdiff_t start, across, down;
} walk;

static walk walk_for(unsigned quarter_turns, int w, int h, ptrdiff_t size, ptrdiff_t pitch)
{
    ptrdiff_t right = (w - 1) * size, bottom = (h - 1) * pitch;
    const walk walks[] = {
        { 0, size, pitch },
        { right, pitch, -size },
        { right + bottom, -size, -pitch },
        { bottom, -pitch, size },
    };
    return walks[quarter_turns % KV_COUNT(walks)];
}

static void copy_row(uint8_t *to, const uint8_t *from, int count, int size, ptrdiff_t step)
{
    if (step == size)
        memcpy(to, from, (size_t)count * size);
    else if (size == sizeof(uint32_t))
        for (int x = 0; x < count; x++)
            memcpy(to + x * sizeof(uint32_t), from + x * step, sizeof(uint32_t));
    else
        for (int x = 0; x < count; x++)
            memcpy(to + x * sizeof(uint16_t), from + x * step, sizeof(uint16_t));
}

bool video_take(retro_video *video, const void *pixels, unsigned w, unsigned h, size_t pitch,
                kvga_error *error)
{
    if (w > KVGA_FRAME_MAX_SIZE || h > KVGA_FRAME_MAX_SIZE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "the core's picture is %ux%u, over %d each way", w,
                       h, KVGA_FRAME_MAX_SIZE);
    bool sideways = video->quarter_turns % 2;
    kvga_frame picture = { .w = sideways ? h : w,
                           .h = sideways ? w : h,
                           .format = formats[video->format] };
    int size = pixel_size(picture.format);
    picture.stride = picture.w * size;
    if (!reserve(&video->clean, (size_t)picture.stride * picture.h, error))
        return false;

    walk source = walk_for(video->quarter_turns, w, h, size, pitch);
    for (int y = 0; y < picture.h; y++)
        copy_row(video->clean.items + y * picture.stride,
                 (const uint8_t *)pixels + source.start + y * source.down, picture.w, size,
                 source.across);
    picture.pixels = video->clean.items;
    picture.revision = video->picture.revision + 1;
    video->picture = picture;
    return true;
}

bool video_same(const kvga_frame *a, const kvga_frame *b)
{
    if (!a->pixels || !b->pixels)
        return a->pixels == b->pixels;
    return a->w == b->w && a->h == b->h && a->format == b->format &&
           memcmp(a->pixels, b->pixels, (size_t)a->stride * a->h) == 0;
}

void video_notify(retro_video *video, const char *text)
{
    video_relay(video, text, NOTICE_TICKS, UINT_MAX);
}

void video_relay(retro_video *video, const char *text, int ticks, unsigned priority)
{
    if (video->notice_ticks > 0 && priority < video->notice_priority)
        return;
    snprintf(video->notice, sizeof video->notice, "%s", text);
    video->notice_ticks = ticks;
    video->notice_priority = priority;
}

void video_show_sight(retro_video *video, int x, int y)
{
    video->sight = (kvga_point){ x, y };
    video->sight_ticks = SIGHT_TICKS;
}

/* A core that asks for a turn gives the aspect of the turned picture. */
static kvga_fixed aspect_of(const retro_video *video)
{
    const struct retro_game_geometry *geometry = &video->geometry;
    double ratio = geometry->aspect_ratio;
    if (!(ratio > 0)) {
        ratio = (double)geometry->base_width / geometry->base_height;
        if (video->quarter_turns % 2)
            ratio = 1 / ratio;
    }
    return ratio < KVGA_FRAME_MAX_SIZE ? (kvga_fixed)lround(ratio * KVGA_FIXED_ONE) : 0;
}

kvga_frame video_clean_frame(const retro_video *video)
{
    static const uint32_t black;
    kvga_frame frame = video->picture;
    if (!frame.pixels)
        return (kvga_frame){ &black, 1, 1, .format = KVGA_PIXEL_XRGB8888 };
    frame.aspect = aspect_of(video);
    return frame;
}

/* These go on a copy, since the core may ask for the same picture again. */
kvga_frame video_next_frame(retro_video *video)
{
    kvga_frame frame = video_clean_frame(video);
    if (video->preview.pixels) {
        frame = video->preview;
        frame.aspect = aspect_of(video);
    }
    size_t size = (size_t)frame.stride * frame.h;
    bool marked = video->notice_ticks > 0 || video->sight_ticks > 0;
    if (!marked || size == 0 || !reserve(&video->captioned, size, NULL))
        return frame;

    frame.pixels = memcpy(video->captioned.items, frame.pixels, size);
    frame.revision = 0;
    const kv_overlay target = { video->captioned.items, frame.w, frame.h,
                                pixel_size(frame.format) };
    if (video->sight_ticks > 0) {
        video->sight_ticks--;
        kv_overlay_sight(&target, video->sight);
    }
    if (video->notice_ticks > 0) {
        video->notice_ticks--;
        kv_overlay_text(&target, video->notice);
    }
    return frame;
}
