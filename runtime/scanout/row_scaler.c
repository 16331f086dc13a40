#include "runtime/scanout/row_scaler.h"

#include <limits.h>
#include <stdlib.h>

#include "runtime/scanout/rows.h"

static bool init_gather(kv_gather *gather, int pixel_bytes, int most_w, kvga_error *error)
{
    gather->pixel_bytes = pixel_bytes;
    gather->sources = kv_allocate(most_w + KV_COLOR_BLOCK, sizeof(*gather->sources), error);
    gather->starts =
        kv_allocate(kv_row_bytes(most_w) / KV_LANE_BYTES, sizeof(*gather->starts), error);
    gather->picks = kv_allocate_aligned(kv_row_bytes(most_w), error);
    return gather->sources && gather->starts && gather->picks;
}

static void finish_gather(kv_gather *gather)
{
    free(gather->sources);
    free(gather->starts);
    free(gather->picks);
}

static int source_byte(const kv_gather *gather, int byte)
{
    int pixel = kv_min(byte / gather->pixel_bytes, gather->count - 1);
    return gather->sources[pixel] * gather->pixel_bytes + byte % gather->pixel_bytes;
}

/* Returns whether one load holds all that the lane needs. */
static bool plan_lane(kv_gather *gather, int lane)
{
    int first = lane * KV_LANE_BYTES;
    int start = INT_MAX;
    for (int byte = first; byte < first + KV_LANE_BYTES; byte++)
        start = kv_min(start, source_byte(gather, byte));
    gather->starts[lane] = start;

    for (int byte = first; byte < first + KV_LANE_BYTES; byte++) {
        int pick = source_byte(gather, byte) - start;
        if (pick >= KV_LANE_BYTES)
            return false;
        gather->picks[byte] = pick;
    }
    return true;
}

static void finish_plan(kv_gather *gather, int count)
{
    gather->count = count;
    memset(gather->sources + count, 0, KV_COLOR_BLOCK * sizeof(*gather->sources));
    gather->has_lanes = true;
    int lanes = (count * gather->pixel_bytes + KV_ROW_SLACK - 1) / KV_LANE_BYTES;
    for (int lane = 0; lane < lanes && gather->has_lanes; lane++)
        gather->has_lanes = plan_lane(gather, lane);
}

bool kv_row_scaler_init(kv_row_scaler *scaler, const kvga_buffer *buffer, kvga_error *error)
{
    int most_w = buffer->w;
    *scaler = (kv_row_scaler){
        .buffer = *buffer,
        .taps = kv_allocate_aligned(kv_row_bytes(most_w), error),
        .mixed = kv_allocate_aligned(kv_row_bytes(most_w), error),
        .packed = kv_allocate_aligned(kv_row_bytes(most_w), error),
        .repeated = kv_allocate_aligned(kv_row_bytes(most_w), error),
    };
    return scaler->taps && scaler->mixed && scaler->packed && scaler->repeated &&
           init_gather(&scaler->neighbours, sizeof(uint32_t), most_w, error) &&
           init_gather(&scaler->repeats, kv_buffer_pixel_bytes(buffer->format), most_w, error);
}

void kv_row_scaler_finish(kv_row_scaler *scaler)
{
    finish_gather(&scaler->neighbours);
    finish_gather(&scaler->repeats);
    free(scaler->taps);
    free(scaler->mixed);
    free(scaler->packed);
    free(scaler->repeated);
}

static void plan_blocks(kv_row_scaler *scaler)
{
    const uint16_t *values = scaler->repeats.sources;
    const kv_tap *taps = scaler->taps;
    int w = scaler->repeats.count;
    int run = kv_run_pixels(scaler->buffer.format);
    int start = 0, end = 0;
    for (int block = 0; block <= kv_span_blocks(scaler->source_w); block++) {
        int edge = block * KV_SPAN_BLOCK;
        while (start < w && kv_tap_last(taps[values[start]]) < edge)
            start++;
        while (end < w && taps[values[end]].index < edge)
            end++;
        scaler->starts[block] = start & -run;
        scaler->ends[block] = kv_min((end + run - 1) & -run, w);
    }
}

void kv_row_scaler_plan(kv_row_scaler *scaler, const kv_axis *axis)
{
    int count = 0;
    scaler->mixes = false;
    for (int x = 0; x < axis->screen_size; x++) {
        kv_tap tap = kv_axis_tap(axis, x);
        if (count == 0 || !kv_tap_equal(tap, scaler->taps[count - 1])) {
            scaler->mixes |= tap.index != count || !kv_tap_copies(tap);
            scaler->neighbours.sources[count] = tap.index;
            scaler->taps[count++] = tap;
        }
        scaler->repeats.sources[x] = count - 1;
    }

    /* Kernels go on into the slack, where an earlier plan may point past this one's rows. */
    memset(scaler->taps + count, 0, KV_ROW_SLACK);
    finish_plan(&scaler->neighbours, count);
    finish_plan(&scaler->repeats, axis->screen_size);
    scaler->source_w = axis->source_size;
    plan_blocks(scaler);
}

kv_row_part kv_row_scaler_find(const kv_row_scaler *scaler, kv_interval changed)
{
    kv_row_part part = { .screen = { scaler->starts[changed.start / KV_SPAN_BLOCK],
                                     scaler->ends[kv_span_blocks(changed.end)] } };
    if (part.screen.start >= part.screen.end)
        return part;
    int first = scaler->repeats.sources[part.screen.start];
    int last = scaler->repeats.sources[part.screen.end - 1];
    part.distinct = (kv_interval){ first & -KV_SPAN_BLOCK, last + 1 };
    part.source = (kv_interval){ scaler->taps[first].index, kv_tap_last(scaler->taps[last]) + 1 };
    return part;
}

const uint8_t *kv_row_scaler_pack(kv_row_scaler *scaler, const uint32_t *colors, kv_interval part)
{
    kvga_buffer_format format = scaler->buffer.format;
    if (format == KVGA_BUFFER_XRGB8888)
        return (const uint8_t *)colors;
    kv_color_kernels.pack[format](scaler->packed + part.start * kv_buffer_pixel_bytes(format),
                                  colors + part.start, part.end - part.start);
    return scaler->packed;
}

/* Plain stores are quicker while the buffers fit in the last cache, and as quick where they are not
 * cached at all. */
static bool streams(const kvga_buffer *buffer)
{
    enum { LEAST_BYTES = 12 << 20 };
    return kv_color_kernels.stream &&
           buffer->w * buffer->h * kv_buffer_pixel_bytes(buffer->format) >= LEAST_BYTES;
}

bool kv_row_scaler_streams(const kv_row_scaler *scaler)
{
    return streams(&scaler->buffer);
}

static void write_rows(const kvga_buffer *buffer, kvga_rect area, const uint8_t *row)
{
    size_t size = (size_t)area.w * kv_buffer_pixel_bytes(buffer->format);
    bool streaming = streams(buffer);
    for (int y = area.y; y < area.y + area.h; y++) {
        if (streaming)
            kv_color_kernels.stream(kv_buffer_at(buffer, area.x, y), row, size);
        else
            memcpy(kv_buffer_at(buffer, area.x, y), row, size);
    }
}

void kv_row_scaler_flush(const kv_row_scaler *scaler)
{
    if (streams(&scaler->buffer))
        kv_color_kernels.end_stream();
}

/* The part must start on a lane. */
static kv_gather part_of(const kv_gather *whole, kv_interval part)
{
    unsigned first_byte = part.start * whole->pixel_bytes;
    return (kv_gather){
        .count = part.end - part.start,
        .pixel_bytes = whole->pixel_bytes,
        .sources = whole->sources + part.start,
        .has_lanes = whole->has_lanes,
        .starts = whole->starts + first_byte / KV_LANE_BYTES,
        .picks = whole->picks + first_byte,
    };
}

void kv_row_scaler_draw(kv_row_scaler *scaler, const kvga_rect *rows, const kv_row_part *part,
                        const uint32_t *colors)
{
    if (scaler->mixes) {
        int first = part->distinct.start;
        kv_gather neighbours = part_of(&scaler->neighbours, part->distinct);
        kv_color_kernels.mix_pixels(scaler->mixed + first, colors, scaler->taps + first,
                                    &neighbours);
        colors = scaler->mixed;
    }
    kv_row_scaler_write(scaler, rows, part, kv_row_scaler_pack(scaler, colors, part->distinct));
}

void kv_row_scaler_write(kv_row_scaler *scaler, const kvga_rect *rows, const kv_row_part *part,
                         const uint8_t *row)
{
    bool repeats = scaler->neighbours.count < rows->w;
    kvga_rect area = { rows->x + part->screen.start, rows->y, part->screen.end - part->screen.start,
                       rows->h };
    if (!repeats) {
        write_rows(&scaler->buffer, area, row + part->screen.start * scaler->repeats.pixel_bytes);
        return;
    }

    uint8_t *first_row = NULL;
    if (!streams(&scaler->buffer)) {
        first_row = kv_buffer_at(&scaler->buffer, area.x, area.y++);
        area.h--;
    }
    kv_gather plan = part_of(&scaler->repeats, part->screen);
    kv_color_kernels.gather(first_row, scaler->repeated, row, &plan);
    write_rows(&scaler->buffer, area, scaler->repeated);
}

void kv_row_scaler_fill(kv_row_scaler *scaler, kvga_rect area, uint32_t color)
{
    for (int x = 0; x < area.w; x++)
        scaler->mixed[x] = color;
    const uint8_t *row = kv_row_scaler_pack(scaler, scaler->mixed, (kv_interval){ 0, area.w });
    write_rows(&scaler->buffer, area, row);
}
