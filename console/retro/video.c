#include "console/retro/video.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/scanout/layout.h"
#include "runtime/scanout/pixels.h"

enum { NOTICE_TICKS = 120, SIGHT_TICKS = 300 };

static const kvga_pixel_format formats[] = {
    [RETRO_PIXEL_FORMAT_0RGB1555] = KVGA_PIXEL_XRGB1555,
    [RETRO_PIXEL_FORMAT_XRGB8888] = KVGA_PIXEL_XRGB8888,
    [RETRO_PIXEL_FORMAT_RGB565] = KVGA_PIXEL_RGB565,
};

void video_finish(retro_video *video)
{
    free(video->clean.items);
    free(video->captioned.items);
}

bool video_take(retro_video *video, const void *pixels, unsigned w, unsigned h, size_t pitch,
                kvga_error *error)
{
    if (w > KVGA_FRAME_MAX_SIZE || h > KVGA_FRAME_MAX_SIZE)
        return kv_fail(error, KVGA_ERROR_LIMIT, "the core's picture is %ux%u, over %d each way", w,
                       h, KVGA_FRAME_MAX_SIZE);
    const kvga_frame drawn = { pixels, w, h, pitch, formats[video->format] };
    kvga_rotation rotation = -video->quarter_turns % 4;
    kv_size size = kv_turned_size(&drawn, rotation);
    kvga_frame picture = { .w = size.w, .h = size.h, .format = drawn.format };
    picture.stride = kv_frame_row_bytes(&picture);
    if (!kv_array_reserve(&video->clean, (size_t)picture.stride * picture.h))
        return kv_fail_memory(error);

    kv_frame_turn(video->clean.items, picture.stride, &drawn, rotation);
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
    bool has_drawn = frame.stride > 0 && frame.h > 0;
    if (!has_drawn || (video->notice_ticks <= 0 && video->sight_ticks <= 0))
        return frame;

    const kv_overlay target = kv_overlay_copy(&video->captioned, &frame);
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
