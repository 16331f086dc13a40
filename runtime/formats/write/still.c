#include "runtime/formats/write/still.h"

#include <stdlib.h>

#include "runtime/dsp/color.h"
#include "runtime/formats/color/color_set.h"
#include "runtime/scanout/picture.h"

static const uint8_t *frame_row(const kvga_frame *frame, int y)
{
    ptrdiff_t stride = frame->stride ? frame->stride : kv_frame_row_bytes(frame);
    return (const uint8_t *)frame->pixels + y * stride;
}

static bool changes_colors(const kvga_raster *raster)
{
    for (size_t i = 0; i < raster->count; i++) {
        if (raster->changes[i].target == KVGA_RASTER_COLOR)
            return true;
    }
    return false;
}

static void expand(kvga_rgb *colors, const kvga_frame *frame)
{
    kv_color_table table;
    if (frame->format == KVGA_PIXEL_INDEXED)
        kv_color_kernels.load_table(&table, frame->palette->colors);

    kvga_raster pending = frame->raster;
    for (int y = 0; y < frame->h; y++) {
        for (; pending.count && pending.changes->row <= y; pending.changes++, pending.count--) {
            if (pending.changes->target == KVGA_RASTER_COLOR)
                kv_color_table_set(&table, pending.changes->index, pending.changes->value);
        }
        kv_color_kernels.expand[frame->format](colors + y * frame->w, frame_row(frame, y), frame->w,
                                               &table);
    }
}

/* Gives each index the colour that it is seen in. It fails if one is seen in two. */
static bool recolor_indices(kv_still *still, size_t count)
{
    bool seen[KVGA_COLORS] = { 0 };
    for (size_t i = 0; i < count; i++) {
        uint8_t index = still->indices[i];
        if (seen[index] && still->palette.colors[index] != still->colors[i])
            return false;
        seen[index] = true;
        still->palette.colors[index] = still->colors[i];
    }
    return true;
}

static void renumber(kv_still *still, size_t count)
{
    kv_color_set set = { 0 };
    bool fits = kv_color_set_index(&set, still->indices, still->colors, count, KV_ALPHA_KEPT);
    memcpy(still->palette.colors, set.colors, sizeof set.colors);
    still->color_count = fits ? KVGA_COLORS : 0;
}

static bool is_valid(const kvga_frame *frame)
{
    return frame->pixels && frame->w > 0 && frame->w <= KVGA_FRAME_MAX_SIZE && frame->h > 0 &&
           frame->h <= KVGA_FRAME_MAX_SIZE && (unsigned)frame->format <= KVGA_PIXEL_XRGB1555 &&
           (frame->palette || frame->format != KVGA_PIXEL_INDEXED);
}

bool kv_still_capture(kv_still *still, const kvga_frame *frame, kvga_error *error)
{
    if (!is_valid(frame))
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "a frame needs pixels, 1 to %d each way, and a palette if it is indexed",
                       KVGA_FRAME_MAX_SIZE);
    still->w = frame->w;
    still->h = frame->h;
    size_t count = (size_t)frame->w * frame->h;
    still->indices = kv_allocate(count, 1, error);
    if (!still->indices)
        return false;

    bool indexed = frame->format == KVGA_PIXEL_INDEXED;
    if (indexed) {
        for (int y = 0; y < frame->h; y++)
            memcpy(still->indices + y * frame->w, frame_row(frame, y), frame->w);
        still->palette = *frame->palette;
        still->color_count = KVGA_COLORS;
        if (!changes_colors(&frame->raster))
            return true;
    }
    still->colors = kv_allocate(count, sizeof(kvga_rgb), error);
    if (!still->colors)
        return false;
    expand(still->colors, frame);
    if (indexed && !recolor_indices(still, count))
        renumber(still, count);
    return true;
}

void kv_still_finish(kv_still *still)
{
    free(still->indices);
    free(still->colors);
}
