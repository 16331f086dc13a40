#include "app/capture/capture.h"

#include <kmsvga/asset.h>

#include <stdlib.h>
#include <string.h>

#include "app/capture/gif_recorder.h"
#include "base/buffer.h"
#include "os/output.h"

struct kv_capture {
    kv_gif_recorder *gif;
    const char *screenshot;
    /* A program can leave its loop at any tick, so any frame may prove to be the last. */
    kvga_frame last;
    kvga_palette palette;
    kv_buffer pixels, changes;
};

static bool keep_frame(kv_capture *capture, const kvga_frame *frame, kvga_error *error)
{
    size_t pixel_size = frame->format == KVGA_PIXEL_INDEXED    ? 1
                        : frame->format == KVGA_PIXEL_XRGB8888 ? 4
                                                               : 2;
    size_t row_size = (size_t)frame->w * pixel_size;
    ptrdiff_t stride = frame->stride ? frame->stride : (ptrdiff_t)row_size;
    capture->last.pixels = NULL;
    capture->pixels.size = capture->changes.size = 0;
    for (int y = 0; y < frame->h; y++)
        kv_buffer_add(&capture->pixels, (const uint8_t *)frame->pixels + y * stride, row_size);
    kv_buffer_add(&capture->changes, frame->raster.changes,
                  frame->raster.count * sizeof(kvga_raster_change));
    if (!kv_buffer_check(&capture->pixels, error) || !kv_buffer_check(&capture->changes, error))
        return false;
    if (frame->palette)
        capture->palette = *frame->palette;

    capture->last = *frame;
    capture->last.pixels = capture->pixels.data;
    capture->last.stride = 0;
    capture->last.palette = &capture->palette;
    capture->last.raster.changes = (const kvga_raster_change *)capture->changes.data;
    return true;
}

kv_capture *kv_capture_open(const char *screenshot, const char *gif, int tick_rate_mhz,
                            kvga_error *error)
{
    kv_capture *capture = kv_allocate(1, sizeof *capture, error);
    if (!capture)
        return NULL;
    capture->screenshot = screenshot;
    if (gif[0] && !(capture->gif = kv_gif_recorder_create(gif, tick_rate_mhz, error))) {
        free(capture);
        return NULL;
    }
    return capture;
}

bool kv_capture_frame(kv_capture *capture, const kvga_frame *frame, int tick_rate_mhz,
                      kvga_error *error)
{
    if (capture->screenshot[0] && !keep_frame(capture, frame, error))
        return false;
    if (!capture->gif)
        return true;
    kv_gif_recorder_set_tick_rate(capture->gif, tick_rate_mhz);
    return kv_gif_recorder_add(capture->gif, frame, error);
}

bool kv_capture_finish(kv_capture *capture, kvga_error *error)
{
    bool ok = kv_gif_recorder_finish(capture->gif, error);
    capture->gif = NULL;
    if (!capture->last.pixels)
        return ok;
    return kv_output_check(capture->screenshot, error) &&
           kvga_frame_save(&capture->last, capture->screenshot, error) && ok;
}

void kv_capture_destroy(kv_capture *capture)
{
    if (!capture)
        return;
    kv_gif_recorder_finish(capture->gif, NULL);
    free(capture->pixels.data);
    free(capture->changes.data);
    free(capture);
}
