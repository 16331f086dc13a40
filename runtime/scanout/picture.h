/* A frame as XRGB8888 colours, turned the way that the screen needs it. Updating it from the next
 * frame finds the rows that changed. */
#pragma once

#include <kmsvga/scaler.h>

#include "runtime/scanout/axis.h"
#include "runtime/scanout/layout.h"

/* A frame with more colour changes than this is expanded every time, to see if it changed. */
enum { KV_REMEMBERED_CHANGES = 2048 };

typedef struct kv_picture {
    kvga_rotation rotation;
    bool keeps_indices; /* Each "colour" is the frame's index, for a hardware palette. */

    kv_size size;     /* After turning. */
    uint32_t *colors; /* Each row is followed by KV_ROW_SLACK bytes. */
    ptrdiff_t pitch;  /* In pixels. */
    bool *changed;    /* For each row, whether the last update changed it. */
    uint32_t *spare_row;

    /* The frame that the colours came from. */
    struct {
        kv_size size;
        kvga_pixel_format format;
        uint8_t *pixels;
        const void *origin;
        ptrdiff_t stride;
        uint32_t revision;
        kvga_palette palette;
        size_t change_count;
        kvga_raster_change changes[KV_REMEMBERED_CHANGES];
    } last;
} kv_picture;

int kv_frame_row_bytes(const kvga_frame *frame);

/* Whether the picture has been sized for frames like this one. */
bool kv_picture_suits(const kv_picture *picture, const kvga_frame *frame);

/* After a failure the picture suits no frame. */
bool kv_picture_resize(kv_picture *picture, const kvga_frame *frame, kvga_error *error);

void kv_picture_finish(kv_picture *picture);

/* Sets `changed` and returns true, or returns false when it is quickly seen that nothing changed.
 * With `afresh`, nothing is assumed of the last frame and every row counts as changed. */
bool kv_picture_update(kv_picture *picture, const kvga_frame *frame, bool afresh);

/* The same for a picture that is not turned, but the colours go to `out` and are not kept. So the
 * next kv_picture_update must be afresh. */
bool kv_picture_update_into(kv_picture *picture, const kvga_frame *frame, bool afresh, uint8_t *out,
                            ptrdiff_t stride);

/* The row that the tap mixes, valid until the next call on the picture. */
const uint32_t *kv_picture_sample_row(kv_picture *picture, kv_tap tap);
