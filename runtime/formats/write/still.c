#include "runtime/formats/write/still.h"

#include <stdlib.h>

#include "runtime/formats/color/color_set.h"
#include "runtime/scanout/pixels.h"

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
        kv_frame_turn(still->indices, frame->w, frame, KVGA_ROTATE_0);
        still->palette = *frame->palette;
        still->color_count = KVGA_COLORS;
        if (!kv_frame_changes_colors(frame))
            return true;
    }
    still->colors = kv_allocate(count, sizeof(kvga_rgb), error);
    if (!still->colors)
        return false;
    kv_frame_expand(still->colors, frame);
    if (indexed && !recolor_indices(still, count))
        renumber(still, count);
    return true;
}

void kv_still_finish(kv_still *still)
{
    free(still->indices);
    free(still->colors);
}
