/* A copy of a frame's pixels, turned the way that the screen needs them. The next frame is taken in
 * a strip at a time, which finds the spans whose colours have changed. */
#pragma once

#include <kmsvga/scaler.h>

#include "runtime/scanout/layout.h"
#include "runtime/scanout/palettes.h"
#include "runtime/scanout/sampler.h"

/* Rows that are taken in together, at most: enough to spread the cost of a call, and few enough to
 * stay in the cache. */
enum { KV_STRIP_ROWS = 8 };

typedef struct kv_picture {
    kvga_rotation rotation;
    bool keeps_indices; /* Each "colour" is the frame's index, for a hardware palette. */

    kv_size size;             /* After turning. */
    kvga_pixel_format format; /* The frame's, unless that had to be expanded to be turned. */
    int pixel_bytes;
    kv_kept_rows rows;
    uint8_t *turned;
    uint32_t *expanded;
    kv_span *spans;

    kv_sampler sampler;
    bool was_still;    /* The last update changed nothing, so the next is likely not to. */
    bool skips_copies; /* All is changing, so the copy would be of no use and is out of date. */

    /* The update that is under way. */
    bool afresh;
    bool gives_rgb565;
    kv_expand_kernel *expand; /* NULL if the pixels are their own colours. */
    kv_palettes palettes;

    kvga_frame last; /* Its pointers are only ever compared. */
} kv_picture;

/* Whether the picture has been sized for frames like this one. */
bool kv_picture_suits(const kv_picture *picture, const kvga_frame *frame);

/* After a failure the picture suits no frame. */
bool kv_picture_resize(kv_picture *picture, const kvga_frame *frame, kvga_error *error);

void kv_picture_finish(kv_picture *picture);

/* Starts an update, or returns false when it is quickly seen that nothing has changed. With
 * `afresh`, all of every row counts as changed. Colours are XRGB8888, unless `wants_rgb565` and the
 * frame has a short way to that. */
bool kv_picture_begin(kv_picture *picture, const kvga_frame *frame, bool afresh, bool wants_rgb565);

/* Call it with 0, and then with each strip's bottom. The spans last until the next call. */
kv_strip kv_picture_take_strip(kv_picture *picture, int top);

void kv_picture_end(kv_picture *picture, const kvga_frame *frame);

static inline int kv_most_spans(int w)
{
    return (kv_span_blocks(w) + 1) / 2;
}
