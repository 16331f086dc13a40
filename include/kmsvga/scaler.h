/* Scan-out: a frame is expanded through its palette, rotated, scaled and written to a display
 * buffer. The app does this for you; call it yourself to show frames by some other means. */
#ifndef KMSVGA_SCALER_H
#define KMSVGA_SCALER_H

#include <kmsvga/error.h>
#include <kmsvga/frame.h>

KVGA_BEGIN_API

typedef enum kvga_fit {
    KVGA_FIT_ASPECT,  /* As large as fits in the frame's own shape, 4:3 unless it says otherwise. */
    KVGA_FIT_SQUARE,  /* As large as fits with square pixels. */
    KVGA_FIT_INTEGER, /* A whole factor on each axis, near the frame's own shape. */
    KVGA_FIT_STRETCH, /* All of the screen. */
} kvga_fit;

typedef enum kvga_filter {
    KVGA_FILTER_SHARP,   /* Even pixels: blends only where an edge falls inside a screen pixel. */
    KVGA_FILTER_NEAREST, /* Never blends, so pixels differ in size unless the factor is whole. */
} kvga_filter;

/* Clockwise. */
typedef enum kvga_rotation {
    KVGA_ROTATE_0,
    KVGA_ROTATE_90,
    KVGA_ROTATE_180,
    KVGA_ROTATE_270,
} kvga_rotation;

/* How a frame is put on a screen. Zeroed fields are defaults. */
typedef struct kvga_layout {
    kvga_fit fit;
    kvga_filter filter;
    kvga_rotation rotation;
    bool scanlines; /* Darkens the lower half of each row, at a factor of 2 or more. */
    struct {
        int left, top, right, bottom;
    } margins;                /* Screen pixels kept free, for a TV that crops. */
    kvga_fixed screen_aspect; /* The screen's width over its height; 0 means square pixels. */
    uintptr_t reserved[4];
} kvga_layout;

/* Where a frame lands on a screen of w by h pixels: always on it, and empty only if either of them
 * is. KVGA_FIT_INTEGER acts as KVGA_FIT_ASPECT for a frame that is too large to fit. */
kvga_rect kvga_layout_place(const kvga_layout *layout, const kvga_frame *frame, int w, int h);

typedef enum kvga_buffer_format {
    KVGA_BUFFER_XRGB8888,
    KVGA_BUFFER_RGB565,
    KVGA_BUFFER_RGB888,  /* Three bytes, blue first. */
    KVGA_BUFFER_INDEXED, /* The frame's indices, for a hardware palette; never blended. */
} kvga_buffer_format;

enum { KVGA_BUFFER_MAX_SIZE = 16384 }; /* Pixels, each way. */

/* Describes a display buffer, and does not own it. It is written and never read. */
typedef struct kvga_buffer {
    void *pixels;
    int w, h;
    ptrdiff_t stride; /* Bytes from one row to the next; 0 means that rows are packed. */
    kvga_buffer_format format;
    uintptr_t reserved[2];
} kvga_buffer;

/* Draws into one buffer and remembers what it holds, so that only what changes is written. */
typedef struct kvga_scaler kvga_scaler;

/* Copies both descriptions; the buffer's pixels must outlive the scaler. NULL if a description is
 * wrong or memory is short. */
kvga_scaler *kvga_scaler_create(const kvga_buffer *buffer, const kvga_layout *layout,
                                kvga_error *error);

/* Accepts NULL. */
void kvga_scaler_destroy(kvga_scaler *scaler);

/* Brings the buffer up to date, border included, and sets `damage` (if not NULL) to the bounds of
 * what it wrote. It fails for a wrong description, or a true-colour frame and an indexed buffer.
 * It allocates, and so can fail for memory, only when the frame's size or format changes. */
bool kvga_scaler_draw(kvga_scaler *scaler, const kvga_frame *frame, kvga_rect *damage,
                      kvga_error *error);

/* Makes the next draw write everything, after something else has written to the buffer. */
void kvga_scaler_invalidate(kvga_scaler *scaler);

KVGA_END_API

#endif
