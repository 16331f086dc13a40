/* Writes the spans that a frame changes to the picture's place in a display buffer. */
#pragma once

#include "runtime/scanout/picture.h"
#include "runtime/scanout/row_scaler.h"

/* Screen rows that are all alike. */
typedef struct kv_band {
    kv_tap tap;
    int last_row; /* Of the picture, that the tap needs. */
    int y, h;     /* Within the picture's place. */
} kv_band;

typedef struct kv_painter {
    kv_picture picture;
    kv_row_scaler row_scaler;

    kvga_rect place;
    kv_band *bands;  /* The last is followed by one that no row reaches. */
    bool mixes_rows; /* Some band is not its row as it is: it is darker, or a blend. */
    /* Where pixels are only repeated, as for a plane: how often each way. Otherwise 0. */
    kv_size factor;

    uint32_t *colors; /* Of every row, or with a `factor` of only the span in hand. */
    ptrdiff_t pitch;  /* In pixels. Each row is followed by KV_ROW_SLACK bytes. */
    uint32_t *spare_row;
    kv_span *above; /* The spans of the last strip's last row. */
} kv_painter;

/* The painter starts zeroed. Finish it even if this fails. */
bool kv_painter_init(kv_painter *painter, const kvga_buffer *buffer, kvga_rotation rotation,
                     kvga_error *error);

void kv_painter_finish(kv_painter *painter);

/* Frees what depends on the frame's size. The picture then suits no frame, as after a failure to
 * resize. */
void kv_painter_forget(kv_painter *painter);

/* A plan must follow. */
bool kv_painter_resize(kv_painter *painter, const kvga_frame *frame, kvga_error *error);

/* The next frame must be painted afresh. */
void kv_painter_plan(kv_painter *painter, kvga_rect place, const kv_axis *across,
                     const kv_axis *down);

/* Returns the bounds of what it wrote. */
kvga_rect kv_painter_paint(kv_painter *painter, const kvga_frame *frame, bool afresh);
