/* Writes a row of a picture to a display buffer, at the screen's width and in its format.
 *
 * An enlarged row is mostly repeats: 320 pixels sharply scaled to 1440 have only 480 different
 * values. So those are mixed and packed first, and repeating them is a plain shuffle of bytes. */
#pragma once

#include "runtime/scanout/axis.h"

/* From `start` up to `end`. */
typedef struct kv_interval {
    int start, end;
} kv_interval;

/* Some screen pixels, their distinct values, and the picture's pixels that those are mixed from. */
typedef struct kv_row_part {
    kv_interval screen, distinct, source;
} kv_row_part;

typedef struct kv_row_scaler {
    kvga_buffer buffer; /* Its stride is not 0. */

    bool mixes;           /* False where the distinct values are the picture's own pixels. */
    kv_tap *taps;         /* One for each distinct value. */
    kv_gather neighbours; /* Brings each tap its source pixel. */
    kv_gather repeats;    /* Brings each screen pixel its distinct value. */
    int source_w;
    /* The screen pixels that start with, and end before, each block of the picture's row. */
    uint16_t starts[KVGA_FRAME_MAX_SIZE / KV_SPAN_BLOCK + 1];
    uint16_t ends[KVGA_FRAME_MAX_SIZE / KV_SPAN_BLOCK + 1];

    uint32_t *mixed;
    uint8_t *packed;
    uint8_t *repeated;
} kv_row_scaler;

/* Finish it even if this fails. */
bool kv_row_scaler_init(kv_row_scaler *scaler, const kvga_buffer *buffer, kvga_error *error);

void kv_row_scaler_finish(kv_row_scaler *scaler);

void kv_row_scaler_plan(kv_row_scaler *scaler, const kv_axis *axis);

/* What must be drawn again when these whole blocks of the picture's row change; maybe no pixel. */
kv_row_part kv_row_scaler_find(const kv_row_scaler *scaler, kv_interval changed);

/* Writes that part of the scaled row to each of the rows, which are as wide as was planned.
 * `colors` is the picture's whole row, followed by KV_ROW_SLACK readable bytes. */
void kv_row_scaler_draw(kv_row_scaler *scaler, const kvga_rect *rows, const kv_row_part *part,
                        const uint32_t *colors);

/* The same for a row of the distinct values, in the buffer's format. */
void kv_row_scaler_write(kv_row_scaler *scaler, const kvga_rect *rows, const kv_row_part *part,
                         const uint8_t *row);

/* Returns the row in the buffer's format. Only `part` is right, and only until it is packed again.
 */
const uint8_t *kv_row_scaler_pack(kv_row_scaler *scaler, const uint32_t *colors, kv_interval part);

/* Whether writes go round the caches. */
bool kv_row_scaler_streams(const kv_row_scaler *scaler);

/* The area may be empty. */
void kv_row_scaler_fill(kv_row_scaler *scaler, kvga_rect area, uint32_t color);

/* Completes the writes, for all else that reads the buffer. */
void kv_row_scaler_flush(const kv_row_scaler *scaler);

static inline int kv_buffer_pixel_bytes(kvga_buffer_format format)
{
    static const uint8_t bytes[] = {
        [KVGA_BUFFER_XRGB8888] = 4,
        [KVGA_BUFFER_RGB565] = 2,
        [KVGA_BUFFER_RGB888] = 3,
        [KVGA_BUFFER_INDEXED] = 1,
    };
    return bytes[format];
}

/* Display memory is written in whole runs of this many pixels, counted from the picture's edge. The
 * usual formats then fill 32 bytes: an ARM11's burst, and half of a later CPU's line. */
static inline int kv_run_pixels(kvga_buffer_format format)
{
    return format == KVGA_BUFFER_XRGB8888 ? 8 : 16;
}

static inline uint8_t *kv_buffer_at(const kvga_buffer *buffer, int x, int y)
{
    return (uint8_t *)buffer->pixels + y * buffer->stride +
           x * kv_buffer_pixel_bytes(buffer->format);
}
