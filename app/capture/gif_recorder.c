#include "app/capture/gif_recorder.h"

#include <kmsvga/blit.h>

#include <stdlib.h>

#include "build_config.h"
#include "os/output.h"
#include "runtime/formats/color/recolor.h"
#include "runtime/formats/write/gif_writer.h"
#include "runtime/formats/write/still.h"

#define NS_PER_CS INT64_C(10000000)
#define NS_PER_1000_S INT64_C(1000000000000)

struct kv_gif_recorder {
    kv_buffer file;
    kv_gif_writer *writer;

    int64_t tick_ns, now_ns;
    int64_t sampled_ns; /* When a frame was last compared with what the GIF shows. */
    int64_t written_ns; /* When the GIF's last image appears. */

    kv_still latest;
    bool latest_is_new; /* It has not been compared. */

    kvga_surface canvas; /* The latest frame's indices, at the GIF's size. */
    kvga_rgb *shown;     /* What the GIF shows so far; at first, no colour at all. */

    char path[];
};

kv_gif_recorder *kv_gif_recorder_create(const char *path, int tick_rate_mhz, kvga_error *error)
{
    if (!KV_HAVE_GIF) {
        kv_error_set(error, KVGA_ERROR_UNSUPPORTED, "%s: this build has no GIF support (-Dgif)",
                     path);
        return NULL;
    }
    kv_gif_recorder *recorder = kv_allocate(1, sizeof *recorder + strlen(path) + 1, error);
    if (recorder) {
        memcpy(recorder->path, path, strlen(path));
        kv_gif_recorder_set_tick_rate(recorder, tick_rate_mhz);
    }
    return recorder;
}

void kv_gif_recorder_set_tick_rate(kv_gif_recorder *recorder, int tick_rate_mhz)
{
    recorder->tick_ns = NS_PER_1000_S / tick_rate_mhz;
}

/* Each time is rounded, not each delay, so that the errors do not add up. */
static int64_t cs_between(int64_t start_ns, int64_t end_ns)
{
    return (end_ns + NS_PER_CS / 2) / NS_PER_CS - (start_ns + NS_PER_CS / 2) / NS_PER_CS;
}

static bool reduce_colors(kv_still *still, kvga_error *error)
{
    kvga_asset asset = { .pixels = still->indices,
                         .true_colors = still->colors,
                         .pixel_count = (size_t)still->w * still->h };
    for (size_t i = 0; i < asset.pixel_count; i++)
        still->colors[i] |= KV_OPAQUE;
    if (!kv_recolor(&asset, &(kvga_asset_desc){ 0 }, false, error))
        return false;
    still->palette = asset.palette;
    return true;
}

static bool start(kv_gif_recorder *recorder, kvga_error *error)
{
    const kv_still *first = &recorder->latest;
    size_t count = (size_t)first->w * first->h;
    recorder->canvas = (kvga_surface){ kv_allocate(count, 1, error), first->w, first->h };
    recorder->shown = kv_allocate(count, sizeof(kvga_rgb), error);
    if (!recorder->canvas.pixels || !recorder->shown)
        return false;
    memset(recorder->shown, 0xff, count * sizeof(kvga_rgb));
    recorder->writer =
        kv_gif_writer_create(&recorder->file, first->w, first->h, &first->palette, error);
    return recorder->writer != NULL;
}

static kvga_rgb color_of(const kv_gif_recorder *recorder, uint8_t index)
{
    return recorder->latest.palette.colors[index] & ~KV_OPAQUE;
}

/* The rectangle round the pixels that change colour, and the indices that those use. */
static kvga_rect find_changes(const kv_gif_recorder *recorder, bool used[KVGA_COLORS])
{
    const kvga_surface *canvas = &recorder->canvas;
    int left = canvas->w, top = canvas->h, right = 0, bottom = 0;
    for (int y = 0, i = 0; y < canvas->h; y++) {
        for (int x = 0; x < canvas->w; x++, i++) {
            if (color_of(recorder, canvas->pixels[i]) == recorder->shown[i])
                continue;
            used[canvas->pixels[i]] = true;
            left = kv_min(left, x);
            right = kv_max(right, x + 1);
            top = kv_min(top, y);
            bottom = y + 1;
        }
    }
    return (kvga_rect){ left, top, right - left, bottom - top };
}

/* Pixels that keep their colour become clear, if an index is free for that, and so pack well. */
static bool write_area(kv_gif_recorder *recorder, kvga_rect area, const bool used[KVGA_COLORS],
                       kvga_error *error)
{
    const bool *unused = memchr(used, false, KVGA_COLORS);
    bool is_first = recorder->shown[0] > ~KV_OPAQUE;
    kv_gif_image image = { kvga_surface_view(&recorder->canvas, area), area.x, area.y,
                           &recorder->latest.palette, .keyed = unused && !is_first };
    image.surface.key = image.keyed ? (uint8_t)(unused - used) : 0;

    for (int y = 0; y < area.h; y++) {
        uint8_t *row = kvga_surface_row(&image.surface, y);
        kvga_rgb *shown = recorder->shown + (area.y + y) * recorder->canvas.w + area.x;
        for (int x = 0; x < area.w; x++) {
            kvga_rgb color = color_of(recorder, row[x]);
            if (image.keyed && color == shown[x])
                row[x] = image.surface.key;
            shown[x] = color;
        }
    }
    return kv_gif_writer_add(recorder->writer, &image, error);
}

/* Adds an image that appears at `time_ns`, if the latest frame differs from what is shown. */
static bool sample(kv_gif_recorder *recorder, int64_t time_ns, kvga_error *error)
{
    kv_still *latest = &recorder->latest;
    recorder->latest_is_new = false;
    recorder->sampled_ns = time_ns;
    if (latest->color_count == 0 && !reduce_colors(latest, error))
        return false;
    int64_t delay_cs = cs_between(recorder->written_ns, time_ns);
    if (recorder->writer)
        kv_gif_writer_set_delay(recorder->writer, delay_cs);
    else if (!start(recorder, error))
        return false;

    const kvga_surface *canvas = &recorder->canvas;
    kvga_blit_scaled(canvas, (kvga_rect){ 0, 0, canvas->w, canvas->h },
                     &(kvga_surface){ latest->indices, latest->w, latest->h }, KVGA_BLIT_COPY);
    bool used[KVGA_COLORS] = { 0 };
    kvga_rect area = find_changes(recorder, used);
    if (area.w <= 0) {
        /* A long pause takes several images, since a delay has only 16 bits. */
        if (delay_cs < KV_GIF_LONGEST_DELAY_CS / 2)
            return true;
        area = (kvga_rect){ 0, 0, 1, 1 };
    }
    recorder->written_ns = time_ns;
    return write_area(recorder, area, used, error);
}

static bool add(kv_gif_recorder *recorder, const kvga_frame *frame, kvga_error *error)
{
    if (recorder->file.size > KV_GIF_RECORDER_LIMIT)
        return kv_fail(error, KVGA_ERROR_LIMIT, "the recording stops at the limit of %d bytes",
                       KV_GIF_RECORDER_LIMIT);
    kv_still_finish(&recorder->latest);
    recorder->latest = (kv_still){ 0 };
    recorder->latest_is_new = kv_still_capture(&recorder->latest, frame, error);
    if (!recorder->latest_is_new)
        return false;

    int64_t time_ns = recorder->now_ns;
    recorder->now_ns += recorder->tick_ns;
    bool is_due = time_ns - recorder->sampled_ns >= KV_GIF_SHORTEST_DELAY_CS * NS_PER_CS;
    return (recorder->writer && !is_due) || sample(recorder, time_ns, error);
}

bool kv_gif_recorder_add(kv_gif_recorder *recorder, const kvga_frame *frame, kvga_error *error)
{
    return add(recorder, frame, error) || kv_fail_in(error, "%s", recorder->path);
}

static bool end_gif(kv_gif_recorder *recorder, kvga_error *error)
{
    bool ok =
        !recorder->latest_is_new || sample(recorder, recorder->now_ns - recorder->tick_ns, error);
    kv_gif_writer_set_delay(recorder->writer, cs_between(recorder->written_ns, recorder->now_ns));
    kv_gif_writer_close(recorder->writer);
    return (ok && kv_buffer_check(&recorder->file, error)) ||
           kv_fail_in(error, "cannot write %s", recorder->path);
}

bool kv_gif_recorder_finish(kv_gif_recorder *recorder, kvga_error *error)
{
    if (!recorder)
        return true;
    const kv_buffer *file = &recorder->file;
    bool ok = !recorder->writer || (end_gif(recorder, error) &&
                                    kv_output_write(recorder->path, file->data, file->size, error));
    kv_still_finish(&recorder->latest);
    free(recorder->canvas.pixels);
    free(recorder->shown);
    free(recorder->file.data);
    free(recorder);
    return ok;
}
