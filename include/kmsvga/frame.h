/* A finished picture, on its way to a display or a file. */
#ifndef KMSVGA_FRAME_H
#define KMSVGA_FRAME_H

#include <kmsvga/palette.h>
#include <kmsvga/raster.h>

KVGA_BEGIN_API

/* A pixel wider than a byte is one word in the CPU's byte order. X bits are ignored. */
typedef enum kvga_pixel_format {
    KVGA_PIXEL_INDEXED,
    KVGA_PIXEL_XRGB8888,
    KVGA_PIXEL_RGB565,
    KVGA_PIXEL_XRGB1555,
} kvga_pixel_format;

enum { KVGA_FRAME_MAX_SIZE = 4096 }; /* Pixels, each way. */

/* Describes pixels and colours, and does not own them. Zeroed fields are defaults. */
typedef struct kvga_frame {
    const void *pixels;
    int w, h;
    ptrdiff_t stride; /* Bytes from one row to the next; 0 means that rows are packed. */
    kvga_pixel_format format;
    const kvga_palette *palette; /* An indexed frame's colours at its top row. */
    kvga_raster raster;          /* Its KVGA_RASTER_COLOR changes apply to the rows below. */
    kvga_rgb border;             /* The colour round the picture. */
    kvga_fixed aspect;           /* The picture's width over its height on screen; 0 means 4:3. */
    /* If not 0, a promise: these pixels are as they were in every frame that had this `pixels` and
     * this revision, so they need not be compared. Count it up whenever you draw. */
    uint32_t revision;
    uintptr_t reserved[5];
} kvga_frame;

KVGA_END_API

#endif
